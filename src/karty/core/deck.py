"""This module defines `Deck`, the stack of cards on which each game builds its own deck."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from karty.core.cards import PlayingCard
from karty.core.errors import InputError, quoted, whole_number
from karty.core.streams import GameStreams, seed_or_fresh

CardT = TypeVar("CardT", bound=PlayingCard)


class Deck(Generic[CardT]):
    """A `Deck` is an ordered stack of cards, which are taken from the top and added to the top.

    `Deck(cards)` puts the first of `cards` on top, and `list(deck)` also starts with the top card.
    """

    def __init__(self, cards: Iterable[CardT] = ()) -> None:
        """Make a deck of these cards, with the first of them on top."""
        self._bottom_up = _checked_cards(cards)[::-1]
        """The cards with the top one last, because a list is quickest to change at its end."""

    @property
    def cards_left(self) -> int:
        return len(self._bottom_up)

    def shuffle(self, seed: int | None = None) -> None:
        """Put the cards into a random order.

        With a `seed`, the shuffle is repeatable: the same seed and the same starting order always
        give the same result.
        """
        cards = list(self)
        GameStreams(seed_or_fresh(seed)).dealing().shuffle(cards)
        self._bottom_up = cards[::-1]

    def give(self, n: int = 1) -> list[CardT]:
        """Remove the top `n` cards and return them as a list, with the top card first."""
        count = whole_number("The number of cards to give", n, 0, self.cards_left)
        return [self._bottom_up.pop() for _ in range(count)]

    def append(self, card: CardT | Iterable[CardT]) -> None:
        """Put a card on top of the deck. A list of cards, as `give(1)` returns, also works."""
        self._bottom_up += _checked_cards([card] if isinstance(card, PlayingCard) else card)

    def extend(self, cards: Iterable[CardT]) -> None:
        """Put the cards on top of the deck one by one, so that the last ends up on top."""
        self._bottom_up += _checked_cards(cards)

    def show_top(self) -> CardT:
        """Return the top card without removing it. An empty deck raises `InputError`."""
        if not self._bottom_up:
            raise InputError("The deck is empty, so it has no top card.")
        return self._bottom_up[-1]

    def __len__(self) -> int:
        return len(self._bottom_up)

    def __iter__(self) -> Iterator[CardT]:
        """Iterate over the cards from the top of the deck to the bottom."""
        return reversed(self._bottom_up)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"


def _checked_cards(cards: Iterable[CardT]) -> list[CardT]:
    """Return `cards` as a list, or raise `InputError` if it is not a collection of cards."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise InputError(f"A deck holds cards, not {quoted(cards)}.")
    listed = list(cards)
    for card in listed:
        if not isinstance(card, PlayingCard):
            raise InputError(f"A deck holds cards, not {quoted(card)}.")
    return listed
