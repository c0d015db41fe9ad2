"""A stack of cards."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from karty.core.cards import PlayingCard
from karty.core.errors import InputError, quoted, whole_number
from karty.core.streams import GameStreams, seed_or_fresh

CardT = TypeVar("CardT", bound=PlayingCard)


class Deck(Generic[CardT]):
    """Cards are given from the top and added to the top; a deck is listed top card first."""

    def __init__(self, cards: Iterable[CardT] = ()) -> None:
        self._bottom_up = _only_cards(cards)[::-1]

    @property
    def cards_left(self) -> int:
        return len(self._bottom_up)

    def shuffle(self, seed: int | None = None) -> None:
        """Shuffle at random, or always the same way for the same `seed` and order."""
        cards = list(self)
        GameStreams(seed_or_fresh(seed)).dealing().shuffle(cards)
        self._bottom_up = cards[::-1]

    def give(self, n: int = 1) -> list[CardT]:
        """Remove the top `n` cards and return them."""
        count = whole_number("The number of cards to give", n, 0, self.cards_left)
        return [self._bottom_up.pop() for _ in range(count)]

    def append(self, card: CardT | Iterable[CardT]) -> None:
        """Put a card, or what `give(1)` returned, on top."""
        self._bottom_up += _only_cards([card] if isinstance(card, PlayingCard) else card)

    def extend(self, cards: Iterable[CardT]) -> None:
        """Put the cards on one by one, so that the last is on top."""
        self._bottom_up += _only_cards(cards)

    def show_top(self) -> CardT:
        if not self._bottom_up:
            raise InputError("The deck is empty, so it has no top card.")
        return self._bottom_up[-1]

    def __len__(self) -> int:
        return len(self._bottom_up)

    def __iter__(self) -> Iterator[CardT]:
        return reversed(self._bottom_up)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"


def _only_cards(cards: Iterable[CardT]) -> list[CardT]:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise InputError(f"A deck holds cards, not {quoted(cards)}.")
    listed = list(cards)
    for card in listed:
        if not isinstance(card, PlayingCard):
            raise InputError(f"A deck holds cards, not {quoted(card)}.")
    return listed
