"""A card's function is what it does in the game, such as making the next player draw.

This module holds functions as data, and reads the text of the `functions` option, such as "7: draw
2; KS: none".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import combinations
from typing import Any, NamedTuple

from karty.core.cards import SUITS, Rank, Suit
from karty.core.errors import InputError, NotationError, quoted, unknown_name_error, whole_number
from karty.core.notation import parse_card, parse_rank, tidy

LONGEST_TEXT = 4000
"""The most characters that the `functions` option may have."""
HIGHEST_NUMBER = {"draw": 50, "wait": 9}
"""The highest number allowed for each function that takes one, as in `draw 2`."""

_CLASHES = {
    ("draw", "wait"): "no card could answer both the penalty and the wait",
    ("wait", "cancel"): "the card would wipe out the wait that it adds to",
    ("skip", "back"): "the turn can go back by only one seat, so it cannot also skip one",
    ("back", "reverse"): "each undoes the other",
    ("ask_rank", "ask_suit"): "a turn can make only one demand",
}
"""The pairs of functions that one card cannot have, each with the reason."""


@dataclass(frozen=True)
class Function:
    """A `Function` is all that one card does. `Function()` is that of an ordinary card.

    >>> print(Function.parse("Ask suit, wild"))
    wild, ask suit
    """

    wild: bool = False
    """Whether the card may be played on any card, while nothing is pending or demanded."""
    open: bool = False
    """Whether any card may be played on this one, while nothing is pending or demanded."""
    draw: int = 0
    """The number of cards that the next player must draw."""
    wait: int = 0
    """The number of turns that the next player must wait."""
    skip: bool = False
    """Whether the next player loses a turn, with no right to answer."""
    back: bool = False
    """Whether the turn goes back by one seat, once."""
    reverse: bool = False
    """Whether play goes the other way from now on."""
    ask_rank: bool = False
    """Whether the card demands a rank, as a jack does."""
    ask_suit: bool = False
    """Whether the card demands a suit, as an ace does."""
    cancel: bool = False
    """Whether the card may be played on any pending penalty, and wipes it out."""

    @classmethod
    def parse(cls, text: str) -> "Function":
        """Return the function that a text such as "draw 2, back" describes, or raise an error."""
        words = [word for part in text.split(",") if (word := tidy(part.replace("_", " ")))]
        if not words:
            raise InputError("No function follows the colon. For an ordinary card, write none.")
        if "none" in words:
            if set(words) != {"none"}:
                raise InputError(
                    "none cannot go with another function, since it means no function."
                )
            return cls()
        parts: dict[str, Any] = {}
        for name, value in map(_read_word, words):
            if parts.setdefault(name, value) != value:
                raise InputError(f"{name} is given twice, with different numbers. Keep one.")
        function = cls(**parts)
        for pair in combinations(function._parts(), 2):
            if pair in _CLASHES:
                first, second = (name.replace("_", " ") for name in pair)
                raise InputError(f"{first} cannot go with {second}: {_CLASHES[pair]}.")
        return function

    def _parts(self) -> list[str]:
        """Return the names of the fields that are set, such as `["draw", "back"]`."""
        return [each.name for each in fields(self) if getattr(self, each.name)]

    def __bool__(self) -> bool:
        """Return whether a card with this function does anything."""
        return bool(self._parts())

    def __str__(self) -> str:
        """Return what the card does as `parse` reads it, such as "draw 5, back" or "none"."""
        words = [
            f"{name} {getattr(self, name)}" if name in HIGHEST_NUMBER else name.replace("_", " ")
            for name in self._parts()
        ]
        return ", ".join(words) or "none"


class FunctionEntry(NamedTuple):
    """A `FunctionEntry` is one part of the `functions` option, such as `7: skip` or `KS: none`."""

    rank: Rank
    suit: Suit | None
    """The suit of the one card that is meant, or None for every card of the rank."""
    function: Function

    @property
    def faces(self) -> list[tuple[Rank, Suit]]:
        """Return the rank and suit of each card that this entry applies to."""
        return [(self.rank, suit) for suit in SUITS if self.suit in (None, suit)]

    def __str__(self) -> str:
        """Return the entry as it is written in the `functions` option, such as "7: draw 2"."""
        return f"{self.rank}{self.suit or ''}: {self.function}"


def read_entries(text: str) -> Iterator[FunctionEntry]:
    """Yield the entries of a `functions` text. Semicolons or line breaks separate them."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The option functions is longer than {LONGEST_TEXT:,} characters.")
    for part in filter(str.strip, re.split(r"[;\r\n]", text)):
        try:
            yield _read_entry(part)
        except InputError as error:
            raise InputError(f"In functions, at {quoted(part.strip())}: {error}") from None


def tidied_functions(text: str) -> str:
    """Return a `functions` text in its standard spelling, so that equal rules compare equal."""
    return "; ".join(map(str, read_entries(text)))


def _read_entry(text: str) -> FunctionEntry:
    """Return the entry that a text such as "7: draw 2" describes, or raise an error."""
    cards, colon, words = text.partition(":")
    if not colon or ":" in words:
        raise InputError(
            'Write a rank or a card, a colon and its functions, with ";" between entries, '
            'as in "7: draw 2; KS: none".'
        )
    return FunctionEntry(*_read_cards(cards), Function.parse(words))


def _read_cards(text: str) -> tuple[Rank, Suit | None]:
    """Return the rank and suit named before an entry's colon. A rank alone has the suit None."""
    # A card is tried first, since "AS" is the ace of spades here, not the Polish word for an ace.
    try:
        name = parse_card(text)
    except NotationError:
        try:
            return parse_rank(text), None
        except NotationError:
            raise InputError(f"{quoted(text.strip())} is neither a rank nor a card.") from None
    if name.face is None or name.is_joker:
        raise InputError("A joker has no function of its own: it does what the card it names does.")
    return name.face


def _read_word(word: str) -> tuple[str, int | bool]:
    """Return the field of `Function` that a word such as "draw 2" sets, and its value."""
    counted = re.fullmatch(rf"({'|'.join(HIGHEST_NUMBER)}) ?(-?[0-9]{{1,9}})?", word)
    if counted and not counted[2]:
        raise InputError(f"{word} needs a number, as in {word} 2.")
    if counted:
        name = counted[1]
        return name, whole_number(
            f"The number after {name}", int(counted[2]), 1, HIGHEST_NUMBER[name]
        )
    switches = [
        each.name.replace("_", " ") for each in fields(Function) if each.name not in HIGHEST_NUMBER
    ]
    if word.replace("-", " ") not in switches:
        raise unknown_name_error(
            "function", word, ["none", *[f"{name} N" for name in HIGHEST_NUMBER], *switches]
        )
    return re.sub("[ -]", "_", word), True
