"""Where a run's games are played, and how they are cut into batches."""

import pickle
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from time import perf_counter

from karty.core.errors import InputError
from karty.lab.simulation.lineup import Batch, Lineup
from karty.lab.workers.pool import in_order, job_count, process_pool

_BATCH_SECONDS = 0.1
"""Long enough to make the cost of sending a batch small; short enough for Ctrl-C."""
_TRIAL_SECONDS = 0.2
_WORTH_A_POOL_SECONDS = 1.5


class Workers(ExitStack):
    """Plays games on all cores: threads for the kernel, processes for Python strategies."""

    def __init__(self, jobs: int | None) -> None:
        super().__init__()
        self.seconds = 0.0
        """The time spent playing so far, without starting workers or compiling."""
        self._asked = jobs
        self._jobs = job_count(jobs)
        self._executor: Executor | None = None

    def use(self, executor: Executor, jobs: int) -> None:
        """Play every game on this executor, which runs so many batches at once."""
        self._executor, self._jobs = executor, jobs

    def play(self, lineup: Lineup, games: range) -> Iterator[Batch]:
        """The batches of these games, in order."""
        cutter = _Cutter(games)
        if self._executor is None:
            lineup.play(range(0))
            yield from self._play_here(lineup, cutter)
        if cutter.left:
            yield from self._play_on_workers(lineup, cutter)

    def _play_here(self, lineup: Lineup, cutter: "_Cutter") -> Iterator[Batch]:
        """Play in this thread, for as long as workers would not pay."""
        alone = self._jobs == 1 or len(cutter.left) == 1 or not self._can_share(lineup)
        if not alone and (lineup.compiled or self._asked):
            return
        for games in cutter.batches(1):
            batch = lineup.play(games)
            cutter.note(batch)
            self.seconds += batch.seconds
            yield batch
            is_long = cutter.seconds > _TRIAL_SECONDS and cutter.to_go > _WORTH_A_POOL_SECONDS
            if is_long and not alone:
                return

    def _play_on_workers(self, lineup: Lineup, cutter: "_Cutter") -> Iterator[Batch]:
        if self._executor is None:
            threads = lineup.compiled and not lineup.recorded
            pool = ThreadPoolExecutor(self._jobs) if threads else process_pool(self._jobs)
            self._executor = self.enter_context(pool)
        list(in_order(self._executor, lineup.play, [range(0)] * self._jobs, self._jobs))
        started = perf_counter() - self.seconds
        batches = in_order(self._executor, lineup.play, cutter.batches(self._jobs), 3 * self._jobs)
        for batch in batches:
            cutter.note(batch)
            self.seconds = perf_counter() - started
            yield batch

    def _can_share(self, lineup: Lineup) -> bool:
        """Whether the players can be taken to other workers."""
        import cloudpickle

        if any(player.is_interactive for player in lineup.players):
            return False
        try:
            cloudpickle.dumps(lineup)
        except (pickle.PicklingError, TypeError, ValueError, RecursionError) as error:
            if self._asked:
                raise InputError(
                    f"The players cannot be sent to other processes ({error}). Use jobs=1."
                ) from error
            return False
        return True


class _Cutter:
    """Cuts games into batches by their pace so far. No result depends on where the cuts fall."""

    def __init__(self, games: range) -> None:
        self.left = games
        self.seconds = 0.0
        self._played = 0

    @property
    def to_go(self) -> float:
        """The seconds that the games left would take on one core."""
        return len(self.left) * self.seconds / self._played

    def note(self, batch: Batch) -> None:
        self._played += batch.tally.games
        self.seconds += batch.seconds

    def batches(self, jobs: int) -> Iterator[range]:
        while self.left:
            paced = int(_BATCH_SECONDS * self._played / self.seconds) if self.seconds else 1
            # Growing with care, as a few games say little; shrinking, so workers end together.
            size = max(1, min(paced, 8 * self._played, len(self.left) // (2 * jobs - 1)))
            games, self.left = self.left[:size], self.left[size:]
            yield games
