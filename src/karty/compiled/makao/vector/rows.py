"""This module writes an observation as an agent's row of numbers, and legal actions as a mask."""

import numpy as np

from karty.compiled import bits
from karty.compiled.jit import Array, Record, entry_point, inlined, inner
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.flow import may_stop
from karty.compiled.makao.game.layout import (
    DEMAND,
    END,
    FACE_COUNT,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    JOKER,
    MOST_SEATS,
    OVER,
    PASS,
    START,
)
from karty.compiled.makao.limits import check_compilable
from karty.compiled.makao.runs.observing import observation_of
from karty.compiled.makao.vector.layout import PARTS, STARTS
from karty.core.match import LARGEST_FEATURE
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View

ROW = np.dtype([(name, np.int8, shape) for name, shape in PARTS.items()])
"""The full observation as a record, so that compiled code can write each part by name."""
_SIZES, _WAITS = STARTS["sizes"], STARTS["waits"]
_GROUP_STARTS = (*range(0, FACE_COUNT - 8, 8), FACE_COUNT - 8)
"""The first card of each group of eight. The last two groups overlap."""
_BITS_AS_BYTES = np.array(
    [sum((byte >> bit & 1) << 8 * bit for bit in range(8)) for byte in range(256)]
)
"""For each 8-bit value, the `int64` whose eight bytes are that value's eight bits."""


def basic_rows(full: Array, seats: int) -> Array:
    """Return the basic observations, cut out of these rows of full observations."""
    return np.concatenate((full[:, : _SIZES + seats], full[:, _WAITS : _WAITS + seats]), axis=1)


def row_of(view: View) -> bytearray:
    """Return the full observation for this view, whether or not its seat is on turn."""
    check_compilable(view.rules, "The full observation")
    seen = observation_of(view if view.phase else view._replace(phase=Phase.DEMAND))
    if view.phase is None:
        seen["phase"] = OVER
    row = bytearray(ROW.itemsize)
    _write_one(np.frombuffer(row, ROW), seen, compile_rules(view.rules, len(view.hand_sizes)))
    return row


@entry_point
def _write_one(rows: Array, observations: Array, rules_array: Array) -> None:
    """Call `write_row` from Python. Each argument is an array of one record."""
    write_row(rows[0], observations[0], rules_array[0])


@inner
def write_row(row: Record, seen: Record, rules: Record) -> None:
    """Write the full observation of `seen` into a `ROW` record, which must be all zeros."""
    known = seen.known
    _count_members(row.hand, 0, seen.hand)
    _count_members(row.hand, 0, seen.doubles)
    for first in _GROUP_STARTS:
        _write_bytes(row.pile, first, _BITS_AS_BYTES[known.pile >> first & 255])
    _count_members(row.pile, 0, known.pile_doubles)
    row.hand[JOKER], row.pile[JOKER] = seen.jokers, known.pile_jokers
    row.top[seen.top] = row.demand[seen.rank if seen.rank else seen.suit] = 1
    if seen.phase != OVER:
        row.phase[seen.phase], row.played, row.draws = 1, seen.played, seen.draws
    row.draw, row.wait, row.skip = _capped(seen.draw), _capped(seen.wait), _capped(seen.skip)
    row.goes_back, row.is_reversed = seen.whos_next < 0, seen.direction < 0
    row.demand_turns, row.top_is_joker = seen.demand_turns, seen.top_is_joker
    row.seats = rules.seats
    row.turns_left = _capped(rules.max_turns - seen.turns)
    row.last_player = rules.seat_at[MOST_SEATS + seen.last_player - seen.seat]
    row.stock = rules.pack_size - known.pile_size
    for place in range(rules.seats):
        seat = rules.seat_at[MOST_SEATS + seen.seat + place]
        row.stock -= seen.sizes[seat]
        row.sizes[place], row.waits[place] = seen.sizes[seat], _capped(seen.waits[seat])
        row.finished[place] = seen.finished[seat]
        row.surprises[place] = _capped(known.surprises[seat])
        # A pass keeps a slot for the card to be drawn, which an empty stock may not give.
        slots = min(known.slots[seat], seen.sizes[seat])
        if slots:
            _count_cards(row.unlikely[place], known.unlikely[seat], slots)


@inlined
def write_mask(mask: Array, seen: Record, rules: Record) -> None:
    """Set to 1 the entry of each legal action in `mask`, which must be all zeros."""
    if seen.phase == DEMAND:
        _count_members(mask, FIRST_ASK, rules.demands[seen.top])
    elif seen.phase != OVER:
        _count_members(mask, 0, seen.playable)
        _count_members(mask, FIRST_NAMED_JOKER, seen.joker_names)
        mask[PASS if seen.phase == START else END] = may_stop(rules, seen.played)


@inlined
def _count_members(counts: Array, start: int, members: int) -> None:
    """Add 1 to `counts[start + n]` for each member `n` of the bit set `members`."""
    while members:
        counts[start + bits.lowest(members)] += 1
        members &= members - 1


@inlined
def _count_cards(counts: Array, sets: Array, how_many: int) -> None:
    """Write to `counts`, for each card, how many of the first `how_many` sets contain it.

    One addition counts eight cards at once, in one byte each.
    """
    for first in _GROUP_STARTS:
        sums = 0
        for place in range(how_many):
            sums += _BITS_AS_BYTES[sets[place] >> first & 255]
        _write_bytes(counts, first, sums)


@inlined
def _write_bytes(counts: Array, first: int, packed: int) -> None:
    """Write the eight bytes of `packed`, lowest first, into `counts` from index `first` on."""
    for byte in range(8):
        counts[np.uint64(first + byte)] = packed >> 8 * byte & 255


@inlined
def _capped(number: int) -> int:
    """Limit a number to the largest value that an observation can hold."""
    return min(number, LARGEST_FEATURE)
