"""This module reads a game's trace from Python: its position, its events and its actions."""

from operator import itemgetter
from typing import Any

import numpy as np

from karty.compiled.jit import Record
from karty.compiled.makao.game.layout import MOST_CARDS, OBSERVATION
from karty.compiled.makao.game.trace import TRACE
from karty.compiled.memory import SharedRecord
from karty.makao.engine import wire

_NUMBER_BYTES = 8
"""The size in bytes of each `int64` field of a record."""


def _offset(layout: np.dtype[np.void], name: str) -> int:
    """Return the offset in bytes of this field within a record."""
    assert layout.fields is not None
    return layout.fields[name][1]


def field_index(name: str) -> int:
    """Return the index of this field of the observation in `TracedGame.seen`."""
    return _offset(OBSERVATION, name) // _NUMBER_BYTES


_SEAT, _SIZES = field_index("seat"), field_index("sizes")
_HANDS, _PILE, _ACTIONS, _ENTRIES = (
    _offset(TRACE, name) for name in ("hands", "pile", "actions", "entries")
)
_PILE_SIZE, _ENTRY_COUNT, _ACTION_COUNT, _EVENT_COUNT = (
    _offset(TRACE, name) // _NUMBER_BYTES
    for name in ("pile_size", "entry_count", "action_count", "event_count")
)


class TracedGame:
    """A `TracedGame` attaches a trace to a compiled game, and reads it.

    The trace is read as plain bytes, which is much quicker than reading it through NumPy.
    """

    def __init__(self, game: Record, seats: int) -> None:
        """Attach a new, empty trace to the compiled `game`, which has this many seats."""
        self._trace = SharedRecord(TRACE)
        game["trace"] = self._trace.address
        self.seen = memoryview(game["seen"].getfield(("i8", field_index("known"))))
        """The observation of the seat on turn, as a row of numbers."""
        self._counts = memoryview(self._trace.bytes)[:_HANDS].cast("q")
        self._numbers = itemgetter(
            *map(field_index, wire.NUMBERS),
            *(field_index(name) + seat for name in wire.ROWS for seat in range(seats)),
        )

    def encoded(self, news: bytearray) -> tuple[Any, ...]:
        """Return the view of the seat on turn in the form that `Wire.encode` gives.

        `news` holds the latest entries of the history. Every seat is a bot, so none is `catchable`.
        """
        seen, counts, trace = self.seen.tolist(), self._counts, self._trace.bytes
        hand = _HANDS + seen[_SEAT] * MOST_CARDS
        return (
            self._numbers(seen),
            trace[hand : hand + seen[_SIZES + seen[_SEAT]]],
            trace[_PILE : _PILE + counts[_PILE_SIZE]],
            news,
            counts[_EVENT_COUNT],
            (),
        )

    def take_entries(self) -> bytearray:
        """Remove and return the history's entries since the last call, making room for more."""
        count, self._counts[_ENTRY_COUNT] = self._counts[_ENTRY_COUNT], 0
        return self._trace.bytes[_ENTRIES : _ENTRIES + count * wire.ENTRY.size]

    def take_actions(self) -> bytearray:
        """Remove and return the action numbers since the last call, making room for more."""
        count, self._counts[_ACTION_COUNT] = self._counts[_ACTION_COUNT], 0
        return self._trace.bytes[_ACTIONS : _ACTIONS + count]
