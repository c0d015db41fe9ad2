"""A batch of games, compiled. Python calls `advance` again and again, and answers its signals."""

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
    numbers,
)
from karty.compiled.makao.game.trace import top_code, trace_at
from karty.compiled.makao.seats import table
from karty.compiled.memory import numbers_at, record_finder
from karty.compiled.result_writing import row_start
from karty.compiled.streams import game_key, seat_players

PAUSED, NEXT_GAME, FINISHED, OTHER_QUESTION, REFUSED = range(0, -5, -1)
"""The signals. One above 0 asks for a move at the start of a turn, and is the question's end."""

SEAT, TOP, HAS_EFFECT, HAND = range(4)
"""The places in the question, which is the first bytes of the record."""

_DECISIONS_BETWEEN_PAUSES = 2**20

RUN = np.dtype(
    [
        ("question", np.uint8, HAND + MOST_CARDS),
        ("order", np.uint8, MOST_SEATS),  # the player in each seat
        ("table", table.TABLE),
        ("rules", RULES),
        ("players", table.SEAT, MOST_SEATS),
        ("seed", np.uint64),
        ("key", np.uint64),
        *numbers("number step games_left shuffled"),  # the number is that of the next game
        *numbers("is_seated is_dealt"),
        ("rows", np.int64),  # the address of `KernelBatch.rows`, or 0
        # What the finished games add up to, as in `Tally`.
        *numbers("games turns decisions at_limit"),
        ("seated", np.int64, (MOST_SEATS, MOST_SEATS)),
        ("wins", np.int64, (MOST_SEATS, MOST_SEATS)),
        ("places", np.int64, MOST_SEATS),
    ],
    align=True,
)
run_at = record_finder(RUN)


@entry_point
def advance(address: int, action: int) -> int:
    """Take the action of the seat that was asked, and go on until Python is needed."""
    return advance_run(run_at(address), action)


@pasted
def advance_run(run: Record, action: int) -> int:
    game = run.table.game
    if action < FACE_COUNT and not game.seen.playable >> action & 1:
        return REFUSED
    pause_at = run.decisions + _DECISIONS_BETWEEN_PAUSES
    while run.decisions < pause_at:
        if run.is_dealt:
            stop = table.play_on(run.table, run.rules, action)
            if stop != table.GAME_OVER:
                return _put_question(run) if stop == table.QUESTION else PAUSED
            _count(run)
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
    run.key = game_key(run.seed, run.number)
    seat_players(run.order, run.rules.seats, run.key, run.shuffled != 0)
    for seat in range(run.rules.seats):
        run.table.seats[seat] = run.players[run.order[seat]]
    run.number += run.step
    run.games_left -= 1
    run.is_seated = True


@inner
def _put_question(run: Record) -> int:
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
def _count(run: Record) -> None:
    game, rules = run.table.game, run.rules
    if run.rows:
        start = row_start(run.games, rules.seats)
        places.write_result(numbers_at(run.rows), start, game, rules, run.order)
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
