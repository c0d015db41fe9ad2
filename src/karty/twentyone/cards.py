"""Cards that know their pips, and the total of a hand of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from karty.core import deck
from karty.core.cards import FACES, PlayingCard, Rank, Suit
from karty.core.errors import NotationError
from karty.core.notation import parse_card, parse_rank, parse_suit
from karty.twentyone.rules import OCZKO, Rules


class Card(PlayingCard):
    """A card with the `pips` that it has under the rules it was made for.

    >>> Card("K", "H").pips, Card.parse("KH", Rules(king=10)).pips
    (4, 10)
    """

    rank: Rank
    suit: Suit
    pips: int

    def __init__(self, rank: str, suit: str, rules: Rules | None = None) -> None:
        super().__init__(parse_rank(rank), parse_suit(suit))
        rules = rules or OCZKO
        pictures = {"J": rules.jack, "Q": rules.queen, "K": rules.king, "A": rules.ace}
        self._set(pips=pictures.get(self.rank) or int(self.rank))

    @property
    def oczka(self) -> int:
        """The `pips`, in Polish. It stands here because every card dealt is a `karty.pl.Karta`."""
        return self.pips

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> Self:
        name = parse_card(text)
        if name.face is None or name.is_joker:
            raise NotationError("Twenty-one is played without jokers.", text)
        return cls(*name.face, rules)


class Deck(deck.Deck[Card]):
    """A stack of twenty-one's cards.

    >>> deck = Deck.generate()
    >>> deck.give(2), deck.cards_left
    ([2H, 2D], 50)
    """

    @classmethod
    def generate(cls, rules: Rules | None = None) -> Self:
        """The 52 cards, in order."""
        return cls(full_deck(rules or OCZKO))


@lru_cache(maxsize=64)
def full_deck(rules: Rules) -> tuple[Card, ...]:
    """The 52 cards, each at the place that its `code` gives."""
    return tuple(Card(rank, suit, rules) for rank, suit in FACES)


def total_of(hand: Sequence[Card], rules: Rules) -> int:
    pips = aces = 0
    for card in hand:
        pips += card.pips
        aces += card.rank == "A"
    return rules.total(pips, aces, len(hand))
