"""This module charts when a player takes a card, by seat, best total so far and own total."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from karty.twentyone.planning.hands import BUST, Floats, Hands, Integers
from karty.twentyone.planning.turn import HandsOfOneSize, follow_turn, sum_by_total
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.solver.odds import solvable_players
from karty.twentyone.solver.seat import SolverSeat

_RIVAL_HANDS_AT_ONCE = 512
"""The number of leading hands that are processed in one batch, which limits memory use."""

Chart = dict[int | None, dict[int, float]]
"""The probability of taking a card, as `chart[best total so far][own total]`.

The best total is None if the seat sees no earlier total of 21 or less. Each cell is a mean over the
hands that make its two totals, weighted by each hand's probability of being dealt.
"""


class _LeadingHands(NamedTuple):
    """`_LeadingHands` lists the hands that an earlier seat may lead with, and their weights.

    The `bust` hand stands for the case in which no earlier seat leads.
    """

    hands: Integers
    weights: Floats


def charts(rules: Rules, players: Iterable[Player]) -> list[Chart]:
    """Return a chart of each seat's decisions.

    A chart covers every total that cards can make, even those that these players never reach.
    """
    seated = solvable_players(rules, players)
    seats = [SolverSeat(player, rules, number, len(seated)) for number, player in enumerate(seated)]
    hands = seats[0].hands
    no_leader = _LeadingHands(np.array([hands.bust]), np.ones(1))
    any_leader = _LeadingHands(np.arange(len(hands)), _chances_of_being_dealt(hands))
    return [
        _chart(seat, any_leader if seat.number and rules.open_cards else no_leader)
        for seat in seats
    ]


def _chart(seat: SolverSeat, rivals: _LeadingHands) -> Chart:
    """Return one seat's chart, averaged over the hands that a leading rival may hold."""
    stood, taken = np.zeros((2, BUST + 1, BUST + 1))
    for start in range(0, len(rivals.hands), _RIVAL_HANDS_AT_ONCE):
        batch = slice(start, start + _RIVAL_HANDS_AT_ONCE)
        _add_decisions(
            seat, _LeadingHands(rivals.hands[batch], rivals.weights[batch]), stood, taken
        )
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


def _add_decisions(seat: SolverSeat, rivals: _LeadingHands, stood: Floats, taken: Floats) -> None:
    """Add the seat's weighted probabilities of standing and of taking to `stood` and `taken`.

    Both arrays are indexed by the rival's total and the seat's own total, and are changed in place.
    """
    hands = seat.hands
    best, leads = hands.totals[rivals.hands], rivals.hands != hands.bust
    decks = hands.decks_without(hands.codes[rivals.hands])
    policy = seat.policy(decks, seat.plan_rows(best * leads, 1 * leads, rivals.hands))
    for step in _follow_every_hand(hands, decks):
        taking = step.taking_orders * policy(step.hands)
        for sums, orders in ((stood, step.taking_orders - taking), (taken, taking)):
            chances = sum_by_total(hands, step.hands, step.deal_chance, orders)
            np.add.at(sums, best, (chances * rivals.weights).T)


def _chances_of_being_dealt(hands: Hands) -> Floats:
    """Return the probability that a player who never stands holds each hand at some point.

    The entry for the `bust` hand is 1.
    """
    chances = np.ones(len(hands))
    for step in _follow_every_hand(hands, hands.full_deck):
        chances[step.hands] = (step.deal_chance * step.taking_orders)[:, 0]
    return chances


def _follow_every_hand(hands: Hands, decks: Floats) -> Iterable[HandsOfOneSize]:
    """Follow the turn of a player who never stands, and who can therefore reach every hand."""
    return follow_turn(hands, decks, lambda held: np.ones((len(held), 1)))
