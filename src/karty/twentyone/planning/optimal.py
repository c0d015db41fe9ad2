"""Working out how the optimal player plays: exactly for two seats and open cards, else nearly.

It aims at its lead: its own point less the mean of its rivals' points.
"""

from functools import lru_cache

import numpy as np

from karty.twentyone.planning.hands import BUST, Booleans, Floats, Hands, hands_under
from karty.twentyone.planning.plan import Plan
from karty.twentyone.planning.turn import best_play, final_totals
from karty.twentyone.rules import TWENTY_ONE, Rules
from karty.twentyone.view import View

_RIVAL_HANDS_AT_ONCE = 256
_REPLIES = 40
"""How often the plan for closed cards is answered with the best reply to all before it."""


def wants_card(view: View) -> bool:
    hands, plan = hands_under(view.rules), plan_for(view.rules, view.seats)
    best = view.best_so_far
    last_hand = hands.number(view.earlier_hands[-1] if view.earlier_hands else ())
    row = plan.row(view.seat or 0, best, view.earlier_totals.count(best), last_hand)
    return bool(plan.takes[row, hands.number(view.hand)])


@lru_cache(maxsize=8)
def plan_for(rules: Rules, seats: int) -> Plan:
    hands = hands_under(rules)
    if seats == 1:
        # A total of 0 already scores.
        return Plan.blank(np.zeros((1, len(hands)), np.bool_), seats)
    if not rules.open_cards:
        return _closed_cards(hands, seats)
    return _open_duel(hands) if seats == 2 else _open_table(hands, seats)


def _open_duel(hands: Hands) -> Plan:
    """Exact: the second seat's best answer to every hand, then the first's best way to a hand."""
    strength = np.where(hands.totals == BUST, -1, hands.totals)
    takes = np.empty((1 + len(hands), len(hands)), np.bool_)
    seconds_lead = np.empty(len(hands))
    for start in range(0, len(hands), _RIVAL_HANDS_AT_ONCE):
        firsts = slice(start, start + _RIVAL_HANDS_AT_ONCE)
        decks = hands.full_deck - hands.counts[firsts].T
        leads = np.sign(strength[:, None] - strength[firsts])
        answers, seconds_lead[firsts] = best_play(hands, decks, leads)
        takes[1:][firsts] = answers.T
    takes[0] = best_play(hands, hands.full_deck, -seconds_lead[:, None])[0][:, 0]
    plan = Plan.blank(takes, 2)
    plan.rows[1], plan.by_last_hand[1] = 1, True
    return plan


def _open_table(hands: Hands, seats: int) -> Plan:
    """From the last seat back to the first, as if each drew from a deck of its own."""
    playing = _seats_with_cards(hands, seats)
    total = np.arange(BUST + 1)[:, None]
    # By the best total and the number of leaders that a seat leaves behind it: the chance that no
    # later seat beats that total, and the mean number of seats that score in the end.
    holds = np.ones((BUST, playing + 1))
    scorers = holds * np.arange(playing + 1)
    takes_by_seat: list[Booleans] = []
    for seat in reversed(range(playing)):
        best, leaders = np.indices((BUST, seat + 1)).reshape(2, -1)
        ties, beats = total == best, (total > best) & (total != BUST)
        left_behind = np.where(beats, total, best), np.where(beats, 1, leaders + ties)
        point = (ties | beats) * holds[left_behind]
        lead = point - (scorers[left_behind] - point) / (seats - 1)
        takes, _ = best_play(hands, hands.full_deck, lead[hands.totals])
        chances = final_totals(hands, hands.full_deck, takes.__getitem__)
        holds = (chances * ~beats * holds[left_behind]).sum(axis=0).reshape(BUST, -1)
        scorers = (chances * scorers[left_behind]).sum(axis=0).reshape(BUST, -1)
        takes_by_seat.insert(0, takes.T)

    plan = Plan.blank(np.concatenate(takes_by_seat), seats)
    first_rows = np.cumsum([0, *map(len, takes_by_seat)])
    for seat in range(seats):
        like = min(seat, playing - 1)
        best, leaders = np.indices((BUST, seats))
        plan.rows[seat] = first_rows[like] + best * (like + 1) + np.minimum(leaders, like)
    return plan


def _closed_cards(hands: Hands, seats: int) -> Plan:
    """One way to play for all seats, as if each drew from a deck of its own.

    Fictitious play gives the candidates; the one kept is that against which a single seat can
    gain least by playing otherwise.
    """
    deck = hands.full_deck
    rivals = _seats_with_cards(hands, seats) - 1
    candidates, outcomes = [], []
    belief = np.full((BUST + 1, 1), 1 / (BUST + 1))
    for reply in range(_REPLIES):
        takes, _ = best_play(hands, deck, _lead_against(belief, rivals, seats)[hands.totals])
        candidates.append(takes)
        outcomes.append(final_totals(hands, deck, takes.__getitem__))
        belief += (outcomes[-1] - belief) * 2 / (reply + 2)
    chances = np.hstack(outcomes)
    leads = _lead_against(chances, rivals, seats)
    regrets = best_play(hands, deck, leads[hands.totals])[1] - (chances * leads).sum(axis=0)
    return Plan.blank(candidates[regrets.argmin()].T, seats)


def _lead_against(chances: Floats, rivals: int, seats: int) -> Floats:
    """The lead on ending with each total, if each rival ends on each total with these chances."""
    at_most = chances[BUST] + np.cumsum(chances[:BUST], axis=0)
    rival_scores_on = chances[:BUST] * at_most ** (rivals - 1)
    rival_scores = np.cumsum(rival_scores_on[::-1], axis=0)[::-1] * rivals / (seats - 1)
    return np.vstack([at_most**rivals - rival_scores, -rival_scores[0]])


def _seats_with_cards(hands: Hands, seats: int) -> int:
    """About how many seats play before the deck runs out."""
    return min(seats, round(int(hands.pips @ hands.in_deck) / TWENTY_ONE))
