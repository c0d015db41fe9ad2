"""Ending the command, whatever a strategy has left running or catches."""

import linecache
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NoReturn

_SECONDS_TO_FINISH = 2.0
_CATCH_ALL = re.compile(r"\s*except\s*(:|BaseException\b)")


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


@contextmanager
def uncatchable_ctrl_c() -> Iterator[None]:
    """A strategy's `while True: try: ... except: pass` would otherwise swallow it."""
    earlier = signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


def _interrupt(_: int, frame: FrameType | None) -> NoReturn:
    from karty.lab.workers.watchdog import users_frames

    if sys.gettrace() is None:  # Otherwise a debugger is at work.
        for users_frame, _line in users_frames(frame):
            users_frame.f_trace = _pass_catch_all
            sys.settrace(lambda *_: None)  # A frame's own tracer runs only while there is one.
    raise KeyboardInterrupt


def _pass_catch_all(frame: FrameType, event: str, _: object) -> Any:
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0)
    if event == "line" and _CATCH_ALL.match(line):
        raise KeyboardInterrupt
    return _pass_catch_all


def _exit_now(status: int) -> None:
    try:
        sys.stderr.flush()
    finally:
        os._exit(status)
