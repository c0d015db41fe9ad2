"""What a guest does to its own process before it runs an entrant's code.

These are guards against mistakes. Code that sets out to undo them can, but not the `sandbox`.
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
    """Move the pipes to the worker aside, and return those for requests and for replies."""
    requests, replies, errors = map(os.dup, range(3))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    faulthandler.enable(errors, all_threads=False)
    return requests, replies


def watch_worker() -> None:
    """End this process and its children when the worker ends. On Linux the host sees to that."""
    import threading

    import psutil

    guest, worker = psutil.Process(), psutil.Process(os.getppid())

    def watch() -> None:
        worker.wait()
        for process in (*guest.children(recursive=True), guest):
            with suppress(psutil.Error):
                process.kill()

    threading.Thread(target=watch, daemon=True).start()


def take_turns() -> None:
    """Tell Linux not to interrupt a running process for this thread's sake.

    A worker and its guests answer each other in turn, so an interruption only adds a switch.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def limit_memory(megabytes: int | None) -> None:
    """Have larger allocations fail, where the system can; the worker also watches from outside."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        limit = ceiling if megabytes is None else megabytes * MEGABYTE
        if ceiling != resource.RLIM_INFINITY:
            limit = min(limit, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, ceiling))


class FakeConsole(io.RawIOBase):
    """Stands in for the terminal: keeps the end of what is printed, and has nothing to read."""

    def __init__(self, limits: Limits, abort: Abort) -> None:
        self.printed = 0
        """Bytes since this was last set to 0."""
        self._limits = limits
        self._abort = abort
        self._tail = b""

    def install(self) -> None:
        stream: Any = self
        text = io.TextIOWrapper(stream, "utf-8", "replace", "\n", write_through=True)
        sys.stdin = sys.stdout = sys.stderr = text
        sys.__stdin__ = sys.__stdout__ = sys.__stderr__ = text  # type: ignore[misc]

    @property
    def tail(self) -> str:
        return self._tail.decode(errors="ignore")

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """It stays open, since `exit()` closes the standard input and all three streams are one."""

    def readinto(self, _: Any) -> NoReturn:
        self._abort(Fault(FaultKind.INPUT, "asked for keyboard input, which nobody will type"))

    def write(self, data: Any) -> int:
        self._tail = (self._tail + data[-_PRINTED_BYTES_KEPT:])[-_PRINTED_BYTES_KEPT:]
        self.printed += len(data)
        if self.printed > self._limits.printed_bytes:
            self._abort(too_much_output(self._limits))
        return len(data)


class ImportHook:
    """Calls back just before a module is first imported."""

    def __init__(self, module: str, callback: Callable[[], None]) -> None:
        self._module = module
        self._callback: Callable[[], None] | None = callback
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == self._module and self._callback:
            callback, self._callback = self._callback, None
            callback()
