"""This module computes the exact probabilities of a round by dynamic programming.

It carries a probability distribution over positions forward from seat to seat, following every way
in which each turn can go. Cards are drawn without replacement from the one shared deck.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from karty.twentyone.planning.hands import BUST, Floats, Integers
from karty.twentyone.planning.turn import deal_next_card, final_totals, follow_turn
from karty.twentyone.solver.seat import SolverSeat

_POSITIONS_AT_ONCE = 512
"""The number of positions whose turns are followed in one batch, which limits memory use."""
_LAST_TURNS_AT_ONCE = 2048
"""The number of distinct situations of the last seat that are followed in one batch."""
_MOST_UNMERGED_POSITIONS = 8_000_000
"""The most new positions that may pile up before equal ones are merged to save memory."""


class Positions(NamedTuple):
    """`Positions` is a probability distribution over the states of a round between two turns.

    The four arrays are parallel, with one entry for each position.
    """

    dealt: Integers
    """The cards dealt so far, encoded as one number in the same way as `Hands.codes`."""
    best: Integers
    """The highest total so far that is not above 21."""
    leaders: Integers
    """A bit mask of the seats that have the best total."""
    chance: Floats
    """The probability of the position."""

    def part(self, chosen: slice | Integers) -> "Positions":
        """Return the positions at the `chosen` indices."""
        dealt, best, leaders, chance = self
        return Positions(dealt[chosen], best[chosen], leaders[chosen], chance[chosen])

    def parts(self, size: int) -> Iterator["Positions"]:
        """Yield the positions in batches of at most `size`."""
        for start in range(0, len(self.chance), size):
            yield self.part(slice(start, start + size))


def exact_chances(seats: Sequence[SolverSeat]) -> tuple[Floats, Floats]:
    """Return each seat's probability of scoring, and its distribution of final totals."""
    totals = np.zeros((len(seats), BUST + 1))
    zero = np.zeros(1, np.int64)
    positions = Positions(zero, zero, zero, np.ones(1))
    for seat in seats[:-1]:
        positions = _positions_after_turn(seat, positions, totals[seat.number])

    # Nobody plays after the last seat, so only its total matters, not which cards it took.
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
    """Yield batches of positions, with the last seat's distribution of final totals in each.

    Positions with the same plan row and the same cards dealt are one situation for the seat, and
    are computed once. Batches are sorted by row: positions that share a policy reach the same
    hands, so few hands are followed needlessly.
    """
    rows = _plan_rows(seat, positions)
    situations = rows.astype(np.int64) << 32 | positions.dealt
    order = situations.argsort()
    starts = np.flatnonzero(np.diff(situations[order], prepend=-1))
    for chosen in np.split(order, starts[_LAST_TURNS_AT_ONCE::_LAST_TURNS_AT_ONCE]):
        _, first, situation = np.unique(situations[chosen], return_index=True, return_inverse=True)
        decks = seat.hands.decks_without(positions.dealt[chosen[first]])
        policy = seat.policy(decks, rows[chosen[first]])
        yield positions.part(chosen), final_totals(seat.hands, decks, policy)[:, situation]


def _positions_after_turn(seat: SolverSeat, positions: Positions, totals: Floats) -> Positions:
    """Return the distribution of positions after this seat's turn.

    The probabilities of the seat's final totals are added to `totals` in place.
    """
    waiting: list[tuple[Integers, Floats]] = []
    for part in positions.parts(_POSITIONS_AT_ONCE):
        for cards, total, chances in _turn_endings(seat, part):
            chances *= part.chance
            np.add.at(totals, total, chances.sum(axis=1))
            keys = _keys_after(seat, part, cards[:, None], total[:, None])
            possible = chances > 0
            waiting.append((keys[possible], chances[possible]))
            if sum(len(keys) for keys, _ in waiting[1:]) > _MOST_UNMERGED_POSITIONS:
                waiting = [_merge_equal_keys(waiting)]
    keys, chance = _merge_equal_keys(waiting)
    return Positions(keys >> 16, keys >> 8 & 255, keys & 255, chance)


def _turn_endings(
    seat: SolverSeat, positions: Positions
) -> Iterator[tuple[Integers, Integers, Floats]]:
    """Yield, in batches, every way in which the seat's turn can end, by standing or by a bust.

    A batch holds the codes of the cards taken, the final totals, and the probability of each ending
    given each position.
    """
    hands = seat.hands
    decks = hands.decks_without(positions.dealt)
    for step in follow_turn(hands, decks, seat.policy(decks, _plan_rows(seat, positions))):
        stood = step.standing_orders.any(axis=1)
        held = step.hands[stood]
        yield (
            hands.codes[held],
            hands.totals[held],
            step.deal_chance[stood] * step.standing_orders[stood],
        )
        grown = hands.codes[step.hands, None] + hands.code_of_kind
        busts = hands.after[step.hands] == hands.bust
        cards, deal_chance, orders = deal_next_card(hands, decks, step, grown, busts)
        yield cards, np.full(len(cards), BUST), deal_chance * orders


def _keys_after(seat: SolverSeat, before: Positions, cards: Integers, total: Integers) -> Integers:
    """Return the positions after the seat ends with these cards and totals, as integer keys.

    A key holds `leaders` in its lowest 8 bits, `best` in the next 8, and `dealt` above those.
    """
    beats = (total > before.best) & (total != BUST)
    leads = beats | (total == before.best)
    leaders = np.where(beats, 0, before.leaders) | leads << seat.number
    best = np.where(beats, total, before.best)
    keys: Integers = (before.dealt + cards) << 16 | best << 8 | leaders
    return keys


def _merge_equal_keys(parts: Sequence[tuple[Integers, Floats]]) -> tuple[Integers, Floats]:
    """Combine batches of keys and probabilities, adding up the probabilities of equal keys."""
    keys, chances = map(np.concatenate, zip(*parts, strict=True))
    order = keys.argsort()
    keys = keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], np.add.reduceat(chances[order], starts)


def _plan_rows(seat: SolverSeat, positions: Positions) -> Integers:
    """Return which policy (row of its plan) the seat follows in each position."""
    # Only the second seat's plan depends on the previous hand, and for that seat the previous
    # hand is all the cards dealt so far.
    last_hand = seat.hands.with_codes(positions.dealt)
    return seat.plan_rows(positions.best, np.bitwise_count(positions.leaders), last_hand)
