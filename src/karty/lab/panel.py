"""A panel plays the same deals at several tables, so that luck cancels out between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from karty.core.streams import MAX_GAME_NUMBER
from karty.lab.simulate.engines import EngineChoice
from karty.lab.simulate.lineup import Lineup, LoadedLineup
from karty.lab.workers.blocks import Blocks
from karty.lab.workers.running import Workers

Scores = NDArray[np.int8]
"""An array indexed by deal, table and player, which holds 1 for a win or a point."""


class PanelBatch(NamedTuple):
    """A `PanelBatch` holds the scores of a batch of deals, and the time that they took."""

    scores: Scores
    decisions: int
    seconds: float

    @property
    def games(self) -> int:
        """Return the number of deals in this batch. Each was played once at every table."""
        return len(self.scores)


@dataclass(frozen=True)
class Panel:
    """A `Panel` is a job for a worker: tables of equal size that all play the same deals."""

    lineups: tuple[Lineup, ...]

    is_interactive = False

    @property
    def needs_numba(self) -> bool:
        """Return whether the tables play on the compiled engine, so a worker must load Numba."""
        return self.lineups[0].compiled

    @property
    def tables(self) -> int:
        """Return the number of tables, which is how many times each deal is played."""
        return len(self.lineups)

    def load(self) -> "LoadedPanel":
        """Create the strategies of every table, and return the tables ready to play."""
        return LoadedPanel([lineup.load() for lineup in self.lineups])


class LoadedPanel:
    """A `LoadedPanel` plays the same deals at several tables, whose strategies it holds."""

    def __init__(self, tables: Sequence[LoadedLineup]) -> None:
        """Combine loaded tables of players into one job that plays each deal at all of them."""
        self._tables = tables

    @property
    def job(self) -> Panel:
        """Return the tables as data that can be sent to a worker."""
        return Panel(tuple(table.job for table in self._tables))

    @property
    def is_all_compiled(self) -> bool:
        """Return whether the games run no Python code, so threads can play them in parallel."""
        return all(table.is_all_compiled for table in self._tables)

    @property
    def fewest_games(self) -> int:
        """Return the smallest batch size at which every table plays efficiently."""
        return max(table.fewest_games for table in self._tables)

    @property
    def blocks(self) -> Sequence[Blocks]:
        """Return the blocks of each table."""
        return [blocks for table in self._tables for blocks in table.blocks]

    def play(self, games: range, is_cancelled: Callable[[], bool] = lambda: False) -> PanelBatch:
        """Play these deals at every table. If a strategy fails, its error is raised."""
        started, decisions = perf_counter(), 0
        scores = np.zeros((len(games), len(self._tables), len(self._tables[0].strategies)), np.int8)
        for place, table in enumerate(self._tables):
            batch = table.play(games, is_cancelled)
            if batch.fault is not None:
                raise batch.fault
            assert batch.rows is not None
            scores[:, place] = batch.rows.scores
            decisions += batch.decisions
        return PanelBatch(scores, decisions, perf_counter() - started)


class PanelRun:
    """A `PanelRun` plays deals at the tables of a panel, on the engine that a run has chosen."""

    def __init__(self, lineups: Sequence[Lineup], engine: EngineChoice) -> None:
        """Load the lineups as tables that will all play the same deals."""
        self._engine = engine
        with_rows = [replace(lineup, rows_until=MAX_GAME_NUMBER) for lineup in lineups]
        self._panel = LoadedPanel(engine.load(with_rows))
        self.block_size = max(blocks.size for blocks in self._panel.blocks)

    def scores(
        self, workers: Workers, deals: range, games_left: Callable[[], int]
    ) -> Iterator[Scores]:
        """Play the deals on the workers, and yield the scores of each batch in order.

        `games_left` forecasts how many games the whole run has still to play.
        """
        batches = self._engine.play(workers, self._panel, deals, games_left, is_open_ended=True)
        return (batch.scores for batch in batches)
