"""Where a run's games are played: in this thread or others, in processes, or on a cluster."""

import pickle
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any, Protocol, TypeVar
from uuid import UUID, uuid4

from karty.bots.imports import withdraw_proxies
from karty.core.errors import InputError
from karty.lab.workers.jobs import Job, LoadedJob, PlayedBatch
from karty.lab.workers.pacing import Pace, Speed
from karty.lab.workers.pool import in_order, job_count, process_pool
from karty.lab.workers.watchdog import StallReport, StallWarning

BatchT = TypeVar("BatchT", bound=PlayedBatch)
ResultT_co = TypeVar("ResultT_co", covariant=True)
Progress = Callable[[int, int], None]
"""Told the games played, and the games in all."""

_TRIAL_SECONDS = 0.2
_WORTH_A_POOL_SECONDS = 1.5
_WORTH_A_POOL_OF_KERNELS_SECONDS = 4.0
"""More, since each process has Numba to load."""


class Workers(ExitStack):
    """Plays games on all cores: threads for the kernel alone, processes for Python strategies."""

    def __init__(self, jobs: int | None) -> None:
        super().__init__()
        self.seconds = 0.0
        """The time spent playing so far, without starting workers or compiling."""
        self._asked = jobs
        self._jobs = job_count(jobs)
        self._cluster: Executor | None = None
        self._threads: Executor | None = None
        self._processes: Executor | None = None
        self._is_cancelled = threading.Event()
        self._warning = StallWarning()
        self._speed = Speed()
        """Of an open-ended run, whose next job will be much like its last."""

    def __enter__(self) -> "Workers":
        self.enter_context(self._warning)
        return self

    def use(self, executor: Executor, jobs: int) -> None:
        """Play every game on this executor, which runs so many batches at once."""
        self._cluster, self._jobs = executor, jobs

    def play(
        self, loaded: LoadedJob[BatchT], games: range, *, is_open_ended: bool = False
    ) -> Iterator[BatchT]:
        """The batches of these games, in order.

        A run `is_open_ended` if it may stop before their end, or go on to others.
        """
        pace = Pace(games, loaded.job.tables, self._speed if is_open_ended else Speed())
        if self._cluster is not None:
            yield from self._play_on(self._cluster, _SentJob.of(loaded.job).play, pace)
            return
        is_shared = self._jobs > 1 and len(games) > 1
        sent = self._packed(loaded.job) if is_shared and not loaded.is_all_compiled else None
        loaded.play(range(0))  # The kernel is compiled once, here; processes find it in the cache.
        pace.fewest = loaded.fewest_games
        if is_shared and loaded.is_all_compiled:
            play = partial(loaded.play, is_cancelled=self._is_cancelled.is_set)
            yield from self._play_on(self._thread_pool(), play, pace)
            return
        if sent is None or not (self._asked or self._processes):
            for batch in self._play_here(loaded, pace):
                yield batch
                if sent is not None and self._is_worth_a_pool(loaded.job, pace, is_open_ended):
                    break
        if sent is not None and pace.left:
            pool = self._process_pool()
            yield from self._play_on(pool, partial(sent.play, reports=self._warning.reports), pace)

    def _play_here(self, loaded: LoadedJob[BatchT], pace: Pace) -> Iterator[BatchT]:
        for games in pace.batches(1):
            batch = loaded.play(games)
            pace.note(batch)
            self.seconds += batch.seconds
            yield batch

    def _is_worth_a_pool(self, job: Job[Any], pace: Pace, is_open_ended: bool) -> bool:
        if is_open_ended:  # A run that has lasted so long is likely to last as long again.
            return self.seconds > _WORTH_A_POOL_SECONDS
        worth = _WORTH_A_POOL_OF_KERNELS_SECONDS if job.needs_numba else _WORTH_A_POOL_SECONDS
        return pace.speed.seconds > _TRIAL_SECONDS and pace.to_go > worth

    def _play_on(
        self, executor: Executor, play: Callable[[range], BatchT], pace: Pace
    ) -> Iterator[BatchT]:
        list(in_order(executor, play, [range(0)] * self._jobs, self._jobs))
        started = perf_counter() - self.seconds
        for batch in in_order(executor, play, pace.batches(self._jobs), 3 * self._jobs):
            pace.note(batch)
            self.seconds = perf_counter() - started
            yield batch

    def _thread_pool(self) -> Executor:
        if self._threads is None:
            self._threads = self.enter_context(ThreadPoolExecutor(self._jobs))
            self.callback(self._is_cancelled.set)  # Before the pool waits for its threads.
        return self._threads

    def _process_pool(self) -> Executor:
        if self._processes is None:
            folder = tempfile.TemporaryDirectory(prefix="karty-", ignore_cleanup_errors=True)
            self._warning.reports = Path(self.enter_context(folder))
            self._processes = self.enter_context(process_pool(self._jobs))
        return self._processes

    def _packed(self, job: Job[Any]) -> "_SentJob | None":
        """None if the players cannot be taken to other processes."""
        if job.is_interactive:
            return None
        try:
            return _SentJob.of(job)
        except InputError:
            if self._asked:
                raise
            return None


class Runnable(Protocol[ResultT_co]):
    """A simulation or an experiment, checked and ready to be played."""

    def play(self, workers: Workers, progress: Progress | None = None) -> None: ...

    @property
    def has_result(self) -> bool:
        """Whether the games so far are enough for one."""

    def result(self) -> ResultT_co: ...


def run_here(prepare: Callable[[], Runnable[ResultT_co]], jobs: int | None) -> ResultT_co:
    """Play a run to its end on this machine, for a Python program."""
    try:
        run = prepare()
        with Workers(jobs) as workers:
            run.play(workers)
    finally:
        withdraw_proxies()
    return run.result()


@dataclass(frozen=True)
class _SentJob:
    """A job for other processes, each of which loads it once."""

    pickled: bytes = field(compare=False)
    identity: UUID = field(default_factory=uuid4)

    @classmethod
    def of(cls, job: Job[Any]) -> "_SentJob":
        import cloudpickle

        try:
            return cls(cloudpickle.dumps(job))
        except (pickle.PicklingError, TypeError, ValueError, RecursionError) as error:
            raise InputError(
                f"The players cannot be sent to other processes ({error}). Use jobs=1."
            ) from error

    def play(self, games: range, reports: Path | None = None) -> Any:
        """Without a folder for `reports`, as on a cluster, a stall is told in the worker's log."""
        with StallReport(reports) if reports else StallWarning():
            return _loaded(self).play(games)


@lru_cache(maxsize=2)
def _loaded(sent: _SentJob) -> LoadedJob[Any]:
    job: Job[Any] = pickle.loads(sent.pickled)
    return job.load()
