"""Exact chances: every way in which a round can go, seat by seat, over the real deck."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from karty.twentyone.planning.hands import BUST, Floats, Integers
from karty.twentyone.planning.turn import deal, final_totals, walk
from karty.twentyone.solver.seat import SolverSeat

_POSITIONS_AT_ONCE = 512
_LAST_TURNS_AT_ONCE = 2048
_UNMERGED = 8_000_000
"""So many positions may wait before equal ones are merged."""


class Positions(NamedTuple):
    """How the round may stand between two turns."""

    dealt: Integers
    """The cards that are gone, as a `Hands.codes` number."""
    best: Integers
    leaders: Integers
    """One bit for each seat that has the best total."""
    chance: Floats

    def part(self, chosen: slice | Integers) -> "Positions":
        dealt, best, leaders, chance = self
        return Positions(dealt[chosen], best[chosen], leaders[chosen], chance[chosen])

    def parts(self, size: int) -> Iterator["Positions"]:
        for start in range(0, len(self.chance), size):
            yield self.part(slice(start, start + size))


def exact_chances(seats: Sequence[SolverSeat]) -> tuple[Floats, Floats]:
    """Each seat's chance of a point, and its chances of ending on each total."""
    totals = np.zeros((len(seats), BUST + 1))
    nothing = np.zeros(1, np.int64)
    positions = Positions(nothing, nothing, nothing, np.ones(1))
    for seat in seats[:-1]:
        positions = _after_turn(seat, positions, totals[seat.number])

    # Nobody plays after the last seat, so its cards need not be told apart.
    points, last = np.zeros(len(seats)), seats[-1]
    total = np.arange(BUST + 1)[:, None]
    for part, chances in _last_turns(last, positions):
        chances *= part.chance
        totals[-1] += chances.sum(axis=1)
        points[-1] += chances[(total >= part.best) & (total != BUST)].sum()
        unbeaten = (chances * ((total <= part.best) | (total == BUST))).sum(axis=0)
        for number in range(last.number):
            points[number] += (unbeaten * (part.leaders >> number & 1)).sum()
    return points, totals


def _last_turns(seat: SolverSeat, positions: Positions) -> Iterator[tuple[Positions, Floats]]:
    """The positions, some at a time, with the seat's chances of each total in them.

    Those that look alike from the seat are worked out once. Those with one row go together, so
    that few hands are followed in vain.
    """
    rows = _rows(seat, positions)
    looks = rows.astype(np.int64) << 32 | positions.dealt
    order = looks.argsort()
    starts = np.flatnonzero(np.diff(looks[order], prepend=-1))
    for chosen in np.split(order, starts[_LAST_TURNS_AT_ONCE::_LAST_TURNS_AT_ONCE]):
        _, first, look = np.unique(looks[chosen], return_index=True, return_inverse=True)
        decks = seat.hands.decks_without(positions.dealt[chosen[first]])
        willingness = seat.willingness(decks, rows[chosen[first]])
        yield positions.part(chosen), final_totals(seat.hands, decks, willingness)[:, look]


def _after_turn(seat: SolverSeat, positions: Positions, totals: Floats) -> Positions:
    """The positions that the seat leaves; the chances of its totals are added to `totals`."""
    waiting: list[tuple[Integers, Floats]] = []
    for part in positions.parts(_POSITIONS_AT_ONCE):
        for cards, total, chances in _endings(seat, part):
            chances *= part.chance
            np.add.at(totals, total, chances.sum(axis=1))
            keys = _keys_after(seat, part, cards[:, None], total[:, None])
            possible = chances > 0
            waiting.append((keys[possible], chances[possible]))
            if sum(len(keys) for keys, _ in waiting[1:]) > _UNMERGED:
                waiting = [_merged(waiting)]
    keys, chance = _merged(waiting)
    return Positions(keys >> 16, keys >> 8 & 255, keys & 255, chance)


def _endings(seat: SolverSeat, positions: Positions) -> Iterator[tuple[Integers, Integers, Floats]]:
    """The ways in which a turn ends: the cards taken, the total, the chance in each position."""
    hands = seat.hands
    decks = hands.decks_without(positions.dealt)
    for step in walk(hands, decks, seat.willingness(decks, _rows(seat, positions))):
        stood = step.standing.any(axis=1)
        held = step.hands[stood]
        yield hands.codes[held], hands.totals[held], step.dealing[stood] * step.standing[stood]
        grown = hands.codes[step.hands, None] + hands.code_of_kind
        busts = hands.after[step.hands] == hands.bust
        cards, dealing, orders = deal(hands, decks, step, grown, busts)
        yield cards, np.full(len(cards), BUST), dealing * orders


def _keys_after(seat: SolverSeat, before: Positions, cards: Integers, total: Integers) -> Integers:
    """The positions after the seat has ended with these cards, each packed into one number."""
    beats = (total > before.best) & (total != BUST)
    leads = beats | (total == before.best)
    leaders = np.where(beats, 0, before.leaders) | leads << seat.number
    best = np.where(beats, total, before.best)
    keys: Integers = (before.dealt + cards) << 16 | best << 8 | leaders
    return keys


def _merged(parts: Sequence[tuple[Integers, Floats]]) -> tuple[Integers, Floats]:
    keys, chances = map(np.concatenate, zip(*parts, strict=True))
    order = keys.argsort()
    keys = keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], np.add.reduceat(chances[order], starts)


def _rows(seat: SolverSeat, positions: Positions) -> Integers:
    # Only the second seat reads the last hand, and there it is all the cards dealt.
    last_hand = seat.hands.with_codes(positions.dealt)
    return seat.rows(positions.best, np.bitwise_count(positions.leaders), last_hand)
