"""This module runs batches in parallel on any `Executor`: threads, processes or a cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from karty.core.advice import option
from karty.core.errors import StrategyError, whole_number

BatchT = TypeVar("BatchT")
ResultT = TypeVar("ResultT")

_MOST_JOBS = 1024
_PARENT_CHECK_SECONDS = 0.2
_WAIT_SECONDS = 0.2


def job_count(jobs: int | None) -> int:
    """Return the requested number of workers, checked, or by default the number of usable cores."""
    if jobs is not None:
        return whole_number("The number of jobs", jobs, 1, _MOST_JOBS)
    from loky import cpu_count  # Unlike the standard library's, this respects container quotas.

    return int(cpu_count())


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Yield a pool of new processes, which are killed when the block or this process ends.

    They do not run the main script again, and can be sent classes defined in it or in a notebook.
    """
    from loky import ProcessPoolExecutor

    with _ctrl_c_ignored(), _safe_path():  # Workers inherit both as they start.
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(os.getpid(),))
        pool.submit(int)
    try:
        yield pool
    except BrokenExecutor as error:
        raise StrategyError(
            "A worker process died: a strategy may have ended it, or used up the memory. "
            f"Run with {option('--jobs', 1)} to see more."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def in_order(
    executor: Executor, work: Callable[[BatchT], ResultT], batches: Iterable[BatchT], ahead: int
) -> Generator[ResultT, None, None]:
    """Yield each batch's result in order, with at most `ahead` batches running or waiting.

    If the caller stops early, the pending batches are left for the executor to end. They are not
    cancelled, because loky cannot kill its workers once a future has been cancelled.
    """
    batches = iter(batches)
    pending: deque[Future[ResultT]] = deque()
    while True:
        for batch in islice(batches, ahead - len(pending)):
            pending.append(executor.submit(work, batch))
        if not pending:
            return
        yield result_of(pending.popleft())


def result_of(future: Future[ResultT]) -> ResultT:
    """Wait for a future to finish, and return its result.

    It waits in short steps, because on Windows Ctrl-C cannot interrupt a wait without a timeout.
    """
    while not future.done():
        wait([future], _WAIT_SECONDS)
    return future.result(timeout=0)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Set `PYTHONSAFEPATH` for the processes that start inside this block.

    It keeps a random.py in the working folder from hiding the standard library's module.
    """
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Ignore Ctrl-C inside this block. Outside the main thread, this does nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(parent: int) -> None:
    """Set up a new worker to ignore Ctrl-C, print to standard error and exit with its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    os.dup2(2, 1)  # What a strategy prints must not mix with the results on standard output.
    threading.Thread(target=exit_with_parent, args=(parent,), daemon=True).start()


def exit_with_parent(parent: int) -> None:
    """End this process once its parent has ended, even by `kill -9`. Run this in a thread."""
    import psutil

    try:
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_PARENT_CHECK_SECONDS)
    finally:
        os._exit(1)
