"""This module computes the optimal player's plan.

The player maximises its expected *lead*: its own point (1 or 0) minus the mean of its rivals'
points. The plan is exact for two seats with open cards. For more seats, or with closed cards, it is
an approximation.
"""

from functools import lru_cache

import numpy as np

from karty.twentyone.planning.hands import BUST, Booleans, Floats, Hands, hands_under
from karty.twentyone.planning.plan import Plan
from karty.twentyone.planning.turn import best_play, final_totals
from karty.twentyone.rules import TWENTY_ONE, Rules
from karty.twentyone.view import View

_RIVAL_HANDS_AT_ONCE = 256
"""The number of the first seat's hands that are solved in one batch, which limits memory use."""
_FICTITIOUS_PLAY_ITERATIONS = 40
"""The number of best responses that are computed in search of the plan for closed cards."""


def wants_card(view: View) -> bool:
    """Return whether the optimal player takes a card, by looking the view up in its plan."""
    hands, plan = hands_under(view.rules), plan_for(view.rules, view.seats)
    best = view.best_so_far
    last_hand = hands.number(view.earlier_hands[-1] if view.earlier_hands else ())
    row = plan.row(view.seat or 0, best, view.earlier_totals.count(best), last_hand)
    return bool(plan.takes[row, hands.number(view.hand)])


@lru_cache(maxsize=8)
def plan_for(rules: Rules, seats: int) -> Plan:
    """Return the optimal player's plan for these rules and this number of seats."""
    hands = hands_under(rules)
    if seats == 1:
        # A lone player scores even with a total of 0, so it never takes a card.
        return Plan.blank(np.zeros((1, len(hands)), np.bool_), seats)
    if not rules.open_cards:
        return _closed_plan(hands, seats)
    return _open_plan_for_two(hands) if seats == 2 else _open_plan_for_many(hands, seats)


def _open_plan_for_two(hands: Hands) -> Plan:
    """Return the exact plan for two seats with open cards, found by backward induction.

    First find the second seat's best response to each hand that the first seat can end with. The
    game is zero-sum, so the first seat then plays to minimise the second seat's expected lead.
    """
    strength = np.where(hands.totals == BUST, -1, hands.totals)
    takes = np.empty((1 + len(hands), len(hands)), np.bool_)
    second_seat_lead = np.empty(len(hands))
    for start in range(0, len(hands), _RIVAL_HANDS_AT_ONCE):
        first_hands = slice(start, start + _RIVAL_HANDS_AT_ONCE)
        decks = hands.full_deck - hands.counts[first_hands].T
        leads = np.sign(strength[:, None] - strength[first_hands])
        answers, second_seat_lead[first_hands] = best_play(hands, decks, leads)
        takes[1:][first_hands] = answers.T
    takes[0] = best_play(hands, hands.full_deck, -second_seat_lead[:, None])[0][:, 0]
    # Row 0 is the first seat's policy, and row `1 + hand` is the second seat's response to `hand`.
    plan = Plan.blank(takes, 2)
    plan.rows[1], plan.by_last_hand[1] = 1, True
    return plan


def _open_plan_for_many(hands: Hands, seats: int) -> Plan:
    """Return an approximate plan for three or more seats with open cards.

    It is found by backward induction from the last seat to the first. The approximation is that
    each seat draws from a full deck of its own, so all that matters about the earlier seats is the
    best total so far and the number of *leaders*, the seats that have that total.
    """
    playing = _seats_with_cards(hands, seats)
    total = np.arange(BUST + 1)[:, None]
    # Both arrays are indexed by the best total and the number of leaders after a seat's turn.
    # `unbeaten` is the probability that no later seat beats that total, and `scorers` is the
    # expected number of seats that score in the end.
    unbeaten = np.ones((BUST, playing + 1))
    scorers = unbeaten * np.arange(playing + 1)
    takes_by_seat: list[Booleans] = []
    for seat in reversed(range(playing)):
        best, leaders = np.indices((BUST, seat + 1)).reshape(2, -1)
        ties, beats = total == best, (total > best) & (total != BUST)
        after_turn = np.where(beats, total, best), np.where(beats, 1, leaders + ties)
        point = (ties | beats) * unbeaten[after_turn]
        lead = point - (scorers[after_turn] - point) / (seats - 1)
        takes, _ = best_play(hands, hands.full_deck, lead[hands.totals])
        chances = final_totals(hands, hands.full_deck, takes.__getitem__)
        unbeaten = (chances * ~beats * unbeaten[after_turn]).sum(axis=0).reshape(BUST, -1)
        scorers = (chances * scorers[after_turn]).sum(axis=0).reshape(BUST, -1)
        takes_by_seat.insert(0, takes.T)

    plan = Plan.blank(np.concatenate(takes_by_seat), seats)
    first_rows = np.cumsum([0, *map(len, takes_by_seat)])
    for seat in range(seats):
        # The deck should run out before any later seat, so those copy the last planned seat.
        planned_seat = min(seat, playing - 1)
        best, leaders = np.indices((BUST, seats))
        plan.rows[seat] = (
            first_rows[planned_seat] + best * (planned_seat + 1) + np.minimum(leaders, planned_seat)
        )
    return plan


def _closed_plan(hands: Hands, seats: int) -> Plan:
    """Return an approximate symmetric equilibrium for closed cards: one policy for all seats.

    The approximation is that each seat draws from a full deck of its own. The candidates come from
    fictitious play: each is the best response to a weighted average of the earlier candidates'
    final totals. The least exploitable candidate is kept, which is the one against which a single
    seat gains least by deviating.
    """
    deck = hands.full_deck
    rivals = _seats_with_cards(hands, seats) - 1
    candidates, outcomes = [], []
    belief = np.full((BUST + 1, 1), 1 / (BUST + 1))
    for iteration in range(_FICTITIOUS_PLAY_ITERATIONS):
        takes, _ = best_play(hands, deck, _expected_leads(belief, rivals, seats)[hands.totals])
        candidates.append(takes)
        outcomes.append(final_totals(hands, deck, takes.__getitem__))
        belief += (outcomes[-1] - belief) * 2 / (iteration + 2)
    chances = np.hstack(outcomes)
    leads = _expected_leads(chances, rivals, seats)
    regrets = best_play(hands, deck, leads[hands.totals])[1] - (chances * leads).sum(axis=0)
    return Plan.blank(candidates[regrets.argmin()].T, seats)


def _expected_leads(chances: Floats, rivals: int, seats: int) -> Floats:
    """Return a seat's expected lead for each total that it may end on, with `BUST` last.

    Each of the `rivals` ends on a total drawn independently from the distribution `chances`. Each
    column of `chances` is a separate distribution, and gives one column of the result.
    """
    at_most = chances[BUST] + np.cumsum(chances[:BUST], axis=0)
    rival_scores_on = chances[:BUST] * at_most ** (rivals - 1)
    rival_scores = np.cumsum(rival_scores_on[::-1], axis=0)[::-1] * rivals / (seats - 1)
    return np.vstack([at_most**rivals - rival_scores, -rival_scores[0]])


def _seats_with_cards(hands: Hands, seats: int) -> int:
    """Estimate how many seats get a turn before the deck runs out, at 21 pips for each seat."""
    return min(seats, round(int(hands.pips @ hands.in_deck) / TWENTY_ONE))
