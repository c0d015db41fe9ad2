"""This module turns views into observations, and action numbers back into actions.

Training and play both use it, so a policy sees the same observations in each.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy import frombuffer

from karty.catalogue import game_named
from karty.catalogue.definition import GameDefinition, encoding_of
from karty.compiled.lockstep.policies import ArrayPolicy
from karty.compiled.lockstep.tables import LockstepEncoding, Observation
from karty.core.errors import InputError, quoted, unknown_name_error, whole_number
from karty.core.match import SeatView

_LAYOUTS = ("basic", "full")
_INT8 = np.dtype(np.int8)


class Observer:
    """An `Observer` turns a game's views into observations, and action numbers into actions."""

    def __init__(self, game: GameDefinition, layout: str) -> None:
        """Set up the encoding of this game's views as observations of `layout`: basic or full."""
        if layout not in _LAYOUTS:
            raise unknown_name_error("observation", layout, _LAYOUTS)
        self.game, self.is_full = game, layout == "full"
        self.encoding = encoding = cast(LockstepEncoding, encoding_of(game))
        self.actions = encoding.actions
        self._encode = encoding.observe_fully if self.is_full else encoding.observe
        self._numbers = {action: number for number, action in enumerate(self.actions)}

    def observe(self, view: SeatView) -> Observation:
        """Return the view's `observation` and `action_mask` arrays in a dict."""
        mask, numbers = bytearray(len(self.actions)), self._numbers
        for action in view.legal_actions():
            mask[numbers[action]] = 1
        row = self._encode(view)
        return {"observation": frombuffer(row, _INT8), "action_mask": frombuffer(mask, _INT8)}

    def number(self, given: object) -> int:
        """Return an action's number as an `int`, or raise `InputError` if no action has it."""
        return whole_number("An action", given, 0, len(self.actions) - 1)

    def action(self, number: object) -> str:
        """Return the action with this number, or raise `InputError` if there is no such action."""
        return self.actions[self.number(number)]


class _ViewPolicy(ArrayPolicy):
    """A `_ViewPolicy` is a policy that can also be called with one view, as a player is."""

    def __init__(
        self, function: Callable[[Observation], Any], observer: Observer, is_batched: bool
    ) -> None:
        """Wrap a policy `function`, which takes a batch of observations if `is_batched`, or one."""
        super().__init__(function, observer.actions, is_batched, observer.is_full)
        self._observer = observer

    def __call__(self, view: SeatView) -> str:
        """Return the action that the policy chooses for this view."""
        observation = self._observer.observe(view)
        if not self.is_batched:
            return self._observer.action(self.function(observation))
        (number,) = self.answers({name: row[None] for name, row in observation.items()})
        return self._observer.action(number)


def as_player(
    game: str,
    policy: Callable[[Observation], Any],
    *,
    observation: str = "basic",
    batched: bool = False,
) -> Any:
    """Return a player that chooses its actions with `policy`.

    The policy is given the same observations as in the environments, and returns an action's
    number. A `batched` policy is given arrays with a row for each of many games, and returns an
    action for each row.

    The player can be seated in `karty.simulate`, or in the game's own `Game`.
    """
    if not callable(policy):
        raise InputError(f"A policy is a function of an observation, not {quoted(policy)}.")
    observer = Observer(game_named(game), observation)
    return observer.encoding.player(_ViewPolicy(policy, observer, batched))
