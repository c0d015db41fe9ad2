"""A policy maps observations to actions. This module calls policies for many tables at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from karty.compiled.lockstep.tables import Numbers, Observation, Tables
from karty.core.errors import AnswerError, InputError, QuitError, quoted
from karty.core.referee import STRATEGY_FAULTS

POLICY_HOOK_NAME = "the policy"
"""The name by which a fault's report refers to a policy that failed."""


@dataclass(frozen=True)
class ArrayPolicy:
    """An `ArrayPolicy` wraps a user's function that maps observation arrays to action numbers."""

    function: Callable[[Observation], Any]
    actions: Sequence[str]
    """The text of each action, indexed by the action's number."""
    is_batched: bool
    """Whether the function takes a whole batch of observations, rather than one at a time."""
    is_full: bool
    """Whether the function is given the full observation, rather than the basic one."""

    def answers(self, observations: Observation) -> Numbers:
        """Return the policy's action number for each observation, without checking legality."""
        count = len(observations["action_mask"])
        if self.is_batched:
            given = self.function(observations)
        else:
            given = [self.function(row_of(observations, row)) for row in range(count)]
        try:
            return action_numbers(given, count)
        except InputError as error:
            raise AnswerError(POLICY_HOOK_NAME, f"gave no actions. {error}") from None


class PolicyError(Exception):
    """A `PolicyError` reports that a player's policy failed at a table.

    Its `__cause__` is the exception that the policy raised, or the one that refused its answer.
    """

    def __init__(self, player: int, table: int) -> None:
        """Note the index of the player whose policy failed, and of the table where it did."""
        super().__init__(player, table)
        self.player, self.table = player, table


def policy_of(strategy: object) -> ArrayPolicy | None:
    """Return the policy inside a strategy made by `karty.env.as_player`, or None for any other."""
    chooser = getattr(strategy, "chooser", None)
    return chooser if isinstance(chooser, ArrayPolicy) else None


def ask_policies(tables: Tables, policies: Mapping[int, ArrayPolicy]) -> bool:
    """Let each policy act once at every table where its player is on turn.

    Return False if no policy was on turn anywhere. Raise `PolicyError` if a policy fails or chooses
    an illegal action.
    """
    has_asked = False
    for player, policy in policies.items():
        waiting = np.flatnonzero(tables.asked == player)
        if not len(waiting):
            continue
        observations = tables.observe(waiting, tables.seats[waiting], policy.is_full)
        masks = observations["action_mask"].copy()  # The policy may modify its input.
        try:
            actions = policy.answers(observations)
        except QuitError:
            raise
        except STRATEGY_FAULTS as fault:
            raise PolicyError(player, int(waiting[0])) from fault
        for row in np.flatnonzero(are_illegal(actions, masks))[:1]:
            reason = why_illegal(actions[row], masks[row], policy.actions)
            raise PolicyError(player, int(waiting[row])) from AnswerError(
                POLICY_HOOK_NAME, f"chose {reason}"
            )
        tables.act(waiting, actions)
        has_asked = True
    return has_asked


def row_of(observations: Observation, row: int) -> Observation:
    """Return the single observation at index `row` of a batch of observations."""
    return {name: rows[row] for name, rows in observations.items()}


def action_numbers(given: object, count: int) -> Numbers:
    """Convert a policy's answer to an array of `count` integers, or raise `InputError`."""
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
    """Return, for each action number, whether it is out of range or forbidden by its own mask."""
    count, width = masks.shape
    allowed = masks.take(np.arange(0, count * width, width) + actions, mode="clip")
    refused: Numbers = (actions < 0) | (actions >= width) | (allowed == 0)
    return refused


def why_illegal(action: int, mask: Numbers, texts: Sequence[str]) -> str:
    """Return the end of an error message that names an illegal action and the legal ones.

    An example is "action 3 (2S), which is not legal. The action mask allows: 123 (pass)."
    """
    text = f" ({texts[action]})" if 0 <= action < len(texts) else ""
    legal = ", ".join(f"{number} ({texts[number]})" for number in np.flatnonzero(mask).tolist())
    return f"action {action}{text}, which is not legal. The action mask allows: {legal}."
