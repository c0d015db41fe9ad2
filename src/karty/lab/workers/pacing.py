"""This module cuts a run's games into batches that each take about the same time."""

from collections.abc import Iterator
from dataclasses import dataclass

from karty.lab.workers.blocks import whole_blocks
from karty.lab.workers.jobs import PlayedBatch

_BATCH_SECONDS = 0.1
"""The target duration of a batch at each table.

It is long enough to make a batch's overhead small, and short enough for Ctrl-C to act quickly.
"""
_SHORTEST_BATCH_SHARE = 0.1
"""The share of the usual duration to which batches shrink at the end of a run."""


@dataclass
class Speed:
    """A `Speed` counts the games played so far at all tables, and the time that they took."""

    games: int = 0
    seconds: float = 0.0

    @property
    def seconds_per_game(self) -> float:
        return self.seconds / max(self.games, 1)


class Pace:
    """A `Pace` chooses the size of each batch. Each game number is played at `tables` tables."""

    def __init__(self, games: range, tables: int, speed: Speed) -> None:
        """Prepare to cut `games` into batches. Each game number is played at `tables` tables.

        `speed` holds the timings so far, and is updated as batches are counted.
        """
        self.speed = speed
        self.left = games
        self.fewest = 1
        """The smallest efficient batch size, which applies however long such a batch takes."""
        self._tables = tables

    @property
    def seconds_left(self) -> float:
        """Estimate the time that the remaining games would take on one core."""
        return len(self.left) * self._tables * self.speed.seconds_per_game

    def count_batch(self, batch: PlayedBatch) -> None:
        """Remove a played batch from the remaining games, and update the measured speed."""
        self.left = self.left[batch.games :]
        self.speed.games += batch.games * self._tables
        self.speed.seconds += batch.seconds

    def batches(self, jobs: int, block_size: int = 1) -> Iterator[range]:
        """Yield the remaining games in batches of about equal time, for `jobs` workers.

        Each batch but the last ends where a block of `block_size` games ends.
        """

        def seconds_per_game(left: range) -> float:
            """Return the time per game to assume. A higher figure makes the next batch smaller."""
            # Batches grow gradually at first, because a few games give a poor estimate of speed.
            # They shrink near the end, so that the workers finish together.
            usual = self.speed.seconds_per_game
            growing = _BATCH_SECONDS / max(1, 8 * self.speed.games // self._tables)
            shrinking = _BATCH_SECONDS / max(1, len(left) // (2 * jobs - 1))
            seconds = max(usual, growing, min(shrinking, usual / _SHORTEST_BATCH_SHARE))
            return min(seconds, _BATCH_SECONDS / self.fewest) if self.fewest > 1 else seconds

        left = self.left
        while left:
            size = max(1, int(_BATCH_SECONDS / seconds_per_game(left)))
            size = whole_blocks(left.start + size, block_size) - left.start
            yield left[:size]
            left = left[size:]
