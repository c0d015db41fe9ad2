"""Ending the command, whatever a strategy has left running or catches."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from traceback import StackSummary
from types import FrameType
from typing import NoReturn, Self

from karty.cli.output import INTERRUPTED, tell
from karty.core.tracebacks import describe_frames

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
        _end_child_processes(sparing=earlier)


class CtrlC:
    """Lets Ctrl-C end a run even if a strategy catches it, as `try: ... except: pass` does.

    The first press raises `KeyboardInterrupt`, and `check` raises it again if the run goes on.
    If the second press finds the user's code still running, the process ends at once.
    """

    def __enter__(self) -> Self:
        self._was_pressed = False
        self._earlier_handler = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._earlier_handler)

    def check(self) -> None:
        """Raise `KeyboardInterrupt` if Ctrl-C has been pressed."""
        if self._was_pressed:
            raise KeyboardInterrupt

    def _interrupt(self, _: int, frame: FrameType | None) -> NoReturn:
        from karty.lab.workers.watchdog import users_frames

        if self._was_pressed and (frames := users_frames(frame)):
            lines = describe_frames(StackSummary.extract(iter(frames)))
            tell(f"Interrupted. A strategy had caught Ctrl-C, and kept running.\n{lines}")
            _end_child_processes(sparing=set())
            _exit_now(INTERRUPTED)
        self._was_pressed = True
        raise KeyboardInterrupt


def _end_child_processes(sparing: Set[object]) -> None:
    import psutil

    for child in psutil.Process().children(recursive=True):
        if child not in sparing:
            with suppress(psutil.Error):
                child.terminate()


def _exit_now(status: int) -> None:
    try:
        sys.stderr.flush()
    finally:
        os._exit(status)
