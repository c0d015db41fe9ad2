"""The decisions of a recorded game are extracted here, for reviews and the coach to judge."""

from collections.abc import Callable, Container, Iterator, Sequence
from math import hypot
from typing import NamedTuple

from karty.core.match import Estimate, Match, SeatView
from karty.core.streams import GameStreams
from karty.lab.records import Record

StepProgress = Callable[[int, int], object]
"""A function that is called with the number of steps looked at, and the number in the game."""


class ActionComparison(NamedTuple):
    """An `ActionComparison` pairs the judge's estimates of the action played and a better one."""

    played: Estimate
    better: Estimate

    @property
    def cost(self) -> float:
        """Return the chance to win that was given away."""
        return self.better.chance - self.played.chance

    @property
    def error(self) -> float:
        """Return the standard error of the cost."""
        return hypot(self.played.error, self.better.error)


class Decision(NamedTuple):
    """A `Decision` is one action that a seat took on its turn in a recorded game."""

    record: Record
    step: int
    """The action's index in `Record.actions()`."""
    seat: int
    action: str
    match: Match
    """The game just before the action. The replay goes on to change it, so copy it to keep it."""

    @property
    def had_choice(self) -> bool:
        """Return whether any other action was legal."""
        return len(self.match.legal_actions()) > 1

    def view(self) -> SeatView:
        """Return the seat's view, with a random stream that is the same on every call."""
        streams = GameStreams(self.record.seed or 0, self.record.number)
        return self.match.view(self.seat, streams.decision(self.seat, self.step))

    def compare_with(self, estimates: Sequence[Estimate], better: str) -> ActionComparison:
        """Compare the action that was played with the `better` one, by these estimates."""
        by_action = {each.action: each for each in estimates}
        return ActionComparison(by_action[self.action], by_action[better])


def decisions_in(
    record: Record, seats: Container[int] | None, progress: StepProgress | None = None
) -> Iterator[Decision]:
    """Yield the decisions of these seats, or of all, in order.

    Calls such as "makao" are left out, and so are the moves made for a seat after its fault.
    """
    actions = record.actions()
    failed_at = {fault.seat: fault.step for fault in record.faults}
    for step, ((seat, action), match) in enumerate(zip(actions, record.steps(), strict=False)):
        if progress:
            progress(step, len(actions))
        is_wanted = (seats is None or seat in seats) and step < failed_at.get(seat, len(actions))
        if is_wanted and action in match.legal_actions():
            yield Decision(record, step, seat, action, match)
