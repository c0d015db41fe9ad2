"""Telling the user where their code is stuck, in this process or in a worker.

A thread looks at the playing thread's stack a few times a second, so the games pay nothing.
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

_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_TO_WARN = 4.0
_DEBUGGERS = ("bdb", "pdb", "pydevd")


class Stall(NamedTuple):
    """One call of a user's code that has yet to return."""

    seconds: float
    lines: str


class Watchdog(ABC):
    """Watches the thread that enters it."""

    def __enter__(self) -> Self:
        self._watched = threading.get_ident()
        self._call: FrameType | None = None
        self._since = 0.0
        self._is_done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._is_done.set()
        self._thread.join()
        self._call = None

    @abstractmethod
    def note(self, stall: Stall | None) -> None:
        """Called after each look, in the watchdog's thread."""

    def _watch(self) -> None:
        while not self._is_done.wait(_SECONDS_BETWEEN_LOOKS):
            self.note(self._look())

    def _look(self) -> Stall | None:
        frames = users_frames(sys._current_frames().get(self._watched))
        call = frames[0][0] if frames else None
        if call is None or call is not self._call:
            self._call, self._since = call, monotonic()
            return None
        stack = traceback.StackSummary.extract(iter(frames))
        if "input(" in (stack[-1].line or ""):  # It waits for a person.
            return None
        return Stall(monotonic() - self._since, describe_frames(stack))


class StallWarning(Watchdog):
    """Warns once on standard error, and again on Ctrl-C. It also reads its workers' reports."""

    def __init__(self) -> None:
        self.reports: Path | None = None
        """The folder in which each `StallReport` is written."""
        self._longest: Stall | None = None
        self._has_warned = False

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        longest = self._longest
        super().__exit__(kind)
        if kind is KeyboardInterrupt and longest:
            _tell(f"A strategy was stopped in the middle of a long call.\n{longest.lines}")

    def note(self, stall: Stall | None) -> None:
        stalls = [stall] if stall else []
        try:
            for report in self.reports.iterdir() if self.reports else ():
                stalls.append(Stall(*json.loads(report.read_bytes())))
        except (OSError, ValueError):  # A report is half written, or the run is ending.
            return
        self._longest = longest = max(stalls, default=None)
        if longest and longest.seconds >= _SECONDS_TO_WARN and not self._has_warned:
            self._has_warned = True
            _tell(
                f"A strategy has not answered for {longest.seconds:.0f} s, and may be stuck in an "
                f"endless loop. Ctrl-C stops the run.\n{longest.lines}"
            )


class StallReport(Watchdog):
    """In a worker: keeps a file in `folder` for as long as a call lasts."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / str(os.getpid())

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        super().__exit__(kind)
        self.note(None)

    def note(self, stall: Stall | None) -> None:
        with suppress(OSError):  # The run may have ended.
            if stall:
                self._file.write_text(json.dumps(stall))
            else:
                self._file.unlink()


def users_frames(innermost: FrameType | None) -> list[tuple[FrameType, int]]:
    """The user's code that karty has called, outermost first; none while a debugger holds it."""
    stack = list(traceback.walk_stack(innermost))[::-1] if innermost else []
    called = list(dropwhile(lambda each: not is_karty(each[0].f_code.co_filename), stack))
    if any(frame.f_globals.get("__name__") in _DEBUGGERS for frame, _ in called):
        return []
    return [(frame, line) for frame, line in called if _is_users(frame.f_code.co_filename)]


def _is_users(file: str) -> bool:
    return not (is_karty(file) or is_library(file) or file == "<string>")


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
