"""This module lets a player of twenty-one be written as a choice among the legal actions."""

from typing import Any

from karty.core.hooks import check_choose_decides, missing_hook, wrong_answer
from karty.twentyone.player import Player
from karty.twentyone.view import STAND, TAKE, View


class StepwiseStrategy(Player):
    """A `StepwiseStrategy` has one method, `choose`, as its namesake in Makao has.

    >>> from karty.twentyone import State
    >>> class Timid(StepwiseStrategy):
    ...     def choose(self, view):
    ...         return "stand" if view.hand else "take"
    >>> Timid().wants_card(State.from_position(["2H"]).view(0))
    False
    """

    def __init_subclass__(cls, **options: Any) -> None:
        """Refuse a class whose `choose` would be passed over for its `wants_card`."""
        check_choose_decides(cls, StepwiseStrategy, ("wants_card", "chce_karte"))
        super().__init_subclass__(**options)

    def choose(self, view: View) -> str:
        """Return the action to take, which must be one of `view.legal_actions()`."""
        raise missing_hook(self, "choose")

    def wants_card(self, view: View) -> bool:
        """Return whether `choose` takes a card."""
        action = self.choose(view)
        if action not in (TAKE, STAND):
            raise wrong_answer("choose", action, '"take" or "stand"')
        return action == TAKE
