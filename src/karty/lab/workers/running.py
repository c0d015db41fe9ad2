"""This module plays a run's games in this thread, other threads, processes or a cluster."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, Protocol, TypeVar

from karty.bots.forgetting import Memory
from karty.bots.imports import withdraw_proxies
from karty.core.errors import InputError
from karty.lab.workers.jobs import Job, LoadedJob, PlayedBatch, memory_of
from karty.lab.workers.pacing import Pace, Speed
from karty.lab.workers.pool import in_order, job_count, process_pool
from karty.lab.workers.sending import MoreMemoryError, SentJob
from karty.lab.workers.watchdog import StallWarning
from karty.text.notices import notice, print_notice

BatchT = TypeVar("BatchT", bound=PlayedBatch)
ResultT_co = TypeVar("ResultT_co", covariant=True)
Progress = Callable[[int, int], None]
"""A function that is called with the number of games played so far, and the total."""

_TRIAL_SECONDS = 0.2
"""The time for which games are timed in this process before a pool is considered."""
WORTH_A_POOL_SECONDS = 1.5
"""The remaining playing time above which starting a process pool pays off."""
_WORTH_A_POOL_OF_KERNELS_SECONDS = 4.0
"""The same threshold for compiled games. It is higher, since each process must load Numba."""


class Workers(ExitStack):
    """`Workers` plays games on all cores: threads run the kernel, and processes run Python code."""

    def __init__(self, jobs: int | None) -> None:
        """Set up `jobs` workers, or one for each core if None. They start only when needed."""
        super().__init__()
        self.seconds = 0.0
        """The time spent playing so far, not counting compilation or the start of workers."""
        self._requested_jobs = jobs
        self.jobs = job_count(jobs)
        self._cluster: Executor | None = None
        self._threads: Executor | None = None
        self._processes: Executor | None = None
        self._is_cancelled = threading.Event()
        self._warning = StallWarning()
        self._speed = Speed()
        """The speed measured in an open-ended run, whose next job will be much like its last."""
        self._has_told = False
        self._memory = Memory.NONE
        """The most that any player of this run has been seen to keep from one game to the next."""

    def __enter__(self) -> "Workers":
        """Start the watchdog that warns of a stuck strategy, and return these workers."""
        self.enter_context(self._warning)
        return self

    def use(self, executor: Executor, jobs: int) -> None:
        """Play every game on this executor, which runs `jobs` batches at once."""
        self._cluster, self.jobs = executor, jobs

    def play(
        self, loaded: LoadedJob[BatchT], games: range, *, is_open_ended: bool = False
    ) -> Iterator[BatchT]:
        """Play these games wherever is quickest, and yield the batches in order.

        Pass `is_open_ended` if the run may stop before the last of these games, or go on to others.
        """
        pace = Pace(games, loaded.job.tables, self._speed if is_open_ended else Speed())
        if self._cluster is not None:
            yield from self._play_sent(self._cluster, SentJob.of(loaded.job), loaded, pace)
            return
        is_shared = self.jobs > 1 and len(games) > 1
        sent = self._pickled_job(loaded.job) if is_shared and not loaded.is_all_compiled else None
        loaded.play(range(0))  # The kernel is compiled once, here; processes find it in the cache.
        pace.fewest = loaded.fewest_games
        if is_shared and loaded.is_all_compiled:
            play = partial(loaded.play, is_cancelled=self._is_cancelled.is_set)
            yield from self._play_on(self._thread_pool(), play, pace)
            return
        if sent is None or not (self._requested_jobs or self._processes):
            for batch in self._play_here(loaded, pace):
                yield batch
                if sent is not None and self._is_worth_a_pool(loaded.job, pace, is_open_ended):
                    break
        if sent is not None and pace.left:
            yield from self._play_sent(None, sent, loaded, pace)

    def _play_sent(
        self, cluster: Executor | None, sent: SentJob, loaded: LoadedJob[BatchT], pace: Pace
    ) -> Iterator[BatchT]:
        """Play the remaining games on the cluster, or else in a pool, and yield each batch.

        While no player has kept anything, the games may be cut anywhere. Once one has, the batch in
        which it did and all later ones are played again, cut only between blocks. What a player
        keeps in the caller's own variables cannot be sent, so its games are played here.
        """
        self._memory = max(self._memory, memory_of(loaded))
        while pace.left and self._memory is not Memory.SHARED:
            executor = cluster or self._process_pool()
            play = partial(sent.play, memory=self._memory, reports=self._warning.reports)
            block_size = max(blocks.size for blocks in loaded.blocks) if self._memory else 1
            try:
                yield from self._play_on(executor, play, pace, block_size)
            except MoreMemoryError as error:
                self._memory = Memory(*error.args)
        if pace.left:
            self._tell_of_one_process()
            yield from self._play_here(loaded, pace)

    def _play_here(self, loaded: LoadedJob[BatchT], pace: Pace) -> Iterator[BatchT]:
        """Play the remaining games in this thread, and yield each batch."""
        while pace.left:
            games = next(pace.batches(1))
            # Tables that share variables must take turns in a fixed order, and not by the clock.
            if loaded.job.tables > 1 and memory_of(loaded) is Memory.SHARED:
                games = games[:1]
            batch = loaded.play(games)
            pace.count_batch(batch)
            self.seconds += batch.seconds
            yield batch

    def _tell_of_one_process(self) -> None:
        """Say, once, why the games are not shared out among the workers."""
        if not self._has_told:
            self._has_told = True
            print_notice("shared_memory")

    def _is_worth_a_pool(self, job: Job[Any], pace: Pace, is_open_ended: bool) -> bool:
        """Return whether the run is likely to last long enough to repay starting processes."""
        if is_open_ended:  # A run that has lasted this long is likely to last as long again.
            return self.seconds > WORTH_A_POOL_SECONDS
        worth = _WORTH_A_POOL_OF_KERNELS_SECONDS if job.needs_numba else WORTH_A_POOL_SECONDS
        return pace.speed.seconds > _TRIAL_SECONDS and pace.seconds_left > worth

    def _play_on(
        self, executor: Executor, play: Callable[[range], BatchT], pace: Pace, block_size: int = 1
    ) -> Iterator[BatchT]:
        """Warm up the executor's workers, then play the remaining games and yield each batch."""
        list(in_order(executor, play, [range(0)] * self.jobs, self.jobs))
        started = perf_counter() - self.seconds
        for batch in in_order(executor, play, pace.batches(self.jobs, block_size), 3 * self.jobs):
            pace.count_batch(batch)
            self.seconds = perf_counter() - started
            yield batch

    def _thread_pool(self) -> Executor:
        """Return the pool of threads for wholly compiled games, starting it on first use."""
        if self._threads is None:
            self._threads = self.enter_context(ThreadPoolExecutor(self.jobs))
            self.callback(self._is_cancelled.set)  # Before the pool waits for its threads.
        return self._threads

    def _process_pool(self) -> Executor:
        """Return the pool of processes for games that run Python, starting it on first use."""
        if self._processes is None:
            folder = tempfile.TemporaryDirectory(prefix="karty-", ignore_cleanup_errors=True)
            self._warning.reports = Path(self.enter_context(folder))
            self._processes = self.enter_context(process_pool(self.jobs))
        return self._processes

    def _pickled_job(self, job: Job[Any]) -> SentJob | None:
        """Return the job pickled for other processes, or None if it must stay in this one.

        A job that cannot be pickled raises an error only if the user gave a number of jobs.
        """
        if job.is_interactive:
            return None
        try:
            return SentJob.of(job)
        except InputError:
            if self._requested_jobs:
                raise
            return None


class Runnable(Protocol[ResultT_co]):
    """A `Runnable` is a simulation or an experiment that has been checked and is ready to play."""

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Play the run's games on these workers."""

    @property
    def has_result(self) -> bool:
        """Return whether enough games have been played to give a result."""

    def result(self) -> ResultT_co:
        """Return the result of the games that `play` has played."""


def run_here(prepare: Callable[[], Runnable[ResultT_co]], jobs: int | None) -> ResultT_co:
    """Prepare a run, play it on this machine and return its result. The Python API uses this."""
    try:
        run = prepare()
        with Workers(jobs) as workers:
            _play_or_show(run, workers)
    finally:
        withdraw_proxies()
    return run.result()


def _play_or_show(run: Runnable[object], workers: Workers) -> None:
    """Play the run. If it is interrupted, print its result so far, which would else be lost."""
    try:
        run.play(workers)
    except KeyboardInterrupt:
        if run.has_result:
            print(notice("interrupted"), run.result(), sep="\n", flush=True)
        raise
