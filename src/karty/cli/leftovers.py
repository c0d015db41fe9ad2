"""These helpers end a command even if a strategy leaves work running or catches Ctrl-C."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from traceback import StackSummary
from types import FrameType
from typing import NoReturn, Self

from karty.cli.output import INTERRUPTED
from karty.core.tracebacks import describe_frames
from karty.text.console import print_to_stderr

_SECONDS_TO_FINISH = 2.0
"""The time that leftover threads get to finish before the process exits without them."""


@contextmanager
def exiting_despite_threads() -> Iterator[None]:
    """Make sure that the process exits after the block, even if threads started in it still run.

    When the block raises `SystemExit`, those threads get `_SECONDS_TO_FINISH` to finish.
    """
    earlier = set(threading.enumerate())
    try:
        yield
    except SystemExit as ending:
        if any(not thread.daemon for thread in set(threading.enumerate()) - earlier):
            os.dup2(2, 1)  # What the threads print is not part of the result.
            status = ending.code if isinstance(ending.code, int) else 0
            timer = threading.Timer(_SECONDS_TO_FINISH, _exit_now, [status])
            timer.daemon = True
            timer.start()
        raise


@contextmanager
def ending_child_processes() -> Iterator[None]:
    """On leaving the block, terminate the child processes that were started inside it.

    They would otherwise hold the output open, and Python would wait for some of them at exit.
    """
    import psutil

    earlier = set(psutil.Process().children(recursive=True))
    try:
        yield
    finally:
        _end_child_processes(sparing=earlier)


class CtrlC:
    """This context manager lets Ctrl-C end a run even if a strategy catches `KeyboardInterrupt`.

    A bare `except: pass` is enough to catch it. The first press raises `KeyboardInterrupt`, and
    `raise_if_pressed` raises it again if the run continues. If a second press finds the user's code
    still running, the process ends at once.
    """

    def __enter__(self) -> Self:
        """Install the handler for Ctrl-C (SIGINT), and remember the one that it replaces."""
        self._was_pressed = False
        self._earlier_handler = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        """Restore the earlier handler for Ctrl-C."""
        signal.signal(signal.SIGINT, self._earlier_handler)

    def raise_if_pressed(self) -> None:
        """Raise `KeyboardInterrupt` if Ctrl-C has been pressed."""
        if self._was_pressed:
            raise KeyboardInterrupt

    def _interrupt(self, _: int, frame: FrameType | None) -> NoReturn:
        """Handle SIGINT: raise `KeyboardInterrupt`, or exit on a second press in user code."""
        from karty.lab.workers.watchdog import users_frames

        if self._was_pressed and (frames := users_frames(frame)):
            lines = describe_frames(StackSummary.extract(iter(frames)))
            try:
                _end_child_processes(sparing=set())
                print_to_stderr(
                    f"Interrupted. A strategy caught Ctrl-C, and kept running.\n{lines}"
                )
            finally:  # Any error here would be caught by the strategy too.
                _exit_now(INTERRUPTED)
        self._was_pressed = True
        raise KeyboardInterrupt


def _end_child_processes(sparing: Set[object]) -> None:
    """Terminate all descendants of this process except those in `sparing`."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        if child not in sparing:
            with suppress(psutil.Error):
                child.terminate()


def _exit_now(status: int) -> None:
    """End the process at once, without waiting for threads or running clean-up code."""
    try:
        sys.stderr.flush()
    finally:
        os._exit(status)
