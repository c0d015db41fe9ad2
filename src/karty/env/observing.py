"""From views to arrays, and from numbers back to actions: the same in training and in play."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy import frombuffer

from karty.catalogue import game_named
from karty.catalogue.definition import GameDefinition, encoding_of
from karty.compiled.lockstep.policies import ArrayPolicy
from karty.compiled.lockstep.tables import LockstepEncoding, Observation
from karty.core.errors import InputError, quoted, unknown, whole_number
from karty.core.match import SeatView

_LAYOUTS = ("basic", "full")
_WHOLE_NUMBERS = (int, np.int64)
_INT8 = np.dtype(np.int8)


class Observer:
    def __init__(self, game: GameDefinition, layout: str) -> None:
        if layout not in _LAYOUTS:
            raise unknown("observation", layout, _LAYOUTS)
        self.game, self.is_full = game, layout == "full"
        self.encoding = encoding = cast(LockstepEncoding, encoding_of(game))
        self.actions = encoding.actions
        self._row = encoding.observe_fully if self.is_full else encoding.observe
        self._by_number: dict[object, str] = dict(enumerate(self.actions))
        self._numbers = {action: number for number, action in enumerate(self.actions)}

    def observe(self, view: SeatView, legal: Sequence[str] | None = None) -> Observation:
        """A caller that has the view's `legal` actions at hand saves their working out."""
        mask, numbers = bytearray(len(self.actions)), self._numbers
        for action in view.legal_actions() if legal is None else legal:
            mask[numbers[action]] = 1
        row = self._row(view)
        return {"observation": frombuffer(row, _INT8), "action_mask": frombuffer(mask, _INT8)}

    def action(self, number: object) -> str:
        if type(number) in _WHOLE_NUMBERS and (action := self._by_number.get(number)):
            return action
        return self.actions[whole_number("An action", number, 0, len(self.actions) - 1)]


class _Chooser(ArrayPolicy):
    """A policy that can also be asked about one view, as an ordinary player is."""

    def __init__(
        self, function: Callable[[Observation], Any], observer: Observer, is_batched: bool
    ) -> None:
        super().__init__(function, observer.actions, is_batched, observer.is_full)
        self._observer = observer

    def __call__(self, view: SeatView) -> str:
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
    """A strategy that asks `policy` for an action's number, showing it what the environment does.

    It can be seated in `karty.simulate`, or in the game's own `Game`. A `batched` policy is given
    arrays with a row for each of many games, and returns an action for each row.
    """
    if not callable(policy):
        raise InputError(f"A policy is a function of an observation, not {quoted(policy)}.")
    observer = Observer(game_named(game), observation)
    return observer.encoding.player(_Chooser(policy, observer, batched))
