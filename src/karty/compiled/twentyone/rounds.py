"""This module plays whole rounds in compiled code. They must be exactly those that `State` plays.

Rounds are played in batches, one step at a time in all of them, which lets the processor use
vector instructions and overlap one round's waits with another's work.
"""

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inlined, inner
from karty.compiled.memory import int32_array_at
from karty.compiled.result_writing import row_start, write_game, write_player
from karty.compiled.streams import Key, game_key
from karty.compiled.twentyone.layout import ROUNDS
from karty.compiled.twentyone.shuffles import collect_cards, take_seats
from karty.compiled.twentyone.turns import keep_hand, note_total, play_turn
from karty.twentyone.planning.plan import Plan


@entry_point
def play_rounds(
    setup: Record,
    plan: Plan,
    batch: Record,
    counts: Record,
    seed: Key,
    numbers: tuple[int, int, int],
    shuffled: bool,
) -> None:
    """Play rounds in which the kernel decides for every seat, and add them to `counts`.

    `numbers` holds the first round's number, the step between numbers, and the number of rounds.
    If `shuffled` is true, each round's players are seated in a random order.
    """
    first, step, rounds = numbers
    for done in range(0, rounds, ROUNDS):
        begin_rounds(setup, batch, seed, first + done * step, step, shuffled)
        collect_cards(batch, setup.deck)
        for seat in range(setup.seats):
            play_turns(setup, plan, batch, np.uint64(seat))
            note_totals(batch, batch.totals[seat])
        count_rounds(batch, counts, setup.seats, min(ROUNDS, rounds - done))


@inner
def begin_rounds(
    setup: Record, batch: Record, seed: Key, first: int, step: int, shuffled: bool
) -> None:
    """Start a new round in every lane and seat its players, in a random order if `shuffled`.

    Lane k gets round number `first + k * step`.
    """
    for lane in range(ROUNDS):
        batch.keys[lane] = game_key(seed, first + lane * step)
        batch.dealt[lane] = batch.best[lane] = batch.leaders[lane] = batch.stands[lane] = 0
    take_seats(batch, setup.seats, shuffled)


@inner
def play_turns(setup: Record, plan: Plan, batch: Record, seat: np.uint64) -> None:
    """Play this seat's whole turn in every lane of the batch."""
    for lane in range(ROUNDS):
        keep_hand(setup, batch, lane, seat, play_turn(setup, plan, batch, lane, seat))


@inner
def note_totals(batch: Record, totals: Array) -> None:
    """Update every lane's best total and leaders with one seat's final `totals`."""
    for lane in range(ROUNDS):
        note_total(batch, lane, totals[lane])


@entry_point
def count_rounds(batch: Record, counts: Record, seats: int, lanes: int) -> None:
    """Add to `counts` the results of the finished rounds in the batch's first `lanes` lanes."""
    for seat in range(seats):
        for lane in range(lanes):
            won = np.uint8(batch.totals[seat, lane] == batch.best[lane])
            counts.results[seat, batch.order[seat, lane], won] += 1
    for lane in range(lanes):
        counts.decisions += batch.dealt[lane] + batch.stands[lane]
        if batch.leaders[lane] > 1:
            _count_shared_win(batch, counts, seats, lane)
    if counts.rows:
        _write_rows(batch, counts, seats, lanes)


@inner
def _count_shared_win(batch: Record, counts: Record, seats: int, lane: int) -> None:
    """Count a shared win for each pair of players that have the best total in this lane."""
    best = batch.best[lane]
    for seat in range(1, seats):
        if batch.totals[seat, lane] == best:
            for earlier in range(seat):
                players = batch.order[seat, lane], batch.order[earlier, lane]
                counts.shared_wins[players] += batch.totals[earlier, lane] == best


@inner
def _write_rows(batch: Record, counts: Record, seats: int, lanes: int) -> None:
    """Append a result row at `counts.rows` for each of the batch's first `lanes` rounds."""
    rows = int32_array_at(counts.rows)
    for lane in range(lanes):
        write_result(rows, row_start(counts.rows_written + lane, seats), batch, seats, lane)
    counts.rows_written += lanes


@inlined
def write_result(rows: Array, start: int, batch: Record, seats: int, lane: int) -> None:
    """Write the result of the finished round in this lane into the row that begins at `start`."""
    write_game(rows, start, seats, batch.dealt[lane] + batch.stands[lane], False)
    for seat in range(seats):
        won = batch.totals[seat, lane] == batch.best[lane]
        place = 1 if won else 1 + batch.leaders[lane]
        write_player(rows, start, batch.order[seat, lane], seat, won, place)
