"""This module plays whole rounds in compiled code. They must be exactly those that `State` plays.

Rounds are played in batches, one step at a time in all of them, which lets the processor use
vector instructions and overlap one round's waits with another's work.
"""

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inner
from karty.compiled.streams import Key, game_key
from karty.compiled.twentyone.counting import count_rounds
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
