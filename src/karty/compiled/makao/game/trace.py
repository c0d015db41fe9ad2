"""What only Python needs to know of a game: the order of its cards, its events and its actions.

A game among compiled players keeps no trace, and each function here then does nothing.
"""

import numpy as np

from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game.layout import JOKER, MOST_CARDS, MOST_SEATS, NO_CARD, START, numbers
from karty.compiled.memory import record_finder
from karty.makao.cards.codes import NAMED_JOKERS
from karty.makao.engine.wire import KINDS

BURY, TURN_UP, PLAY, ASK, PASS, WAIT, DRAW, SKIP = map(
    KINDS.index, ("bury", "turn_up", "play", "ask", "pass", "wait", "draw", "skip")
)
REVERSE, MAKAO, OUT, TIME_UP, RESHUFFLE, WENT_BACK = map(
    KINDS.index, ("reverse", "makao", "out", "time_up", "reshuffle", "went_back")
)
NO_SEAT = -1

_ROOM = 2**12
"""For so many entries, after which Python takes them away."""
_MOST_ENTRIES_OF_AN_ACTION = 2**16
"""Above the turns that all seats can lose at one go under `limits.RANGES`."""

ENTRY = np.dtype(
    [("count", np.int32), *[(name, np.int8) for name in ("kind", "seat", "card", "demand")]]
)
TRACE = np.dtype(
    [
        *numbers("pile_size entry_count action_count"),
        ("event_count", np.int64),  # of the whole game
        ("caller", np.int64),  # the seat that says "makao" when its turn ends
        ("hands", np.uint8, (MOST_SEATS, MOST_CARDS)),
        ("pile", np.uint8, MOST_CARDS),
        ("actions", np.uint8, _ROOM),
        ("entries", ENTRY, _ROOM + _MOST_ENTRIES_OF_AN_ACTION),
    ],
    align=True,
)
trace_at = record_finder(TRACE)


@inlined
def note(game: Record, kind: int, seat: int, card: int, count: int, demand: int) -> None:
    if game.trace:
        _add(trace_at(game.trace), kind, seat, card, count, demand)


@inlined
def note_seat(game: Record, kind: int, seat: int) -> None:
    note(game, kind, seat, NO_CARD, 0, 0)


@inlined
def note_deal(game: Record) -> None:
    if game.trace:
        trace = trace_at(game.trace)
        trace.pile_size = trace.entry_count = trace.action_count = trace.event_count = 0
        trace.caller = NO_SEAT


@inlined
def note_given(game: Record, seat: int, card: int) -> None:
    """Before the card is counted in its hand."""
    if game.trace:
        trace_at(game.trace).hands[seat, game.seen.sizes[seat]] = card


@inlined
def note_drawn(game: Record, seat: int, is_first: bool) -> None:
    if game.trace:
        _count_drawn(trace_at(game.trace), seat, is_first)


@inlined
def note_top(game: Record, kind: int, seat: int) -> None:
    """After a card was turned up, or has left the hand of `seat`."""
    if game.trace:
        _put_on_pile(trace_at(game.trace), game.seen, kind, seat)


@inlined
def note_reshuffle(game: Record) -> None:
    if game.trace:
        trace = trace_at(game.trace)
        for place in range(game.stock_end):
            _add(trace, WENT_BACK, NO_SEAT, game.stock[place] + 0, 0, 0)
        _add(trace, RESHUFFLE, NO_SEAT, NO_CARD, 0, 0)
        trace.pile[0], trace.pile_size = top_code(game.seen), 1


@inner
def note_action(game: Record, rules: Record, action: int) -> bool:
    """After it was applied. Tells whether the trace has room for another."""
    trace = trace_at(game.trace)
    trace.actions[trace.action_count] = action
    trace.action_count += 1
    if trace.caller != NO_SEAT and game.seen.phase == START:
        if rules.has_call:
            _add(trace, MAKAO, trace.caller, NO_CARD, 0, 0)
        trace.caller = NO_SEAT
    return bool(max(trace.action_count, trace.entry_count) < _ROOM)


@inlined
def top_code(seen: Record) -> int:
    """The top card's place in `Pack.by_code`."""
    code: int = seen.top + NAMED_JOKERS * seen.top_is_joker
    return code


@inner
def _add(trace: Record, kind: int, seat: int, card: int, count: int, demand: int) -> None:
    entry = trace.entries[trace.entry_count]
    entry.kind, entry.seat, entry.card, entry.count, entry.demand = kind, seat, card, count, demand
    trace.entry_count += 1
    trace.event_count += kind != WENT_BACK


@inner
def _count_drawn(trace: Record, seat: int, is_first: bool) -> None:
    """Cards that are drawn at one go are one event, unless a reshuffle comes between them."""
    if is_first or trace.entries[trace.entry_count - 1].kind != DRAW:
        _add(trace, DRAW, seat, NO_CARD, 0, 0)
    trace.entries[trace.entry_count - 1].count += 1


@inner
def _put_on_pile(trace: Record, seen: Record, kind: int, seat: int) -> None:
    trace.pile[trace.pile_size] = top_code(seen)
    trace.pile_size += 1
    _add(trace, kind, seat, top_code(seen), 0, 0)
    if seat != NO_SEAT:
        hand, held, has_left = trace.hands[seat], JOKER if seen.top_is_joker else seen.top, False
        for place in range(seen.sizes[seat]):
            has_left |= hand[place] == held
            hand[place] = hand[place + has_left]
        trace.caller = seat if seen.sizes[seat] == 1 else NO_SEAT
