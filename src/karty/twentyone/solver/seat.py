"""This module models a player's decisions in a form that the solver can compute with."""

from functools import partial

import numpy as np

from karty.twentyone.method import DecisionMethod, method_of
from karty.twentyone.planning.hands import Booleans, Floats, Integers, hands_under
from karty.twentyone.planning.optimal import plan_for
from karty.twentyone.planning.plan import Plan
from karty.twentyone.planning.turn import TakePolicy, follow_turn
from karty.twentyone.player import Player
from karty.twentyone.rules import TWENTY_ONE, Rules
from karty.twentyone.solver.answers import answer_table


class SolverSeat:
    """A `SolverSeat` gives the decisions of the player in one seat, for many positions at once."""

    def __init__(self, player: Player, rules: Rules, number: int, seats: int) -> None:
        """Tabulate the decisions of the player in seat `number`, at a table of `seats` seats."""
        self.number = number
        self.hands = hands_under(rules)
        self._open_cards = rules.open_cards
        self._method = method_of(player)
        if self._method == DecisionMethod.OPTIMAL:
            self._plan = plan_for(rules, seats)
        else:
            answers = answer_table(player, rules, seats)[number]
            by_total, row_of_best = np.unique(answers, axis=0, return_inverse=True)
            # A bust player is never asked, so clipping `BUST` to the answer for 21 does no harm.
            self._plan = Plan.blank(by_total.take(self.hands.totals, axis=1, mode="clip"), seats)
            self._plan.rows[number] = row_of_best.reshape(-1, 1)

    def plan_rows(self, best: Integers, leaders: Integers, last_hand: Integers) -> Integers:
        """Return which policy (row of its plan) the seat follows in each situation.

        The row sums up the results of the earlier seats: given the same row and deck, the seat
        plays the same way.
        """
        return self._plan.row(self.number, best, leaders, last_hand)

    def policy(self, decks: Floats, rows: Integers) -> TakePolicy:
        """Return a function that gives the player's probability of taking a card with each hand.

        Each situation has one column of `decks`, the cards left, and one entry of `rows`.
        """
        unseen = decks if self._open_cards else self.hands.full_deck
        if self._method == DecisionMethod.COUNTING:
            return partial(self._mean_card_fits, unseen)
        if self._method == DecisionMethod.CAUTIOUS:
            return partial(self._every_card_fits, unseen)
        rows_are_equal = (rows == rows[0]).all()
        takes = self._plan.takes[rows[:1] if rows_are_equal else rows].T
        if self._method == DecisionMethod.COIN:
            return lambda held: takes[held] / 2
        return takes.__getitem__

    def count_reachable_hands(self) -> int:
        """Estimate how many different hands the player can come to hold."""
        deck, rows = self.hands.full_deck, np.unique(self._plan.rows[self.number])
        return sum(
            len(step.hands) for step in follow_turn(self.hands, deck, self.policy(deck, rows))
        )

    def _mean_card_fits(self, unseen: Floats, held: Integers) -> Booleans:
        """Return whether each hand's total plus the mean pips of the unseen cards is at most 21."""
        room = TWENTY_ONE - self.hands.totals[held, None]
        return self._sum_over_unseen(self.hands.pips - room, unseen, held) <= 0

    def _every_card_fits(self, unseen: Floats, held: Integers) -> Booleans:
        """Return whether each hand can take any unseen card without passing 21."""
        too_high = self.hands.after[held] == self.hands.bust
        return self._sum_over_unseen(too_high, unseen, held) <= 0

    def _sum_over_unseen(
        self, values: Integers | Booleans, unseen: Floats, held: Integers
    ) -> Floats:
        """Sum `values[hand, kind]` over the unseen cards, for each hand and situation.

        `unseen` counts the cards as they were before the turn, so the hand's own are subtracted.
        """
        in_hand = (values * self.hands.counts[held]).sum(axis=1, keepdims=True)
        sums: Floats = np.einsum("hk,ks->hs", values.astype(np.float64), unseen) - in_hand
        return sums
