"""Talking to a process with a time-out, on every system, also if it reads or writes nothing."""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO, Protocol

_CHUNK = 2**16


class Pipes(Protocol):
    def send(self, data: bytes) -> None:
        """Never waits. What a process that has ended is sent is lost."""

    def receive(self, seconds: float) -> bytes | None:
        """What has arrived; None if nothing does in time, and `b""` once the pipe is closed."""

    def unread_input(self) -> int:
        """Return how many of the bytes that were sent the process has surely not read."""

    def end_input(self) -> None:
        """Let the process read the end of its input."""

    def close(self) -> None:
        """The process must have ended."""


def connect(to_child: IO[bytes], from_child: IO[bytes]) -> Pipes:
    return (_Polling if hasattr(select, "poll") else _Threaded)(to_child, from_child)


class _Polling:
    def __init__(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        self._to_child, self._from_child = to_child, from_child
        self._out, self._in = to_child.fileno(), from_child.fileno()
        self._unsent = b""
        os.set_blocking(self._out, False)
        self._poll = select.poll()
        self._poll.register(self._in, select.POLLIN)

    def send(self, data: bytes) -> None:
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self._out, data) :]
        except BlockingIOError:
            self._unsent = data
        except OSError:
            self._unsent = b""

    def receive(self, seconds: float) -> bytes | None:
        while self._unsent:
            both = select.poll()
            both.register(self._in, select.POLLIN)
            both.register(self._out, select.POLLOUT)
            ready = dict(both.poll(seconds * 1000))
            if self._out not in ready:
                return os.read(self._in, _CHUNK) if ready else None
            self.send(b"")
        return os.read(self._in, _CHUNK) if self._poll.poll(seconds * 1000) else None

    def unread_input(self) -> int:
        import fcntl
        import termios

        return int.from_bytes(fcntl.ioctl(self._out, termios.FIONREAD, bytes(4)), sys.byteorder)

    def end_input(self) -> None:
        self._unsent = b""
        self._to_child.close()

    def close(self) -> None:
        self._to_child.close()
        self._from_child.close()


class _Threaded:
    """For Windows, which cannot wait for a pipe."""

    def __init__(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=2)
        self._is_wanted = True
        threading.Thread(target=self._write, args=(to_child,), daemon=True).start()
        threading.Thread(target=self._read, args=(from_child,), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> bytes | None:
        try:
            chunk = self._chunks.get(timeout=seconds)
        except queue.Empty:
            return None
        if not chunk:  # A closed pipe says so each time that it is read.
            self._chunks.put(chunk)
        return chunk

    def unread_input(self) -> int:
        return 0

    def end_input(self) -> None:
        self._unsent.put(None)

    def close(self) -> None:
        self.end_input()
        self._is_wanted = False
        with suppress(queue.Empty):  # Make room, in case the thread is waiting for some.
            self._chunks.get_nowait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._unsent.get()) is not None:
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes]) -> None:
        chunk = None
        with pipe:
            while self._is_wanted and chunk != b"":
                chunk = pipe.read(_CHUNK)
                self._chunks.put(chunk)
