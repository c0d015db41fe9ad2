"""A strategy's process uses this module to restrict itself before it runs an entrant's code.

These restrictions guard against mistakes. Code that sets out to undo them can do so, but it cannot
undo the `sandbox`.
"""

import faulthandler
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from karty.bots.faults import Fault, Limits, too_much_output
from karty.core.faults import FaultKind
from karty.core.files import MEGABYTE

Abort = Callable[[Fault], NoReturn]
_PRINTED_BYTES_KEPT = 1500


def take_over_pipes() -> tuple[int, int]:
    """Move the worker's pipes off stdin, stdout and stderr, so an entrant's output misses them.

    Return the new file descriptors for requests and for replies.
    """
    requests, replies, errors = map(os.dup, range(3))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    faulthandler.enable(errors, all_threads=False)
    return requests, replies


def watch_worker() -> None:
    """Start a thread that kills this process and its children when the worker ends.

    On Linux this is not needed, since the host arranges it.
    """
    import threading

    import psutil

    guest, worker = psutil.Process(), psutil.Process(os.getppid())

    def watch() -> None:
        worker.wait()
        for process in (*guest.children(recursive=True), guest):
            with suppress(psutil.Error):
                process.kill()

    threading.Thread(target=watch, daemon=True).start()


def use_batch_scheduling() -> None:
    """Ask Linux for batch scheduling, so that waking this thread pre-empts no running process.

    A worker and its guests answer each other in turn, so pre-emption only adds a context switch.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def limit_memory(megabytes: int | None) -> None:
    """Make allocations beyond `megabytes` fail on Linux, or lift that limit if it is None.

    On every system, the worker also watches the memory from outside.
    """
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        limit = ceiling if megabytes is None else megabytes * MEGABYTE
        if ceiling != resource.RLIM_INFINITY:
            limit = min(limit, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, ceiling))


class FakeConsole(io.RawIOBase):
    """A `FakeConsole` replaces an entrant's stdin, stdout and stderr, and keeps its last output.

    Reading from it, or printing too much, is a fault.
    """

    def __init__(self, limits: Limits, abort: Abort) -> None:
        """Set up a console that calls `abort` with a fault on any read, or on too much output."""
        self.allowance = limits.printed_bytes
        """The number of bytes that may still be printed."""
        self._limits = limits
        self._abort = abort
        self._tail = b""

    def install(self) -> None:
        """Make this console the process's standard input, output and error."""
        stream: Any = self
        text = io.TextIOWrapper(stream, "utf-8", "replace", "\n", write_through=True)
        sys.stdin = sys.stdout = sys.stderr = text
        sys.__stdin__ = sys.__stdout__ = sys.__stderr__ = text  # type: ignore[misc]

    @property
    def tail(self) -> str:
        """Return the end of what has been printed."""
        return self._tail.decode(errors="ignore")

    def readable(self) -> bool:
        """Return True, so that an attempt to read reaches `readinto` and is reported as a fault."""
        return True

    def writable(self) -> bool:
        """Return True, since an entrant may print."""
        return True

    def close(self) -> None:
        """Stay open, since `exit()` closes stdin, and this object is stdout and stderr too."""

    def readinto(self, _: Any) -> NoReturn:
        """Abort with a fault, since an entrant may not ask for keyboard input."""
        self._abort(Fault.of(FaultKind.INPUT, "input"))

    def write(self, data: Any) -> int:
        """Keep the end of the output, and abort with a fault if too much has been printed."""
        self._tail = (self._tail + data[-_PRINTED_BYTES_KEPT:])[-_PRINTED_BYTES_KEPT:]
        self.allowance -= len(data)
        if self.allowance < 0:
            self._abort(too_much_output(self._limits))
        return len(data)


class ImportHook:
    """An `ImportHook` calls a callback just before a given module is first imported."""

    def __init__(self, module: str, callback: Callable[[], None]) -> None:
        """Install an import hook that calls `callback` just before `module` is first imported."""
        self._module = module
        self._callback: Callable[[], None] | None = callback
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        """Call the callback the first time that the module is sought, and let the import go on."""
        if name == self._module and self._callback:
            callback, self._callback = self._callback, None
            callback()
