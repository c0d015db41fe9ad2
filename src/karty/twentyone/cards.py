"""This module defines the cards and the deck of twenty-one, and adds up a hand's total."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from karty.core import deck
from karty.core.cards import FACES, PlayingCard, Rank, Suit
from karty.core.errors import NotationError
from karty.core.notation import CardName, parse_card, parse_rank, parse_suit
from karty.twentyone.polish import polish_names
from karty.twentyone.rules import OCZKO, Rules


@polish_names(pips="oczka", parse="z_tekstu")
class Card(PlayingCard):
    """A `Card` is a playing card that knows its `pips`, the amount that it adds to a total.

    The pips of a jack, queen, king or ace depend on the rules that the card was made for. By
    default those are the rules of Oczko.

    >>> Card("K", "H").pips, Card.parse("KH", Rules(king=10)).pips
    (4, 10)
    """

    rank: Rank
    suit: Suit
    pips: int

    def __init__(self, rank: str, suit: str, rules: Rules | None = None) -> None:
        """Make the card of this rank and suit, with its pips under these rules or Oczko's."""
        super().__init__(parse_rank(rank), parse_suit(suit))
        rules = rules or OCZKO
        pictures = {"J": rules.jack, "Q": rules.queen, "K": rules.king, "A": rules.ace}
        self._set(pips=pictures.get(self.rank) or int(self.rank))

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> Self:
        """Return the card that `text` names, such as "KH". A joker raises `NotationError`."""
        return cls.named(parse_card(text), rules)

    @classmethod
    def named(cls, name: CardName, rules: Rules | None = None) -> Self:
        """Return the card that has this name. A joker raises `NotationError`."""
        if name.face is None or name.is_joker:
            raise NotationError("Twenty-one is played without jokers.", "*")
        return cls(*name.face, rules)


@polish_names(
    generate="utwórz",
    shuffle="tasuj",
    give="daj",
    append="połóż",
    extend="dołóż",
    show_top="pokaż_wierzch",
    cards_left="liczba_kart",
)
class Deck(deck.Deck[Card]):
    """A `Deck` is an ordered stack of twenty-one cards.

    >>> deck = Deck.generate()
    >>> deck.give(2), deck.cards_left
    ([2H, 2D], 50)
    """

    @classmethod
    def generate(cls, rules: Rules | None = None) -> Self:
        """Return an unshuffled deck of all 52 cards, with their pips under these rules."""
        return cls(full_deck(rules or OCZKO))


@lru_cache(maxsize=64)
def full_deck(rules: Rules) -> tuple[Card, ...]:
    """Return all 52 cards, unshuffled. Each card's index in the tuple is its `code`."""
    return tuple(Card(rank, suit, rules) for rank, suit in FACES)


def total_of(hand: Sequence[Card], rules: Rules) -> int:
    """Return the hand's total, applying any special rules for aces."""
    pips = aces = 0
    for card in hand:
        pips += card.pips
        aces += card.rank == "A"
    return rules.total(pips, aces, len(hand))
