"""From views to arrays, and from numbers back to actions: the same in training and in play."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from karty.catalogue import game_named
from karty.core.errors import InputError, quoted, whole_number
from karty.core.match import Encoding, SeatView

Observation = dict[str, NDArray[np.int8]]
_INT8 = np.dtype(np.int8)


class Observer:
    def __init__(self, encoding: Encoding) -> None:
        self.actions = encoding.actions
        self._encoding = encoding
        self._numbers = {action: number for number, action in enumerate(self.actions)}

    def observe(self, view: SeatView) -> Observation:
        mask, numbers = bytearray(len(self.actions)), self._numbers
        for action in view.legal_actions():
            mask[numbers[action]] = 1
        return {
            "observation": np.frombuffer(self._encoding.observe(view), _INT8),
            "action_mask": np.frombuffer(mask, _INT8),
        }

    def action(self, number: object) -> str:
        return self.actions[whole_number("An action", number, 0, len(self.actions) - 1)]


def as_player(game: str, policy: Callable[[Observation], Any]) -> Any:
    """A strategy that asks `policy` for an action's number, showing it what the environment does.

    It can be seated in `karty.simulate`, or in the game's own `Game`.
    """
    if not callable(policy):
        raise InputError(f"A policy is a function of an observation, not {quoted(policy)}.")
    encoding = game_named(game).encoding
    observer = Observer(encoding)
    return encoding.player(lambda view: observer.action(policy(observer.observe(view))))
