"""Reading from a pipe with a time-out, on every system."""

import os
import queue
import select
import threading
from contextlib import suppress
from typing import IO, Protocol

_CHUNK = 2**16


class Listener(Protocol):
    def receive(self, seconds: float) -> bytes | None:
        """What has arrived; None if nothing does in time, and `b""` once the pipe is closed."""

    def close(self) -> None:
        """Close the pipe. The process that writes to it must have ended."""


def listen(pipe: IO[bytes]) -> Listener:
    return _Polling(pipe) if hasattr(select, "poll") else _Threaded(pipe)


class _Polling:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._descriptor = pipe.fileno()
        self._poll = select.poll()
        self._poll.register(self._descriptor, select.POLLIN)
        self.close = pipe.close

    def receive(self, seconds: float) -> bytes | None:
        return os.read(self._descriptor, _CHUNK) if self._poll.poll(seconds * 1000) else None


class _Threaded:
    """For Windows, which cannot wait for a pipe."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=2)
        self._is_wanted = True
        threading.Thread(target=self._pump, args=(pipe,), daemon=True).start()

    def receive(self, seconds: float) -> bytes | None:
        try:
            return self._chunks.get(timeout=seconds)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._is_wanted = False
        with suppress(queue.Empty):  # Make room, in case the thread is waiting for some.
            self._chunks.get_nowait()

    def _pump(self, pipe: IO[bytes]) -> None:
        chunk = None
        with pipe:
            while self._is_wanted and chunk != b"":
                chunk = pipe.read(_CHUNK)
                self._chunks.put(chunk)
