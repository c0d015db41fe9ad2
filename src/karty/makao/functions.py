"""What a card does, as data, and the text of the `functions` option that says it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import combinations
from typing import Any, NamedTuple

from karty.core.cards import SUITS, Rank, Suit
from karty.core.errors import InputError, NotationError, quoted, unknown, whole_number
from karty.core.notation import parse_card, parse_rank, tidy

LONGEST_TEXT = 4000
MOST = {"draw": 50, "wait": 9}
"""The functions that take a number, each with the highest that it may be."""

_CLASHES = {
    ("draw", "wait"): "no card could answer both",
    ("wait", "cancel"): "the card would wipe out the wait that it adds to",
    ("skip", "back"): "the turn goes back by one seat only",
    ("back", "reverse"): "each undoes the other",
    ("ask_rank", "ask_suit"): "a turn makes one demand",
}


@dataclass(frozen=True)
class Function:
    """All that one card does. `Function()` is an ordinary card.

    >>> print(Function.parse("Ask suit, wild"))
    wild, ask suit
    """

    wild: bool = False
    """With nothing pending or demanded, it goes on anything."""
    open: bool = False
    """With nothing pending or demanded, anything goes on it."""
    draw: int = 0
    wait: int = 0
    skip: bool = False
    back: bool = False
    reverse: bool = False
    ask_rank: bool = False
    ask_suit: bool = False
    cancel: bool = False

    @classmethod
    def parse(cls, text: str) -> "Function":
        """The function that words such as `draw 2, back` stand for."""
        words = [word for part in text.split(",") if (word := tidy(part.replace("_", " ")))]
        if not words:
            raise InputError("It names no function. For an ordinary card, write none.")
        if "none" in words:
            if set(words) != {"none"}:
                raise InputError("none cannot go with another function.")
            return cls()
        parts: dict[str, Any] = {}
        for name, value in map(_read_word, words):
            if parts.setdefault(name, value) != value:
                raise InputError(f"{name} is given twice, with two numbers.")
        function = cls(**parts)
        for pair in combinations(function._parts(), 2):
            if pair in _CLASHES:
                first, second = (name.replace("_", " ") for name in pair)
                raise InputError(f"{first} cannot go with {second}: {_CLASHES[pair]}.")
        return function

    def _parts(self) -> list[str]:
        return [each.name for each in fields(self) if getattr(self, each.name)]

    def __bool__(self) -> bool:
        return bool(self._parts())

    def __str__(self) -> str:
        words = [
            f"{name} {getattr(self, name)}" if name in MOST else name.replace("_", " ")
            for name in self._parts()
        ]
        return ", ".join(words) or "none"


class Entry(NamedTuple):
    """One part of the text: `7: skip`, or `KS: none`."""

    rank: Rank
    suit: Suit | None
    """None for every card of the rank."""
    function: Function

    @property
    def faces(self) -> list[tuple[Rank, Suit]]:
        return [(self.rank, suit) for suit in SUITS if self.suit in (None, suit)]

    def __str__(self) -> str:
        return f"{self.rank}{self.suit or ''}: {self.function}"


def read_entries(text: str) -> Iterator[Entry]:
    """The entries in order. A semicolon or a line end parts them."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The option functions is longer than {LONGEST_TEXT:,} characters.")
    for part in filter(str.strip, re.split(r"[;\r\n]", text)):
        try:
            yield _read_entry(part)
        except InputError as error:
            raise InputError(f"In functions, at {quoted(part.strip())}: {error}") from None


def tidied_functions(text: str) -> str:
    """The text in its one spelling, so that equal rules compare equal."""
    return "; ".join(map(str, read_entries(text)))


def _read_entry(text: str) -> Entry:
    cards, colon, words = text.partition(":")
    if not colon or ":" in words:
        raise InputError(
            'Write a rank or a card, a colon and its functions, with ";" between entries, '
            'as in "7: draw 2; KS: none".'
        )
    return Entry(*_read_cards(cards), Function.parse(words))


def _read_cards(text: str) -> tuple[Rank, Suit | None]:
    # A card comes first, since "AS" is the ace of spades here, not the Polish word for an ace.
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
    counted = re.fullmatch(rf"({'|'.join(MOST)}) ?(-?[0-9]{{1,9}})?", word)
    if counted and not counted[2]:
        raise InputError(f"{word} needs a number, as in {word} 2.")
    if counted:
        name = counted[1]
        return name, whole_number(f"The N of {name} N", int(counted[2]), 1, MOST[name])
    switches = [each.name.replace("_", " ") for each in fields(Function) if each.name not in MOST]
    if word.replace("-", " ") not in switches:
        raise unknown("function", word, ["none", *[f"{name} N" for name in MOST], *switches])
    return re.sub("[ -]", "_", word), True
