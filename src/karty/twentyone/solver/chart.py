"""When a player takes a card, by seat, best total so far and own total."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from karty.twentyone.planning.hands import BUST, Floats, Hands, Integers
from karty.twentyone.planning.turn import HandsOfOneSize, by_total, walk
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.solver.odds import solvable
from karty.twentyone.solver.seat import SolverSeat

_RIVAL_HANDS_AT_ONCE = 512

Chart = dict[int | None, dict[int, float]]
"""The chance of taking a card, by best total so far (None: there is none in sight) and own total.

A cell is a mean over the hands that make its two totals, each weighed by its chance to be dealt.
"""


class _Rivals(NamedTuple):
    """Hands that an earlier seat may lead with; the `bust` hand stands for no leader."""

    hands: Integers
    weights: Floats


def charts(rules: Rules, players: Iterable[Player]) -> list[Chart]:
    """One chart for each seat. It covers every total, also those that this table never leaves."""
    seated = solvable(rules, players)
    seats = [SolverSeat(player, rules, number, len(seated)) for number, player in enumerate(seated)]
    hands = seats[0].hands
    nobody = _Rivals(np.array([hands.bust]), np.ones(1))
    anybody = _Rivals(np.arange(len(hands)), _chances_of_being_dealt(hands))
    return [_chart(seat, anybody if seat.number and rules.open_cards else nobody) for seat in seats]


def _chart(seat: SolverSeat, rivals: _Rivals) -> Chart:
    stood, taken = np.zeros((2, BUST + 1, BUST + 1))
    for start in range(0, len(rivals.hands), _RIVAL_HANDS_AT_ONCE):
        some = slice(start, start + _RIVAL_HANDS_AT_ONCE)
        _add_answers(seat, _Rivals(rivals.hands[some], rivals.weights[some]), stood, taken)
    asked = stood + taken
    return {
        None if best == BUST else best: {
            total: float(taken[best, total] / asked[best, total])
            for total in range(BUST)
            if asked[best, total]
        }
        for best in (BUST, *range(BUST))
        if asked[best].any()
    }


def _add_answers(seat: SolverSeat, rivals: _Rivals, stood: Floats, taken: Floats) -> None:
    hands = seat.hands
    best, leads = hands.totals[rivals.hands], rivals.hands != hands.bust
    decks = hands.decks_without(hands.codes[rivals.hands])
    willingness = seat.willingness(decks, seat.rows(best * leads, 1 * leads, rivals.hands))
    for step in _every_hand(hands, decks):
        taking = step.taking * willingness(step.hands)
        for sums, orders in ((stood, step.taking - taking), (taken, taking)):
            chances = by_total(hands, step.hands, step.dealing, orders)
            np.add.at(sums, best, (chances * rivals.weights).T)


def _chances_of_being_dealt(hands: Hands) -> Floats:
    chances = np.ones(len(hands))
    for step in _every_hand(hands, hands.full_deck):
        chances[step.hands] = (step.dealing * step.taking)[:, 0]
    return chances


def _every_hand(hands: Hands, decks: Floats) -> Iterable[HandsOfOneSize]:
    """The turn of a player who never stands."""
    return walk(hands, decks, lambda held: np.ones((len(held), 1)))
