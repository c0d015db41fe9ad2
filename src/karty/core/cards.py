"""Suits, ranks, and what the cards of all games have in common."""

from enum import StrEnum
from functools import total_ordering
from typing import NoReturn, Self


class Suit(StrEnum):
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"


class Rank(StrEnum):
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

    # As text, "10" would come before "9", and the ace before the king.
    def __lt__(self, other: str) -> bool:
        return _place(self) < _place(other)

    def __le__(self, other: str) -> bool:
        return _place(self) <= _place(other)

    def __gt__(self, other: str) -> bool:
        return _place(self) > _place(other)

    def __ge__(self, other: str) -> bool:
        return _place(self) >= _place(other)


RANKS = tuple(Rank)
SUITS = tuple(Suit)
FACES = tuple((rank, suit) for rank in RANKS for suit in SUITS)
"""The 52 cards in the one order that both engines share. A card's `code` is its place here."""
CODES = {face: code for code, face in enumerate(FACES)}


def _place(rank: str) -> int:
    if rank not in RANKS:
        raise TypeError(f'a rank compares with a rank, such as "7" or "K", not with {rank!r}')
    return RANKS.index(Rank(rank))


@total_ordering
class PlayingCard:
    """An immutable card. Cards are equal by rank and suit, and sort by rank.

    Only a joker that has not been named lacks a rank and a suit.
    """

    __slots__ = ("__dict__", "code", "rank", "suit")

    rank: Rank | None
    suit: Suit | None
    code: int

    def __init__(self, rank: Rank, suit: Suit) -> None:
        self._set(rank=rank, suit=suit, code=CODES[rank, suit])

    def _set(self, **attributes: object) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a card cannot be changed, so {name!r} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a card cannot be changed, so {name!r} cannot be deleted")

    def __setstate__(self, state: tuple[dict[str, object] | None, dict[str, object]]) -> None:
        self._set(**state[0] or {}, **state[1])

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        return self.code == other.code if isinstance(other, PlayingCard) else NotImplemented

    def __lt__(self, other: "PlayingCard") -> bool:
        return self.code < other.code if isinstance(other, PlayingCard) else NotImplemented

    def __hash__(self) -> int:
        return self.code

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return str(self)
