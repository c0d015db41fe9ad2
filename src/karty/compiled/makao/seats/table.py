"""A table is one game with its seats. It plays on until a player outside the kernel must decide."""

import numpy as np

from karty.compiled.branches import rarely
from karty.compiled.jit import Record, inlined, inner, pasted
from karty.compiled.makao.game import flow, trace
from karty.compiled.makao.game.layout import (
    DEMAND,
    END,
    FIRST_ASK,
    FURTHER,
    GAME,
    MOST_CARDS,
    MOST_SEATS,
    NO_ACTION,
    NO_CARD,
    OVER,
    int64_fields,
)
from karty.compiled.makao.seats import heuristic, random
from karty.compiled.memory import call_plug_in

RANDOM, ANY_ACTION, HEURISTIC, PLUG_IN, STRATEGY, OUTSIDE = range(6)
"""The kinds of player that can hold a seat.

A `PLUG_IN` is compiled separately, and is called by its address. A Python `STRATEGY` is asked for
whole moves, and the kernel answers for the hooks that it does not override. An `OUTSIDE` player is
asked for every single action.
"""

QUESTION, GAME_OVER, PAUSED = range(3)
"""The reasons for which `play_on` returns."""

SEAT = np.dtype(
    [
        ("holder", np.int64),  # the kind of player, such as `HEURISTIC`
        ("usual_demands", np.int64),  # the cards for which the kernel makes a strategy's demand
        ("plays_drawn", np.int64),  # the cards that the kernel plays if a strategy draws them
        *int64_fields("function data"),  # the addresses of a plug-in's code, and of its own record
    ],
    align=True,
)
TABLE = np.dtype(
    [
        ("game", GAME),
        ("seats", SEAT, MOST_SEATS),
        ("move_bounds", np.int64, 2),  # the start and end of the part of `move` not yet taken
        ("move", np.uint8, MOST_CARDS + 1),  # the actions of a Python strategy's latest move
    ],
    align=True,
)

_ACTIONS_BETWEEN_PAUSES = 2**20


@pasted
def play_until_question(table: Record, rules: Record, action: int) -> int:
    """Take a legal `action`, unless it is `NO_ACTION`, and play on while the kernel can decide.

    Return `QUESTION` if a player outside the kernel must decide, or `GAME_OVER`. Return `PAUSED` if
    the trace is full, or after `_ACTIONS_BETWEEN_PAUSES` actions.
    """
    game = table.game
    for _ in range(_ACTIONS_BETWEEN_PAUSES):
        if action == NO_ACTION:
            if game.seen.phase == OVER:
                return GAME_OVER
            action = _choose(table, rules)
            if action == NO_ACTION:
                return QUESTION
        flow.apply(game, rules, action)
        if rarely(game.trace) and not trace.note_action(game, rules, action):
            break
        action = NO_ACTION
    return PAUSED


@inlined
def compiled_choice(seat: Record, game: Record, rules: Record) -> int:
    """Return the action of the compiled player that `seat`, a `SEAT` record, describes."""
    seen = game.seen
    memory = game.memories[seen.seat]
    if seat.holder <= ANY_ACTION:
        return random.choose(seen, rules, memory, seat.holder == ANY_ACTION)
    if seat.holder == HEURISTIC:
        return heuristic.choose(seen, rules, memory)
    return int(call_plug_in(seat.function, seen, rules, seat.data))


@inlined
def _choose(table: Record, rules: Record) -> int:
    """Return the action of the seat on turn, or `NO_ACTION` if the kernel cannot decide for it."""
    seat = table.seats[table.game.seen.seat]
    if seat.holder <= PLUG_IN:
        return compiled_choice(seat, table.game, rules)
    return _next_strategy_action(table, rules) if seat.holder == STRATEGY else NO_ACTION


@inner
def _next_strategy_action(table: Record, rules: Record) -> int:
    """Return a Python strategy's next action, or `NO_ACTION` if the strategy has to be asked.

    The action comes from the move that the strategy has already given, or from a default hook.
    """
    seen = table.game.seen
    seat = table.seats[seen.seat]
    next_action, end = table.move_bounds
    has_more = next_action < end
    if seen.phase == FURTHER and not (has_more and table.move[next_action] < FIRST_ASK):
        return END
    if has_more:
        table.move_bounds[0] += 1
        return int(table.move[next_action])
    if seen.phase == DEMAND and seat.usual_demands >> seen.top & 1:
        return FIRST_ASK + heuristic.usual_demand(rules, seen.top, seen.hand, seen.doubles)
    if seen.drawn != NO_CARD and seat.plays_drawn >> seen.drawn & 1:
        return int(seen.drawn)
    return NO_ACTION
