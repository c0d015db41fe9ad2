"""This module reads the cards of a position that a user describes, and stacks the deck for it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from karty.core.errors import InputError, quoted
from karty.core.notation import parse_cards
from karty.core.streams import Shuffler
from karty.twentyone.cards import Card, full_deck
from karty.twentyone.rules import Rules

Cards = str | Card | Iterable[str | Card]
"""The ways to give cards: as one text such as `"2H 3S"`, as one card, or one by one."""


class StackedDeck:
    """A `StackedDeck` is a `Shuffler` that puts chosen cards on top, and shuffles the others."""

    def __init__(self, on_top: Sequence[Card], shuffler: Shuffler) -> None:
        """Keep the cards to put `on_top`, in order, and the `shuffler` for the others."""
        self._on_top, self._shuffler = on_top, shuffler

    def shuffle(self, cards: list[Card], /) -> None:
        """Reorder the cards in place."""
        others = [card for card in cards if card not in self._on_top]
        self._shuffler.shuffle(others)
        cards[:] = [*self._on_top, *others]


def read_hands(hands: Sequence[Cards], deck: Cards, rules: Rules) -> list[tuple[Card, ...]]:
    """Return the cards of each hand and then those of `deck`. A repeated card raises an error."""
    if isinstance(hands, str) or not isinstance(hands, Sequence) or not hands:
        raise InputError(f"hands must be a list with the cards of each seat, not {quoted(hands)}.")
    groups = [tuple(_read_cards(cards, rules)) for cards in (*hands, deck)]
    counts = Counter(card for cards in groups for card in cards)
    if repeated := [str(card) for card, count in counts.items() if count > 1]:
        raise InputError(f"The position has {' '.join(repeated)} twice, and the deck only once.")
    return groups


def _read_cards(cards: Cards, rules: Rules) -> list[Card]:
    """Return the deck's own objects for the cards that a user gave, as text or as cards."""
    if isinstance(cards, Card):
        return [full_deck(rules)[cards.code]]
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        cards = map(Card.named, parse_cards(cards))
    return [card for each in cards for card in _read_cards(each, rules)]
