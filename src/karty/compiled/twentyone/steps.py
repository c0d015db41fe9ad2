"""This module plays rounds step by step, stopping when a player outside the kernel must decide."""

from collections.abc import Iterator

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inner
from karty.compiled.streams import Key, derive
from karty.compiled.twentyone.layout import ASKED, CARDS, ROUNDS
from karty.compiled.twentyone.rounds import begin_rounds
from karty.compiled.twentyone.shuffles import collect_cards, settle_next_card
from karty.compiled.twentyone.turns import keep_hand, note_total, play_turn, take_card
from karty.core.streams import FIRST_SEAT
from karty.twentyone.planning.hands import BUST, EMPTY
from karty.twentyone.planning.plan import Plan

Question = tuple[int, int, Key]
"""A turn for Python to play: the seat, how deep into the deck it can reach, and its stream."""


@entry_point
def deal_rounds(
    setup: Record, batch: Record, progress: Record, seed: Key, first: int, step: int, shuffled: bool
) -> None:
    """Seat the players, at random if `shuffled`, and shuffle the whole deck in every lane."""
    begin_rounds(setup, batch, seed, first, step, shuffled)
    collect_cards(batch, setup.codes)
    for _ in range(CARDS):
        settle_next_card(batch)
    for lane in range(ROUNDS):
        progress.seat[lane], progress.hand[lane] = 0, EMPTY
        for place in range(CARDS):
            progress.codes[lane, place] = code = batch.deck[place, lane]
            batch.deck[place, lane] = setup.deck[code]


@entry_point
def questions(
    setup: Array, plan: Plan, batch: Array, progress: Array, reply: Array
) -> Iterator[Question]:
    """Play the dealt rounds in order, and yield a `Question` for each turn that Python must play.

    `progress.ahead` then holds the seat's total before each card that it could take. The caller
    puts in `reply[0]` how many it took. A question to the seat after the last one ends a round.

    This is a generator because resuming one costs a fraction of what Numba takes to pass these
    arguments again. Each record comes in an array of one: a generator would keep a copy of a bare
    record, and copying one this large takes the compiler minutes and gigabytes.
    """
    for lane in range(ROUNDS):
        while advance(setup[0], plan, batch[0], progress[0], lane):
            yield _question(setup[0], batch[0], progress[0], lane)
            for _ in range(reply[0]):
                answer(setup[0], batch[0], progress[0], lane, True)
            answer(setup[0], batch[0], progress[0], lane, False)
        yield _question(setup[0], batch[0], progress[0], lane)


@inner
def advance(setup: Record, plan: Plan, batch: Record, progress: Record, lane: int) -> bool:
    """Play this lane's round until an `ASKED` seat must decide. Return False if it ends first."""
    while progress.seat[lane] < setup.seats:
        seat = np.uint64(progress.seat[lane])
        if setup.methods[batch.order[seat, lane]] != ASKED:
            progress.hand[lane] = play_turn(setup, plan, batch, lane, seat)
        elif batch.dealt[lane] < CARDS and setup.totals[progress.hand[lane]] != BUST:
            return True
        _end_turn(setup, batch, progress, lane)
    return False


@inner
def answer(setup: Record, batch: Record, progress: Record, lane: int, takes: bool) -> None:
    """Take a card if `takes` is true, or else stand, for the seat at which `advance` stopped."""
    if takes:
        progress.hand[lane] = take_card(setup, batch, lane, progress.hand[lane])
    else:
        _end_turn(setup, batch, progress, lane)


@inner
def _end_turn(setup: Record, batch: Record, progress: Record, lane: int) -> None:
    """Record the final hand of the seat on turn in this lane, and move on to the next seat."""
    seat = np.uint64(progress.seat[lane])
    keep_hand(setup, batch, lane, seat, progress.hand[lane])
    note_total(batch, lane, batch.totals[seat, lane])
    progress.seat[lane] += 1
    progress.hand[lane] = EMPTY
    progress.starts[lane, progress.seat[lane]] = batch.dealt[lane]


@inner
def _question(setup: Record, batch: Record, progress: Record, lane: int) -> Question:
    """Return the `Question` for the seat on turn in this lane, and fill in `progress.ahead`."""
    seat, first = progress.seat[lane], batch.dealt[lane]
    hand, most = np.uint16(EMPTY), 0
    while first + most < CARDS and setup.totals[hand] != BUST:
        progress.ahead[most] = setup.totals[hand]
        hand = setup.after[hand, batch.deck[first + most, lane]]
        most += 1
    return seat, first + most, derive(batch.keys[lane], FIRST_SEAT + seat)
