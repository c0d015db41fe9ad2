"""This module chooses between the Python engine and the compiled engine for a run.

Both play the same games, so a run may begin on one and end on the other. With "auto" it begins on
the Python engine, whose first games show how long the games are. It moves to the kernel as soon as
the games that are left would repay starting that.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from karty.compiled.cache import is_warm
from karty.core.errors import InputError, unknown_name_error
from karty.lab.simulate.lineup import Lineup, LoadedLineup
from karty.lab.workers.jobs import LoadedJob, PlayedBatch
from karty.lab.workers.running import WORTH_A_POOL_SECONDS, Workers
from karty.lab.workers.watchdog import StallWarning

_NUMBA_SECONDS = 0.7
"""The time that it takes to load Numba."""
_CACHED_KERNEL_SECONDS = 0.1
"""The time that it takes to load a kernel from the cache, and to make its tables."""
_FIRST_TRIAL = 8
"""The number of games that are played on the Python engine before their length is judged."""
_TRIAL_GROWTH = 3
"""How many times as many games as so far are played before the choice is made again."""


class CountedBatch(PlayedBatch, Protocol):
    """A `CountedBatch` is a played batch that also tells how much work its games were."""

    @property
    def decisions(self) -> int:
        """Return the number of decisions in the batch's games, at all tables."""


BatchT = TypeVar("BatchT", bound=CountedBatch)


class EngineChoice:
    """An `EngineChoice` loads the tables of one run, and keeps them all on the quicker engine."""

    def __init__(self, engine: str) -> None:
        """Start from the user's choice: "auto", "python" or "compiled"."""
        self._engine = one_of("engine", engine, "auto", "python", "compiled")
        self._tables: list[LoadedLineup] = []
        self._games = self._decisions = 0

    @property
    def name(self) -> str:
        """Return "compiled" if the kernel plays the run, or has taken it over, or else "python"."""
        return "compiled" if self._engine == "compiled" else "python"

    def load(self, lineups: Sequence[Lineup]) -> list[LoadedLineup]:
        """Create the strategies of the run's next tables, and return the tables ready to play.

        Raise `InputError` if the user asked for the compiled engine, and it cannot play them.
        """
        with StallWarning():
            self._tables = [lineup.load() for lineup in lineups]
        refusal = next(filter(None, map(_refusal, self._tables)), None)
        if refusal and self._engine == "compiled":
            raise InputError(f"The compiled engine cannot play this table: {refusal}.")
        if refusal:
            self._engine = "python"
        elif self._engine == "compiled":
            self._use_kernel()
        return self._tables

    def play(
        self,
        workers: Workers,
        loaded: LoadedJob[BatchT],
        numbers: range,
        games_left: Callable[[], int],
        *,
        is_open_ended: bool = False,
    ) -> Iterator[BatchT]:
        """Play the games with these numbers, as `Workers.play` does, and yield the batches.

        `games_left` forecasts how many games the whole run has still to play, at all its tables.
        """
        while numbers and self._engine == "auto":
            if self._is_kernel_quicker(games_left(), workers.jobs):
                self._use_kernel()
                break
            size = max(1, (_TRIAL_GROWTH * self._games or _FIRST_TRIAL) // loaded.job.tables)
            trial, numbers = numbers[:size], numbers[size:]
            for batch in workers.play(loaded, trial, is_open_ended=True):
                self._games += batch.games * loaded.job.tables
                self._decisions += batch.decisions
                yield batch
        if numbers:
            yield from workers.play(loaded, numbers, is_open_ended=is_open_ended)

    def _use_kernel(self) -> None:
        """Have the kernel play all the run's further games."""
        self._engine = "compiled"
        for table in self._tables:
            table.move_to_kernel()

    def _is_kernel_quicker(self, games: int, jobs: int) -> bool:
        """Return whether the kernel would save more time in this many games than it takes to start.

        The estimate counts decisions and not seconds, so a busy machine makes the same choice.
        """
        costs = [table.costs() for table in self._tables]
        decisions = self._decisions / self._games if self._games else 1
        saved = games * sum(each.saving(decisions) for each in costs) / len(costs)
        saved = min(saved, WORTH_A_POOL_SECONDS + saved / jobs)  # Python can use all the cores.
        kernels = {each.compiling for each in costs}
        start = sum(seconds for module, seconds in kernels if not is_warm(module))
        has_numba = "numba" in sys.modules or any(each.needs_numba for each in costs)
        return saved > start + _CACHED_KERNEL_SECONDS + _NUMBA_SECONDS * (not has_numba)


def one_of(what: str, given: str, *choices: str) -> str:
    """Return `given` in lower case, or raise an error if it is not one of the choices."""
    if str(given).lower() not in choices:
        raise unknown_name_error(what, given, choices)
    return str(given).lower()


def _refusal(table: LoadedLineup) -> str | None:
    """Return the reason why the kernel cannot play this table, or None if it can."""
    lineup = table.job
    if lineup.game.compiler is None:
        return f"there is no compiled engine for {lineup.game.name}"
    if lineup.narrated:
        return "only the Python engine can print the moves as they are made"
    return lineup.game.compiler.refusal(lineup.rules, table.strategies)
