"""A process's standard error: drained all the time, and held to an allowance for each answer."""

import os
import re
import select
import threading
from contextlib import suppress
from typing import IO

_CHUNK = 2**16
_BYTES_KEPT = 4000
_JAVAS_NOTICE = re.compile(rb"Picked up JAVA_TOOL_OPTIONS: .*\n?")
"""Java's word on the options that karty itself has set."""


class ErrorOutput:
    """Keeps the end of what comes, until more than `allowance` bytes come before one answer."""

    def __init__(self, pipe: IO[bytes], allowance: int, *, is_shown: bool) -> None:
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
        """Charge all that is still in the pipe to the answer that has just come, and begin anew.

        Windows cannot look into a pipe, so there a few kilobytes may go to the next answer.
        """
        with self._lock:
            if self._can_poll:
                self._catch_up()
            self._count = 0

    def last_words(self, seconds: float) -> str:
        """The end of what it wrote. The process must have ended."""
        self._is_released.set()
        self._thread.join(seconds)
        return self._tail.decode(errors="replace").strip()

    def _drain(self) -> None:
        with self._pipe:
            while not self._is_done:
                if self._can_poll:
                    self._is_readable(milliseconds=None)
                    with self._lock:
                        self._catch_up()
                else:
                    self._read()
            if self.is_flooded:
                self._is_released.wait()  # Closing the pipe would look like a crash.

    def _catch_up(self) -> None:
        while not self._is_done and self._is_readable(milliseconds=0):
            self._read()

    def _is_readable(self, milliseconds: int | None) -> bool:
        poll = select.poll()
        poll.register(self._pipe, select.POLLIN)
        return bool(poll.poll(milliseconds))

    def _read(self) -> None:
        chunk = self._pipe.read(_CHUNK)
        self._count += len(chunk)  # Java's notice too, or a stream of them would never be cut off.
        self.is_flooded = self._count > self._allowance
        written = _JAVAS_NOTICE.sub(b"", chunk)
        self._tail = (self._tail + written)[-_BYTES_KEPT:]
        if self._is_shown:
            with suppress(OSError):
                os.write(2, written)
        self._is_done = self.is_flooded or not chunk
