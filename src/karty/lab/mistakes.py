"""A review finds the moves of a recorded game that gave away the most chance to win."""

from collections.abc import Container
from heapq import nlargest
from typing import NamedTuple

from karty.catalogue.definition import judge_of
from karty.core.match import Estimate
from karty.lab.decisions import Decision, StepProgress, decisions_in
from karty.lab.records import Record

_SMALLEST_COST = 0.01
"""The loss in the chance to win that an action must exceed to count as a mistake."""
_STANDARD_ERRORS = 2
"""The number of standard errors by which a cost must exceed 0 to count as a mistake."""


class Mistake(NamedTuple):
    """A `Mistake` is an action that the judge finds clearly worse than another."""

    step: int
    """The action's index in `Record.actions()`; item `step` of `Record.steps()` comes before it."""
    seat: int
    played: Estimate
    better: Estimate
    cost: float
    """The chance to win that was given away."""


def costliest_mistakes(
    record: Record,
    seats: Container[int] | None = None,
    most: int = 5,
    since: int = 0,
    progress: StepProgress | None = None,
) -> list[Mistake]:
    """Return up to `most` mistakes of these seats, or of all, the costliest first.

    Each move is compared with the hint that its seat would have got.
    Actions before step `since` are skipped, which bounds the search.
    """
    decisions = decisions_in(record, seats, progress)
    mistakes = (_mistake_in(each) for each in decisions if each.step >= since and each.had_choice)
    return nlargest(most, filter(None, mistakes), key=lambda mistake: mistake.cost)


def _mistake_in(decision: Decision) -> Mistake | None:
    """Return the decision as a mistake, or None if the judge's own error could explain its cost."""
    estimates = judge_of(decision.record.game).hint(decision.view()).estimates
    comparison = decision.compare_with(estimates, estimates[0].action)
    if comparison.cost <= max(_STANDARD_ERRORS * comparison.error, _SMALLEST_COST):
        return None
    # The rest of the player's move is judged at its own steps.
    played = comparison.played._replace(move=(decision.action,))
    return Mistake(decision.step, decision.seat, played, comparison.better, comparison.cost)
