"""Functions from observations to actions, and how they are asked at many tables at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from karty.compiled.lockstep.tables import Numbers, Observation, Tables
from karty.core.errors import AnswerError, InputError, QuitError, quoted
from karty.core.referee import STRATEGY_FAULTS

HOOK = "the policy"
"""What a report calls the code that failed."""


@dataclass(frozen=True)
class ArrayPolicy:
    function: Callable[[Observation], Any]
    actions: Sequence[str]
    is_batched: bool
    is_full: bool
    """Whether it is shown the full observation."""

    def answers(self, observations: Observation) -> Numbers:
        """An action's number for each row, which may yet be illegal."""
        count = len(observations["action_mask"])
        if self.is_batched:
            given = self.function(observations)
        else:
            given = [self.function(row_of(observations, row)) for row in range(count)]
        try:
            return action_numbers(given, count)
        except InputError as error:
            raise AnswerError(HOOK, f"gave no actions. {error}") from None


class PolicyError(Exception):
    """A player's policy failed at a table. The cause is what it raised, or the refusal."""

    def __init__(self, player: int, table: int) -> None:
        super().__init__(player, table)
        self.player, self.table = player, table


def policy_of(strategy: object) -> ArrayPolicy | None:
    """The policy within a strategy that `karty.env.as_player` has made."""
    chooser = getattr(strategy, "chooser", None)
    return chooser if isinstance(chooser, ArrayPolicy) else None


def ask_policies(tables: Tables, policies: Mapping[int, ArrayPolicy]) -> bool:
    """Let each player's policy act once wherever it is on turn; False if none is."""
    has_asked = False
    for player, policy in policies.items():
        waiting = np.flatnonzero(tables.asked == player)
        if not len(waiting):
            continue
        observations = tables.observe(waiting, tables.seats[waiting], policy.is_full)
        masks = observations["action_mask"].copy()  # The policy may write on what it is given.
        try:
            actions = policy.answers(observations)
        except QuitError:
            raise
        except STRATEGY_FAULTS as fault:
            raise PolicyError(player, int(waiting[0])) from fault
        for row in np.flatnonzero(are_illegal(actions, masks))[:1]:
            reason = why_illegal(actions[row], masks[row], policy.actions)
            raise PolicyError(player, int(waiting[row])) from AnswerError(HOOK, f"chose {reason}")
        tables.act(waiting, actions)
        has_asked = True
    return has_asked


def row_of(observations: Observation, row: int) -> Observation:
    return {name: rows[row] for name, rows in observations.items()}


def action_numbers(given: object, count: int) -> Numbers:
    try:
        actions = np.asarray(given)
    except (TypeError, ValueError):
        found = quoted(given)
    else:
        if actions.shape == (count,) and actions.dtype.kind in "iu":
            return actions.astype(np.int64)
        found = f"{actions.dtype} of shape {actions.shape}" if actions.ndim else quoted(given)
    raise InputError(
        f"The actions must be whole numbers in an array of shape ({count},), not {found}."
    )


def are_illegal(actions: Numbers, masks: Numbers) -> Numbers:
    count, width = masks.shape
    allowed = masks.take(np.arange(0, count * width, width) + actions, mode="clip")
    refused: Numbers = (actions < 0) | (actions >= width) | (allowed == 0)
    return refused


def why_illegal(action: int, mask: Numbers, texts: Sequence[str]) -> str:
    """Such as: action 3 (2S), which is not legal. The action mask allows: 123 (pass)."""
    text = f" ({texts[action]})" if 0 <= action < len(texts) else ""
    legal = ", ".join(f"{number} ({texts[number]})" for number in np.flatnonzero(mask).tolist())
    return f"action {action}{text}, which is not legal. The action mask allows: {legal}."
