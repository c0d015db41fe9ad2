"""Python's side of a game's trace: the position as the wire has it, the events and the actions."""

from operator import itemgetter
from typing import Any

import numpy as np

from karty.compiled.jit import Record
from karty.compiled.makao.game.layout import MOST_CARDS, OBSERVATION
from karty.compiled.makao.game.trace import TRACE
from karty.compiled.memory import SharedRecord
from karty.makao.engine import wire

_NUMBER = 8
"""The bytes of each number in a record."""


def _offset(layout: np.dtype[np.void], name: str) -> int:
    assert layout.fields is not None
    return layout.fields[name][1]


def place_of(name: str) -> int:
    """That of a field of the observation in `TracedGame.seen`."""
    return _offset(OBSERVATION, name) // _NUMBER


_SEAT, _SIZES = place_of("seat"), place_of("sizes")
_HANDS, _PILE, _ACTIONS, _ENTRIES = (
    _offset(TRACE, name) for name in ("hands", "pile", "actions", "entries")
)
_PILE_SIZE, _ENTRY_COUNT, _ACTION_COUNT, _EVENT_COUNT = (
    _offset(TRACE, name) // _NUMBER
    for name in ("pile_size", "entry_count", "action_count", "event_count")
)


class TracedGame:
    """Gives a game a trace. It is read as plain bytes, which is much quicker than through NumPy."""

    def __init__(self, game: Record, seats: int) -> None:
        self._trace = SharedRecord(TRACE)
        game["trace"] = self._trace.address
        self.seen = memoryview(game["seen"].getfield(("i8", place_of("known"))))
        """The observation of the seat on turn, as a row of numbers."""
        self._counts = memoryview(self._trace.bytes)[:_HANDS].cast("q")
        self._numbers = itemgetter(
            *map(place_of, wire.NUMBERS),
            *(place_of(name) + seat for name in wire.ROWS for seat in range(seats)),
        )

    def encoded(self, news: bytearray) -> tuple[Any, ...]:
        """As `Wire.encode` would give the view. Every seat is a bot, so none is `catchable`."""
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
        """Those of the history since the last call. It makes room for more."""
        count, self._counts[_ENTRY_COUNT] = self._counts[_ENTRY_COUNT], 0
        return self._trace.bytes[_ENTRIES : _ENTRIES + count * wire.ENTRY.size]

    def take_actions(self) -> bytearray:
        """The numbers of those since the last call. It makes room for more."""
        count, self._counts[_ACTION_COUNT] = self._counts[_ACTION_COUNT], 0
        return self._trace.bytes[_ACTIONS : _ACTIONS + count]
