"""Ending the command, whatever a strategy has left running."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_SECONDS_TO_FINISH = 2.0


@contextmanager
def despite_threads() -> Iterator[None]:
    """Around the command. Threads that it leaves get a moment to finish, and then it exits."""
    earlier = set(threading.enumerate())
    try:
        yield
    except SystemExit as ending:
        if any(not thread.daemon for thread in set(threading.enumerate()) - earlier):
            os.dup2(2, 1)  # What they print is no part of the result.
            status = ending.code if isinstance(ending.code, int) else 0
            timer = threading.Timer(_SECONDS_TO_FINISH, _exit_now, [status])
            timer.daemon = True
            timer.start()
        raise


@contextmanager
def ending_child_processes() -> Iterator[None]:
    """Those started within would hold the output open, and Python would wait for some."""
    import psutil

    earlier = set(psutil.Process().children(recursive=True))
    try:
        yield
    finally:
        for child in set(psutil.Process().children(recursive=True)) - earlier:
            with suppress(psutil.Error):
                child.terminate()


def _exit_now(status: int) -> None:
    try:
        sys.stderr.flush()
    finally:
        os._exit(status)
