"""How a player in a seat decides, for many positions at once."""

from functools import partial

import numpy as np

from karty.twentyone.method import Method, method_of
from karty.twentyone.planning.hands import Booleans, Floats, Integers, hands_under
from karty.twentyone.planning.optimal import plan_for
from karty.twentyone.planning.plan import Plan
from karty.twentyone.planning.turn import Willingness, walk
from karty.twentyone.player import Player
from karty.twentyone.rules import TWENTY_ONE, Rules
from karty.twentyone.solver.answers import answers_of


class SolverSeat:
    def __init__(self, player: Player, rules: Rules, number: int, seats: int) -> None:
        self.number = number
        self.hands = hands_under(rules)
        self._open_cards = rules.open_cards
        self._method = method_of(player)
        if self._method == Method.OPTIMAL:
            self._plan = plan_for(rules, seats)
        else:
            answers = answers_of(player, rules, seats)[number]
            by_total, row_of_best = np.unique(answers, axis=0, return_inverse=True)
            # The player is not asked at `BUST`, so any answer will do there.
            self._plan = Plan.blank(by_total.take(self.hands.totals, axis=1, mode="clip"), seats)
            self._plan.rows[number] = row_of_best.reshape(-1, 1)

    def rows(self, best: Integers, leaders: Integers, last_hand: Integers) -> Integers:
        """What the earlier seats' results mean to this one: with equal rows it plays alike."""
        return self._plan.row(self.number, best, leaders, last_hand)

    def willingness(self, decks: Floats, rows: Integers) -> Willingness:
        unseen = decks if self._open_cards else self.hands.full_deck
        if self._method == Method.COUNTING:
            return partial(self._mean_card_fits, unseen)
        if self._method == Method.CAUTIOUS:
            return partial(self._every_card_fits, unseen)
        one_for_all = (rows == rows[0]).all()
        takes = self._plan.takes[rows[:1] if one_for_all else rows].T
        if self._method == Method.COIN:
            return lambda held: takes[held] / 2
        return takes.__getitem__

    def hands_in_reach(self) -> int:
        """About how many different hands the player may come to hold."""
        deck, rows = self.hands.full_deck, np.unique(self._plan.rows[self.number])
        return sum(len(step.hands) for step in walk(self.hands, deck, self.willingness(deck, rows)))

    def _mean_card_fits(self, unseen: Floats, held: Integers) -> Booleans:
        room = TWENTY_ONE - self.hands.totals[held, None]
        return self._summed(self.hands.pips - room, unseen, held) <= 0

    def _every_card_fits(self, unseen: Floats, held: Integers) -> Booleans:
        too_high = self.hands.after[held] == self.hands.bust
        return self._summed(too_high, unseen, held) <= 0

    def _summed(self, values: Integers | Booleans, unseen: Floats, held: Integers) -> Floats:
        """For each hand, the sum of its `values` by kind over the cards unseen once it is held."""
        in_hand = (values * self.hands.counts[held]).sum(axis=1, keepdims=True)
        sums: Floats = np.einsum("hk,ks->hs", values.astype(np.float64), unseen) - in_hand
        return sums
