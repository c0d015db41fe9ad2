"""This module talks to a process with a timeout on every system, even if the process is silent.

Nothing here blocks on a process that reads nothing or writes nothing.
"""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO, Protocol

_CHUNK = 2**16


class Pipes(Protocol):
    """`Pipes` is the connection to a process's standard input and output, on any system."""

    def send(self, data: bytes) -> None:
        """Send data without waiting. Data sent to a process that has ended is lost."""

    def receive(self, seconds: float) -> bytes | None:
        """Return the output that has arrived, None if none comes in time, or `b""` at its end."""

    def unread_input(self) -> int:
        """Return how many of the bytes that were sent the process has surely not read."""

    def end_input(self) -> None:
        """Close the process's standard input, once all the data has been sent."""

    def close(self) -> None:
        """Close both pipes. The process must have ended."""


def connect(to_child: IO[bytes], from_child: IO[bytes]) -> Pipes:
    """Wrap a process's two pipes in the kind of `Pipes` that works on this system."""
    return (_PollingPipes if hasattr(select, "poll") else _ThreadedPipes)(to_child, from_child)


class _PollingPipes:
    """`_PollingPipes` implements `Pipes` with `poll`, on the systems that have it."""

    def __init__(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        """Wrap the pipes to a process's input and from its output, so that writes never block."""
        self._to_child, self._from_child = to_child, from_child
        self._out, self._in = to_child.fileno(), from_child.fileno()
        self._unsent, self._is_ending = b"", False
        os.set_blocking(self._out, False)
        self._poll = select.poll()
        self._poll.register(self._in, select.POLLIN)

    def send(self, data: bytes) -> None:
        """Write as much as the pipe takes at once, and keep the rest to be sent later."""
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self._out, data) :]
        except BlockingIOError:
            self._unsent = data
        except OSError:
            self._unsent = b""
        if self._is_ending and not self._unsent:
            self._to_child.close()

    def receive(self, seconds: float) -> bytes | None:
        """Send any leftover data, and return output: None if none is in time, `b""` at its end."""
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
        """Return the number of bytes that wait in the pipe to the process's standard input."""
        import fcntl
        import termios

        return int.from_bytes(fcntl.ioctl(self._out, termios.FIONREAD, bytes(4)), sys.byteorder)

    def end_input(self) -> None:
        """Close the process's standard input now, or once `receive` has sent the rest."""
        self._is_ending = True
        if not self._unsent:
            self._to_child.close()

    def close(self) -> None:
        """Close the pipes to and from the process."""
        self._to_child.close()
        self._from_child.close()


class _ThreadedPipes:
    """`_ThreadedPipes` implements `Pipes` with two threads, since Windows cannot poll a pipe."""

    def __init__(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        """Start one thread that writes to the process, and another that reads its output."""
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=2)
        self._is_open = True
        threading.Thread(target=self._write, args=(to_child,), daemon=True).start()
        threading.Thread(target=self._read, args=(from_child,), daemon=True).start()

    def send(self, data: bytes) -> None:
        """Queue the data for the thread that writes to the process."""
        self._unsent.put(data)

    def receive(self, seconds: float) -> bytes | None:
        """Return the next chunk of output, None if none comes in time, or `b""` at its end."""
        try:
            chunk = self._chunks.get(timeout=seconds)
        except queue.Empty:
            return None
        if not chunk:  # Every later call must see the end of the output too.
            self._chunks.put(chunk)
        return chunk

    def unread_input(self) -> int:
        """Return 0, since these pipes cannot tell how much input the process has left unread."""
        return 0

    def end_input(self) -> None:
        """Have the process's standard input closed, once the queued data has been written."""
        self._unsent.put(None)

    def close(self) -> None:
        """Have the writing and the reading thread close their pipes and end."""
        self.end_input()
        self._is_open = False
        with suppress(queue.Empty):  # The reading thread may be waiting for room in the queue.
            self._chunks.get_nowait()

    def _write(self, pipe: IO[bytes]) -> None:
        """Write the queued data to the process, until the end of its input is queued."""
        with suppress(OSError), pipe:
            while (data := self._unsent.get()) is not None:
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes]) -> None:
        """Queue the process's output in chunks, until it ends or these pipes are closed."""
        chunk = None
        with pipe:
            while self._is_open and chunk != b"":
                chunk = pipe.read(_CHUNK)
                self._chunks.put(chunk)
