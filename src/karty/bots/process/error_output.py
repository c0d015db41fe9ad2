"""This module drains a process's standard error, and limits how much it may write per answer."""

import os
import re
import select
import threading
from contextlib import suppress
from typing import IO

_CHUNK = 2**16
_BYTES_KEPT = 4000
_JAVA_NOTICE = re.compile(rb"Picked up JAVA_TOOL_OPTIONS: .*\n?")
"""The notice that Java prints about the options that karty itself has set."""


class ErrorOutput:
    """An `ErrorOutput` reads a process's standard error in a thread, and keeps the end of it.

    If more than `allowance` bytes come before one answer, it sets `is_flooded` and stops reading.
    """

    def __init__(self, pipe: IO[bytes], allowance: int, *, is_shown: bool) -> None:
        """Start a thread that reads `pipe`, a process's standard error.

        `allowance` is the most bytes that the process may write there for one answer. With
        `is_shown`, they are copied to karty's own standard error.
        """
        self.is_flooded = False
        self._pipe, self._allowance, self._is_shown = pipe, allowance, is_shown
        self._count, self._tail = 0, b""
        self._is_done = False
        self._can_poll = hasattr(select, "poll")
        self._lock = threading.Lock()
        self._is_released = threading.Event()
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def end_answer(self) -> None:
        """Count what is still in the pipe towards the answer just given, and reset the count.

        Windows cannot look into a pipe, so there a few kilobytes may go to the next answer.
        """
        with self._lock:
            if self._can_poll:
                self._read_available()
            self._count = 0

    def final_output(self, seconds: float) -> str:
        """Return the end of what the process wrote, after up to `seconds` of waiting for the rest.

        The process must have ended.
        """
        self._is_released.set()
        self._thread.join(seconds)
        return self._tail.decode(errors="replace").replace("\r\n", "\n").strip()

    def _drain(self) -> None:
        """Read the pipe until it closes or the process writes more than its allowance."""
        with self._pipe:
            while not self._is_done:
                if self._can_poll:
                    self._is_readable(milliseconds=None)
                    with self._lock:
                        self._read_available()
                else:
                    self._read()
            if self.is_flooded:
                self._is_released.wait()  # Closing the pipe would look like a crash.

    def _read_available(self) -> None:
        """Read what is already waiting in the pipe, without blocking."""
        while not self._is_done and self._is_readable(milliseconds=0):
            self._read()

    def _is_readable(self, milliseconds: int | None) -> bool:
        """Wait until the pipe can be read, and return whether it can. None means no time limit."""
        poll = select.poll()
        poll.register(self._pipe, select.POLLIN)
        return bool(poll.poll(milliseconds))

    def _read(self) -> None:
        """Read one chunk, count it against the allowance, keep its end, and show it if asked to."""
        chunk = self._pipe.read(_CHUNK)
        # Java's notice counts too, or an endless stream of notices would never be cut off.
        self._count += len(chunk)
        self.is_flooded = self._count > self._allowance
        written = _JAVA_NOTICE.sub(b"", chunk)
        self._tail = (self._tail + written)[-_BYTES_KEPT:]
        if self._is_shown:
            with suppress(OSError):
                os.write(2, written)
        self._is_done = self.is_flooded or not chunk
