"""A trace logs what only Python needs from a game: the cards' order, the events and the actions.

A game that Python neither plays in nor records keeps no trace. The `note` functions then do
nothing, except for `note_action`, which must not be called.
"""

import numpy as np

from karty.compiled.branches import rarely
from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game.layout import (
    JOKER,
    MOST_CARDS,
    MOST_SEATS,
    NO_CARD,
    START,
    int64_fields,
)
from karty.compiled.memory import record_finder
from karty.makao.cards.codes import NAMED_JOKERS
from karty.makao.engine.wire import ENTRY_KINDS

BURY, TURN_UP, PLAY, ASK, PASS, WAIT, DRAW, SKIP = map(
    ENTRY_KINDS.index, ("bury", "turn_up", "play", "ask", "pass", "wait", "draw", "skip")
)
REVERSE, MAKAO, OUT, TIME_UP, RESHUFFLE, WENT_BACK = map(
    ENTRY_KINDS.index, ("reverse", "makao", "out", "time_up", "reshuffle", "went_back")
)
NO_SEAT = -1

_CAPACITY = 2**12
"""The number of events or actions at which the kernel pauses, so that Python can collect them."""
_MOST_ENTRIES_OF_AN_ACTION = 2**16
"""Spare room for the events of one action.

It exceeds the number of turns that all the seats can lose at once under `limits.EFFECT_RANGES`.
"""

ENTRY = np.dtype(
    [("count", np.int32), *[(name, np.int8) for name in ("kind", "seat", "card", "demand")]]
)
"""One entry of the history, in the same layout as `karty.makao.engine.wire.ENTRY`."""
TRACE = np.dtype(
    [
        *int64_fields("pile_size entry_count action_count"),
        ("event_count", np.int64),  # the number of events in the whole game so far
        ("caller", np.int64),  # the seat that says "makao" when its turn ends
        ("hands", np.uint8, (MOST_SEATS, MOST_CARDS)),
        ("pile", np.uint8, MOST_CARDS),
        ("actions", np.uint8, _CAPACITY),
        ("entries", ENTRY, _CAPACITY + _MOST_ENTRIES_OF_AN_ACTION),
    ],
    align=True,
)
trace_at = record_finder(TRACE)


@inlined
def note(game: Record, kind: int, seat: int, card: int, count: int, demand: int) -> None:
    """Add an event to the game's trace, if it keeps one."""
    if rarely(game.trace):
        _add_entry(trace_at(game.trace), kind, seat, card, count, demand)


@inlined
def note_seat(game: Record, kind: int, seat: int) -> None:
    """Add to the game's trace an event that has no card, count or demand."""
    note(game, kind, seat, NO_CARD, 0, 0)


@inlined
def note_deal(game: Record) -> None:
    """Empty the game's trace, ready for a new deal."""
    if rarely(game.trace):
        trace = trace_at(game.trace)
        trace.pile_size = trace.entry_count = trace.action_count = trace.event_count = 0
        trace.caller = NO_SEAT


@inlined
def note_given(game: Record, seat: int, card: int) -> None:
    """Append a card to the seat's hand in the trace. Call this before the hand's size grows."""
    if rarely(game.trace):
        trace_at(game.trace).hands[seat, game.seen.sizes[seat]] = card


@inlined
def note_drawn(game: Record, seat: int, is_first: bool) -> None:
    """Log that the seat has drawn one card. `is_first` starts a new draw event."""
    if rarely(game.trace):
        _count_drawn(trace_at(game.trace), seat, is_first)


@inlined
def note_top(game: Record, kind: int, seat: int) -> None:
    """Log the new top card, after it was turned up or has left the hand of `seat`."""
    if rarely(game.trace):
        _put_on_pile(trace_at(game.trace), game.seen, kind, seat)


@inlined
def note_reshuffle(game: Record) -> None:
    """Log a reshuffle with each card that went back, and leave only the top card in the pile."""
    if rarely(game.trace):
        trace = trace_at(game.trace)
        for place in range(game.stock_end):
            _add_entry(trace, WENT_BACK, NO_SEAT, game.stock[place] + 0, 0, 0)
        _add_entry(trace, RESHUFFLE, NO_SEAT, NO_CARD, 0, 0)
        trace.pile[0], trace.pile_size = top_code(game.seen), 1


@inner
def note_action(game: Record, rules: Record, action: int) -> bool:
    """Log an action that has just been applied, and return whether there is room for another.

    If the action ended a turn that left its seat with one card, also log the call of "makao".
    """
    trace = trace_at(game.trace)
    trace.actions[trace.action_count] = action
    trace.action_count += 1
    if trace.caller != NO_SEAT and game.seen.phase == START:
        if rules.has_call:
            _add_entry(trace, MAKAO, trace.caller, NO_CARD, 0, 0)
        trace.caller = NO_SEAT
    return bool(max(trace.action_count, trace.entry_count) < _CAPACITY)


@inlined
def top_code(seen: Record) -> int:
    """Return the top card's index in `Pack.by_code`, where named jokers have their own codes."""
    code: int = seen.top + NAMED_JOKERS * seen.top_is_joker
    return code


@inner
def _add_entry(trace: Record, kind: int, seat: int, card: int, count: int, demand: int) -> None:
    """Append one entry to the trace's history."""
    entry = trace.entries[trace.entry_count]
    entry.kind, entry.seat, entry.card, entry.count, entry.demand = kind, seat, card, count, demand
    trace.entry_count += 1
    trace.event_count += kind != WENT_BACK


@inner
def _count_drawn(trace: Record, seat: int, is_first: bool) -> None:
    """Add one card to the latest draw event, or start a new draw event with it.

    Cards that are drawn at one go are one event, unless a reshuffle comes between them.
    """
    if is_first or trace.entries[trace.entry_count - 1].kind != DRAW:
        _add_entry(trace, DRAW, seat, NO_CARD, 0, 0)
    trace.entries[trace.entry_count - 1].count += 1


@inner
def _put_on_pile(trace: Record, seen: Record, kind: int, seat: int) -> None:
    """Add the top card to the traced pile, log it, and remove it from the seat's traced hand."""
    trace.pile[trace.pile_size] = top_code(seen)
    trace.pile_size += 1
    _add_entry(trace, kind, seat, top_code(seen), 0, 0)
    if seat != NO_SEAT:
        hand, held, has_left = trace.hands[seat], JOKER if seen.top_is_joker else seen.top, False
        for place in range(seen.sizes[seat]):
            has_left |= hand[place] == held
            hand[place] = hand[place + has_left]
        trace.caller = seat if seen.sizes[seat] == 1 else NO_SEAT
