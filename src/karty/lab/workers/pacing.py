"""Cutting a run's games into batches that each take about the same time."""

from collections.abc import Iterator
from dataclasses import dataclass

from karty.lab.workers.jobs import PlayedBatch

_BATCH_SECONDS = 0.1
"""For each table: long enough to make the cost of a batch small; short enough for Ctrl-C."""
_SHORTEST_BATCH = 0.1
"""Of the usual length, at the end of a run."""


@dataclass
class Speed:
    """How long the games so far have taken, at whichever table."""

    games: int = 0
    seconds: float = 0.0

    @property
    def seconds_a_game(self) -> float:
        return self.seconds / max(self.games, 1)


class Pace:
    """How many numbers make a batch, when each is played at so many `tables`."""

    def __init__(self, games: range, tables: int, speed: Speed) -> None:
        self.speed = speed
        self.left = games
        self.fewest = 1
        """Below so many games a batch would waste time, however long it takes."""
        self._tables = tables

    @property
    def to_go(self) -> float:
        """The seconds that the games left would take on one core."""
        return len(self.left) * self._tables * self.speed.seconds_a_game

    def note(self, batch: PlayedBatch) -> None:
        self.left = self.left[batch.games :]
        self.speed.games += batch.games * self._tables
        self.speed.seconds += batch.seconds

    def batches(self, jobs: int) -> Iterator[range]:
        """Cut the games into batches of about equal time. No result depends on the cuts."""

        def seconds_a_game(left: range) -> float:
            # Growing with care, as a few games say little; shrinking, so workers end together.
            usual = self.speed.seconds_a_game
            growing = _BATCH_SECONDS / max(1, 8 * self.speed.games // self._tables)
            shrinking = _BATCH_SECONDS / max(1, len(left) // (2 * jobs - 1))
            seconds = max(usual, growing, min(shrinking, usual / _SHORTEST_BATCH))
            return min(seconds, _BATCH_SECONDS / self.fewest) if self.fewest > 1 else seconds

        left = self.left
        while left:
            size = max(1, int(_BATCH_SECONDS / seconds_a_game(left)))
            yield left[:size]
            left = left[size:]
