"""This module shows the user where their code is stuck, in this process or in a worker.

A thread samples the playing thread's stack a few times a second, so the games are not slowed.
"""

import json
import os
import sys
import threading
import traceback
from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import NamedTuple, Self

from karty.core.tracebacks import describe_frames, is_karty, is_library
from karty.text.plain import printable

_POLL_SECONDS = 0.2
_SECONDS_TO_WARN = 4.0
_DEBUGGERS = ("bdb", "pdb", "pydevd")


class Stall(NamedTuple):
    """A `Stall` describes a call of a user's code that has not returned: its age and its stack."""

    seconds: float
    lines: str


class Watchdog(ABC):
    """A `Watchdog` is a context manager that watches the entering thread for stalled user code."""

    def __enter__(self) -> Self:
        """Start a background thread that polls the calling thread for stalled user code."""
        self._watched = threading.get_ident()
        self._call: FrameType | None = None
        self._since = 0.0
        self._is_done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Stop the background thread, and wait for it to end."""
        self._is_done.set()
        self._thread.join()
        self._call = None

    @abstractmethod
    def on_poll(self, stall: Stall | None) -> None:
        """Handle the stall that a poll found, or None. This runs in the watchdog's thread."""

    def _watch(self) -> None:
        """Poll the watched thread until the context is left."""
        while not self._is_done.wait(_POLL_SECONDS):
            self.on_poll(self._current_stall())

    def _current_stall(self) -> Stall | None:
        """Return a stall if the watched thread is in the same user call as at the last poll."""
        frames = users_frames(sys._current_frames().get(self._watched))
        call = frames[0][0] if frames else None
        if call is None or call is not self._call:
            self._call, self._since = call, monotonic()
            return None
        stack = traceback.StackSummary.extract(iter(frames))
        if "input(" in (stack[-1].line or ""):  # The code is waiting for a person.
            return None
        return Stall(monotonic() - self._since, describe_frames(stack))


class StallWarning(Watchdog):
    """A `StallWarning` prints a warning about a long stall once, and again on Ctrl-C.

    It also reads the stalls that worker processes report.
    """

    def __init__(self) -> None:
        """Set up a watchdog that has seen no stall, and has no folder of reports to read yet."""
        self.reports: Path | None = None
        """The folder in which each `StallReport` is written."""
        self._longest: Stall | None = None
        self._has_warned = False

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Stop watching and, if Ctrl-C interrupted a stalled strategy, print where it was."""
        longest = self._longest
        super().__exit__(kind)
        if kind is KeyboardInterrupt and longest:
            _print_to_stderr(
                f"A strategy was stopped in the middle of a long call.\n{longest.lines}"
            )

    def on_poll(self, stall: Stall | None) -> None:
        """Find the longest stall here or in a worker, and warn once if it has lasted too long."""
        stalls = [stall] if stall else []
        try:
            for report in self.reports.iterdir() if self.reports else ():
                stalls.append(Stall(*json.loads(report.read_bytes())))
        except (OSError, ValueError):  # A report is half written, or the run is ending.
            return
        self._longest = longest = max(stalls, default=None)
        if longest and longest.seconds >= _SECONDS_TO_WARN and not self._has_warned:
            self._has_warned = True
            _print_to_stderr(
                f"A strategy has not answered for {longest.seconds:.0f} s, and may be stuck in an "
                f"endless loop. Ctrl-C stops the run.\n{longest.lines}"
            )


class StallReport(Watchdog):
    """A `StallReport` describes a worker's stall in a file in `folder`, for as long as it lasts."""

    def __init__(self, folder: Path) -> None:
        """Set up a watchdog that reports to a file in `folder`, named after this process's ID."""
        self._file = folder / str(os.getpid())

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Stop watching, and delete any report of a stall."""
        super().__exit__(kind)
        self.on_poll(None)

    def on_poll(self, stall: Stall | None) -> None:
        """Write the stall to this worker's report file, or delete the file if there is no stall."""
        with suppress(OSError):  # The run may have ended.
            if stall:
                self._file.write_text(json.dumps(stall))
            else:
                self._file.unlink()


def users_frames(innermost: FrameType | None) -> list[tuple[FrameType, int]]:
    """Return the stack frames of the user's code that karty has called, outermost first.

    Each frame comes with its line number. The list is empty while a debugger is on the stack.
    """
    stack = list(traceback.walk_stack(innermost))[::-1] if innermost else []
    called = list(dropwhile(lambda each: not is_karty(each[0].f_code.co_filename), stack))
    if any(frame.f_globals.get("__name__") in _DEBUGGERS for frame, _ in called):
        return []
    return [(frame, line) for frame, line in called if _is_users(frame.f_code.co_filename)]


def _is_users(file: str) -> bool:
    """Return whether a source file is the user's own, and not karty's, a library's or generated."""
    return not (is_karty(file) or is_library(file) or file == "<string>")


def _print_to_stderr(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
