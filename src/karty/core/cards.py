"""This module defines suits, ranks and `PlayingCard`, the base class of every game's cards."""

from enum import StrEnum
from functools import total_ordering
from typing import NoReturn, Self

from karty.core.wrong_names import correcting_wrong_names


class Suit(StrEnum):
    """A `Suit` is one of the four suits. It is also a string, so `Suit.HEARTS == "H"`."""

    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"


class Rank(StrEnum):
    """A `Rank` is one of the thirteen ranks. It is also a string, so `Rank.KING == "K"`.

    Ranks compare in playing order, from the two (lowest) to the ace (highest).
    """

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    # Comparing ranks as plain strings would put "10" before "9", and the ace before the king.
    def __lt__(self, other: str) -> bool:
        return _rank_index(self) < _rank_index(other)

    def __le__(self, other: str) -> bool:
        return _rank_index(self) <= _rank_index(other)

    def __gt__(self, other: str) -> bool:
        return _rank_index(self) > _rank_index(other)

    def __ge__(self, other: str) -> bool:
        return _rank_index(self) >= _rank_index(other)


RANKS = tuple(Rank)
SUITS = tuple(Suit)
FACES = tuple((rank, suit) for rank in RANKS for suit in SUITS)
"""The (rank, suit) pairs of all 52 cards, in the order 2H, 2D, 2C, 2S, 3H and so on up to AS.

A card's `code` is its index here. The Python engine and the compiled engine share this order.
"""
CODES = {face: code for code, face in enumerate(FACES)}
"""The code of each (rank, suit) pair, which is the pair's index in `FACES`."""


def _rank_index(rank: str) -> int:
    """Return the rank's position in playing order, from 0 for a two to 12 for an ace."""
    if rank not in RANKS:
        raise TypeError(
            f'a rank can only be compared with a rank, such as "7" or "K", not with {rank!r}'
        )
    return RANKS.index(Rank(rank))


@total_ordering
@correcting_wrong_names
class PlayingCard:
    """A `PlayingCard` has a rank and a suit, and cannot be changed once it is made.

    Two cards are equal if they have the same rank and suit. Cards sort by rank, and then by suit.
    Each game's `Card` is a subclass of this class.

    A joker is the exception: it has no rank or suit until its player names the card that it stands
    for, and even then it is not equal to that card.
    """

    __slots__ = ("__dict__", "code", "rank", "suit")

    rank: Rank | None
    suit: Suit | None
    code: int
    """The number by which cards are compared: 0 to 51 as in `FACES`, or higher for a joker."""

    def __init__(self, rank: Rank, suit: Suit) -> None:
        """Make the card of this rank and suit, and look up its `code`."""
        self._set(rank=rank, suit=suit, code=CODES[rank, suit])

    def _set(self, **attributes: object) -> None:
        """Set attributes while the card is being made, bypassing the ban in `__setattr__`."""
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        """Raise `AttributeError`, because a card cannot be changed."""
        raise AttributeError(f"a card cannot be changed, so {name!r} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        """Raise `AttributeError`, because a card cannot be changed."""
        raise AttributeError(f"a card cannot be changed, so {name!r} cannot be deleted")

    def __setstate__(self, state: tuple[dict[str, object] | None, dict[str, object]]) -> None:
        """Restore the attributes of a card that is being unpickled or copied."""
        self._set(**state[0] or {}, **state[1])

    def __deepcopy__(self, memo: object) -> Self:
        """Return this same card. A card never changes, so it needs no copy."""
        return self

    def __eq__(self, other: object) -> bool:
        return self.code == other.code if isinstance(other, PlayingCard) else NotImplemented

    def __lt__(self, other: "PlayingCard") -> bool:
        return self.code < other.code if isinstance(other, PlayingCard) else NotImplemented

    def __hash__(self) -> int:
        return self.code

    def __str__(self) -> str:
        """Return the rank followed by the suit's letter, such as "10H" or "KS"."""
        return f"{self.rank}{self.suit}"

    def __format__(self, spec: str) -> str:
        """Format the card as its text, so that `f"{card:>3}"` works."""
        return format(str(self), spec)

    def __repr__(self) -> str:
        return str(self)
