"""This module tries out several students' work at once, in a thread for each core."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from karty.lab.workers.pool import job_count, result_of


class Task(Protocol):
    """A `Task` tries out one student's work, whose code runs in another process."""

    def run(self) -> None:
        """Try the work out, and keep what is found."""

    def cancel(self) -> None:
        """Make `run`, which is in another thread, stop soon."""


def run_side_by_side(tasks: Sequence[Task], jobs: int | None = None) -> None:
    """Run the tasks in parallel threads, and cancel the rest on an error or an interrupt."""
    threads = ThreadPoolExecutor(job_count(jobs))
    try:
        for future in [threads.submit(task.run) for task in tasks]:
            result_of(future)
    finally:
        for task in tasks:
            task.cancel()
        threads.shutdown(cancel_futures=True)
