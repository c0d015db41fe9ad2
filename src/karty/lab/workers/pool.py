"""Running batches on all cores. Any `Executor` will do: threads, processes or a cluster."""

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

from karty.core.errors import StrategyError, whole_number

BatchT = TypeVar("BatchT")
ResultT = TypeVar("ResultT")

_MOST_JOBS = 1024
_PARENT_CHECK_SECONDS = 0.2
_WAIT_SECONDS = 0.2


def job_count(jobs: int | None) -> int:
    """The user's number of workers, checked; by default, one for each core that may be used."""
    if jobs is not None:
        return whole_number("The number of jobs", jobs, 1, _MOST_JOBS)
    from loky import cpu_count  # Unlike the standard library's, it heeds a container's quota.

    return int(cpu_count())


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Freshly started workers, which are killed on leaving, and die if this process does.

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
            "Run with --jobs 1 to see more."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def in_order(
    executor: Executor, work: Callable[[BatchT], ResultT], batches: Iterable[BatchT], ahead: int
) -> Generator[ResultT, None, None]:
    """The result of each batch in turn, with at most `ahead` batches under way or waiting.

    Those left over on an early stop are the executor's to end: loky cannot kill its workers once
    a future has been cancelled.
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
    """Wait in short spells, since on Windows Ctrl-C cannot break an untimed wait."""
    while not future.done():
        wait([future], _WAIT_SECONDS)
    return future.result(timeout=0)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep a random.py in the working folder from hiding the standard library's."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    os.dup2(2, 1)  # What a strategy prints is never a result.
    threading.Thread(target=exit_with, args=(parent,), daemon=True).start()


def exit_with(parent: int) -> None:
    """End this process once that one has ended, even by `kill -9`. Run it in a thread."""
    import psutil

    try:
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_PARENT_CHECK_SECONDS)
    finally:
        os._exit(1)
