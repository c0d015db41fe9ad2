"""The moves of a recorded game that gave away the most, judged by what their seat could know."""

from collections.abc import Callable, Container, Iterator
from heapq import nlargest
from math import hypot
from typing import NamedTuple

from karty.catalogue.definition import judge_of
from karty.core.match import Estimate
from karty.core.streams import GameStreams
from karty.lab.records import Record

Progress = Callable[[int, int], object]
"""Told how many actions have been looked at, and how many there are."""

_SMALLEST_COST = 0.01
_STANDARD_ERRORS = 2


class Mistake(NamedTuple):
    step: int
    """The action's place in `Record.actions()`; item `step` of `Record.steps()` comes before it."""
    seat: int
    played: Estimate
    better: Estimate

    @property
    def cost(self) -> float:
        """The chance that was given away."""
        return self.better.chance - self.played.chance


def costliest_mistakes(
    record: Record,
    seats: Container[int] | None = None,
    most: int = 5,
    since: int = 0,
    progress: Progress | None = None,
) -> list[Mistake]:
    """Up to `most` mistakes of these `seats`, or of all, the costliest first.

    A loss that the analysis's own error could explain is no mistake. A record always gives the
    same answer. Actions before step `since` are passed over, which bounds the search.
    """
    mistakes = _mistakes(record, seats, since, progress)
    return nlargest(most, mistakes, key=lambda mistake: mistake.cost)


def _mistakes(
    record: Record, seats: Container[int] | None, since: int, progress: Progress | None
) -> Iterator[Mistake]:
    streams, actions = GameStreams(record.seed or 0, record.number), record.actions()
    failed_at = {fault.seat: fault.step for fault in record.faults}
    for step, ((seat, action), match) in enumerate(zip(actions, record.steps(), strict=False)):
        if progress:
            progress(step, len(actions))
        is_own_move = step < failed_at.get(seat, len(actions))
        is_judged = is_own_move and step >= since and (seats is None or seat in seats)
        choices = match.legal_actions()
        if not is_judged or len(choices) < 2 or action not in choices:
            continue
        estimates = judge_of(record.game).analyse(match.view(seat, streams.decision(seat, step)))
        played = next(each for each in estimates if each.action == action)
        if played.move != (action,):  # How the player went on is judged at its own step.
            played = played._replace(move=(action,))
        mistake = Mistake(step, seat, played, estimates[0])
        noise = _STANDARD_ERRORS * hypot(played.error, mistake.better.error)
        if mistake.cost > max(noise, _SMALLEST_COST):
            yield mistake
