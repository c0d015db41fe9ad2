"""This module encodes twenty-one for learning agents: views as arrays, and actions by number."""

from collections.abc import Callable, Sequence

from karty.compiled.lockstep.tables import Tables
from karty.compiled.twentyone.methods import kernel_methods
from karty.compiled.twentyone.vector.layout import BEST, HAND, SEAT, SEEN, TOO_HIGH, TOTAL
from karty.core.cards import SUITS
from karty.core.match import Match
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.state import State
from karty.twentyone.stepwise import StepwiseStrategy
from karty.twentyone.view import STAND, TAKE, View, check_action


class TwentyOneEncoding:
    """This is twenty-one's `LockstepEncoding`. docs/learning.md describes its layouts."""

    actions = (STAND, TAKE)
    state_class = State

    def observe(self, view: View) -> bytearray:
        """Return the view's basic observation, as a row of small numbers."""
        row = bytearray(SEAT + view.seats)
        row[TOTAL + min(view.total, TOO_HIGH)] = 1
        row[BEST + view.best_so_far] = 1
        for card in view.hand:
            row[HAND + card.code // len(SUITS)] += 1
        for hand in view.earlier_hands:
            for card in hand:
                row[SEEN + card.code // len(SUITS)] += 1
        row[SEAT + (view.seat or 0)] = 1
        return row

    def observe_fully(self, view: View) -> bytearray:
        """Return the view's full observation, whose length is the same for any number of seats."""
        seat, leaders = view.seat or 0, view.earlier_totals.count(view.best_so_far)
        return self.observe(view)[:SEAT] + bytes([seat, view.seats - 1 - seat, leaders])

    def check(self, view: View, action: str) -> None:
        """Raise an error unless this is `take` or `stand`, which are both always legal."""
        check_action(action)

    def take(self, match: Match, action: str) -> None:
        """Apply an agent's action to the match."""
        match.apply(action)

    def tables(self, rules: Rules, players: Sequence[Player | None], count: int) -> Tables | None:
        """Return `count` compiled tables, or None if a player in `players` cannot be compiled."""
        seated = [Player() if each is None else each for each in players]
        if kernel_methods(seated).count(None) > players.count(None):
            return None
        from karty.compiled.twentyone.vector.tables import TwentyOneTables

        return TwentyOneTables(rules, seated, count)

    def player(self, choose: Callable[[View], str]) -> Player:
        """Return a player that calls `choose` with its view to get each action."""
        return Policy(choose)


class Policy(StepwiseStrategy):
    """A `Policy` lets a trained policy play as an ordinary player."""

    def __init__(self, choose: Callable[[View], str]) -> None:
        """Set up a player from `choose`, a function that maps a view to "take" or "stand"."""
        self.chooser = choose

    def choose(self, view: View) -> str:
        """Return the action that the wrapped function chooses for this view."""
        return self.chooser(view)
