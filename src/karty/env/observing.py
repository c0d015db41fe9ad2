"""From views to arrays, and from numbers back to actions: the same in training and in play."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy import frombuffer
from numpy.typing import NDArray

from karty.catalogue import game_named
from karty.core.definition import encoding_of
from karty.core.errors import InputError, quoted, whole_number
from karty.core.match import Encoding, SeatView

Observation = dict[str, NDArray[np.int8]]
_WHOLE_NUMBERS = (int, np.int64)
_INT8 = np.dtype(np.int8)


class Observer:
    def __init__(self, encoding: Encoding) -> None:
        self.actions = encoding.actions
        self._encoding = encoding
        self._by_number: dict[object, str] = dict(enumerate(self.actions))
        self._numbers = {action: number for number, action in enumerate(self.actions)}

    def observe(self, view: SeatView, legal: Sequence[str] | None = None) -> Observation:
        """A caller that has the view's `legal` actions at hand saves their working out."""
        mask, numbers = bytearray(len(self.actions)), self._numbers
        for action in view.legal_actions() if legal is None else legal:
            mask[numbers[action]] = 1
        row = self._encoding.observe(view)
        return {"observation": frombuffer(row, _INT8), "action_mask": frombuffer(mask, _INT8)}

    def action(self, number: object) -> str:
        if type(number) in _WHOLE_NUMBERS and (action := self._by_number.get(number)):
            return action
        return self.actions[whole_number("An action", number, 0, len(self.actions) - 1)]


def as_player(game: str, policy: Callable[[Observation], Any]) -> Any:
    """A strategy that asks `policy` for an action's number, showing it what the environment does.

    It can be seated in `karty.simulate`, or in the game's own `Game`.
    """
    if not callable(policy):
        raise InputError(f"A policy is a function of an observation, not {quoted(policy)}.")
    encoding = encoding_of(game_named(game))
    observer = Observer(encoding)
    return encoding.player(lambda view: observer.action(policy(observer.observe(view))))
