"""This module is the compiled loop that plays a batch of games.

Python calls `advance` repeatedly, and responds to the signal that each call returns.
"""

import numpy as np

from karty.compiled.jit import Record, entry_point, inlined, inner, pasted
from karty.compiled.makao.game import flow, places
from karty.compiled.makao.game.layout import (
    FACE_COUNT,
    MOST_CARDS,
    MOST_SEATS,
    NO_ACTION,
    RULES,
    START,
    int64_fields,
)
from karty.compiled.makao.game.trace import top_code, trace_at
from karty.compiled.makao.seats import table
from karty.compiled.memory import int32_array_at, record_finder
from karty.compiled.result_writing import row_start
from karty.compiled.streams import game_key, seat_players

PAUSED, NEXT_GAME, FINISHED, OTHER_QUESTION, REFUSED = range(0, -5, -1)
"""The signals that `advance` returns.

`NEXT_GAME` means that a traced game is about to be dealt, and `REFUSED` that the given card cannot
be played. A positive signal asks a strategy for its move at the start of a turn, and is the length
of the question in bytes. `OTHER_QUESTION` asks for any other decision.
"""

SEAT, TOP, HAS_EFFECT, HAND = range(4)
"""The index of each part of the question, which takes up the first bytes of a `RUN` record."""

_DECISIONS_BETWEEN_PAUSES = 2**20

RUN = np.dtype(
    [
        ("question", np.uint8, HAND + MOST_CARDS),
        ("order", np.uint8, MOST_SEATS),  # the player in each seat
        ("table", table.TABLE),
        ("rules", RULES),
        ("players", table.SEAT, MOST_SEATS),
        ("seed", np.uint64),
        ("key", np.uint64),  # the key of the current game's random streams
        *int64_fields("number step games_left shuffled"),  # `number` is the next game's number.
        *int64_fields("is_seated is_dealt"),
        ("rows", np.int64),  # the address of `KernelBatch.rows`, or 0
        # These are the totals of the finished games, as in `Tally`.
        *int64_fields("games turns decisions at_limit"),
        ("seated", np.int64, (MOST_SEATS, MOST_SEATS)),
        ("wins", np.int64, (MOST_SEATS, MOST_SEATS)),
        ("places", np.int64, MOST_SEATS),
    ],
    align=True,
)
"""The state of one batch, which Python and the kernel share."""
run_at = record_finder(RUN)


@entry_point
def advance(address: int, action: int) -> int:
    """Apply `action` to the `RUN` at this address, and play on until Python is needed.

    `action` is the answer of the seat that was asked, or `NO_ACTION`. Return one of the signals.
    """
    return advance_run(run_at(address), action)


@pasted
def advance_run(run: Record, action: int) -> int:
    """Apply `action`, then seat, deal and play games until Python is needed. Return a signal."""
    game = run.table.game
    if action < FACE_COUNT and not game.seen.playable >> action & 1:
        return REFUSED
    pause_at = run.decisions + _DECISIONS_BETWEEN_PAUSES
    while run.decisions < pause_at:
        if run.is_dealt:
            stop = table.play_until_question(run.table, run.rules, action)
            if stop != table.GAME_OVER:
                return _write_question(run) if stop == table.QUESTION else PAUSED
            _tally_game(run)
            action = NO_ACTION
        elif run.is_seated:
            flow.deal(game, run.rules, run.key)
            run.table.move_bounds[1] = 0
            run.is_dealt = True
        elif run.games_left:
            _take_seats(run)
            if game.trace:
                return NEXT_GAME
        else:
            return FINISHED
    return PAUSED


@inlined
def _take_seats(run: Record) -> None:
    """Move on to the batch's next game: derive its key, and seat its players."""
    run.key = game_key(run.seed, run.number)
    seat_players(run.order, run.rules.seats, run.key, run.shuffled != 0)
    for seat in range(run.rules.seats):
        run.table.seats[seat] = run.players[run.order[seat]]
    run.number += run.step
    run.games_left -= 1
    run.is_seated = True


@inner
def _write_question(run: Record) -> int:
    """Write the question for the seat on turn into `run.question`, and return its signal.

    At the start of a strategy's turn, the question holds the seat, the top card, whether an effect
    is pending, and the hand. Any other question holds only the seat.
    """
    seen = run.table.game.seen
    run.question[SEAT] = seen.seat
    if seen.phase != START or run.table.seats[seen.seat].holder != table.STRATEGY:
        return OTHER_QUESTION
    run.question[TOP] = top_code(seen)
    run.question[HAS_EFFECT] = (
        seen.draw | seen.wait | seen.rank | seen.suit | seen.whos_next - 1
    ) != 0
    hand = trace_at(run.table.game.trace).hands[seen.seat]
    for place in range(seen.sizes[seen.seat]):
        run.question[HAND + place] = hand[place]
    return HAND + int(seen.sizes[seen.seat])


@inlined
def _tally_game(run: Record) -> None:
    """Add the finished game to the batch's totals, and write its result row if rows are wanted."""
    game, rules = run.table.game, run.rules
    if run.rows:
        start = row_start(run.games, rules.seats)
        places.write_result(int32_array_at(run.rows), start, game, rules, run.order)
    run.games += 1
    run.turns += game.seen.turns
    run.decisions += game.decisions
    run.at_limit += game.is_at_limit
    winner = places.winner(game.seen, rules)
    for seat in range(rules.seats):
        player = run.order[seat]
        run.seated[player, seat] += 1
        run.wins[player, seat] += seat == winner
        if rules.play_on:
            run.places[player] += places.place_of(game.seen, rules, seat)
    run.is_seated = run.is_dealt = False
