"""This module is a guest's end of the connection to its worker. A guest runs a user's Python code.

It reads the worker's requests, and reports whatever goes wrong in that code.
"""

import _thread
import os
import random
import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter, sleep
from typing import Any, NoReturn

from karty.bots.faults import Fault, Limits, LoadError, out_of_memory
from karty.bots.process import confinement, protocol
from karty.bots.process.working_folder import follow_windows_paths, work_in
from karty.core.errors import InputError, error_text
from karty.core.faults import FaultKind, classify
from karty.core.tracebacks import user_traceback
from karty.core.translatable import rewritten
from karty.text.translation import as_data

_MAX_SECONDS_BETWEEN_REPORTS = 0.3


class WorkerLink:
    """A `WorkerLink` talks to the worker, and holds the user's code in this process to limits."""

    def __init__(self) -> None:
        """Take over the process's pipes, and read the worker's load request.

        The request names the game, the rules, the limits and the code. None of that code runs yet.
        """
        requests, self._replies = confinement.take_over_pipes()
        if sys.platform != "linux":
            confinement.watch_worker()
        self._read = os.fdopen(requests, "rb").read
        self.reply(protocol.READY)
        self.request = protocol.LoadRequest(*self.read())
        self.folder = str(Path(self.request.folder).absolute())
        """The folder of the user's file."""
        self._limits = Limits(*self.request.limits)
        self._console = confinement.FakeConsole(self._limits, self._abort_with_fault)
        self._busy_since: float | None = None

    def confine(self) -> None:
        """Replace the console, limit the memory, and change to the user's working folder."""
        self._console.install()
        confinement.limit_memory(self._limits.megabytes)
        confinement.use_batch_scheduling()
        work_in(Path(self.request.working_folder))
        follow_windows_paths([self.request.source or "", *self.request.modules.values()])

    def read(self) -> Any:
        """Wait for the worker's next request, and return it."""
        return protocol.read_request(self._read)

    def reply(self, reply: bytes) -> None:
        """Write one line to the worker."""
        os.write(self._replies, reply + b"\n")

    def begin_task(self, allowances: int = 1) -> None:
        """Note that the user's code is about to run, and may print so many times the limit."""
        self._console.allowance = allowances * self._limits.printed_bytes
        self._busy_since = perf_counter()

    def end_task(self, reply: bytes) -> None:
        """Send the reply that completes a request."""
        self._busy_since = None
        self.reply(reply)

    def watch_for_slow_code(self) -> None:
        """Start sending the worker the stack of slow code, to be shown if its time runs out.

        This takes a thread, since Windows has no signal by which the worker could ask.
        """
        _thread.start_new_thread(self._report_slow_code, (_thread.get_ident(),))

    def report_error(self, error: BaseException, *, is_loading: bool) -> None:
        """Report an exception as the matching kind of fault."""
        self._busy_since = None
        is_load = isinstance(error, InputError) and is_loading
        cause = (error.__cause__ or error) if is_load else error
        if isinstance(cause, MemoryError):
            confinement.limit_memory(None)
            fault = out_of_memory(self._limits)
        else:
            fault = Fault(*classify(cause))
            if is_load and fault.kind is not FaultKind.EXIT:
                reason = error.reason if isinstance(error, LoadError) else error_text(error)
                fault = Fault(FaultKind.LOAD, reason)
        self._report(protocol.FAULT, fault, user_traceback(cause))

    def _report_slow_code(self, working_thread: int) -> None:
        """Keep sending the worker that thread's stack, whenever its task has run for a while."""
        pause = min(self._limits.move_seconds / 3, _MAX_SECONDS_BETWEEN_REPORTS)
        while True:
            sleep(pause)
            since = self._busy_since
            if since is not None and perf_counter() - since > pause:
                trace = user_traceback(None, sys._current_frames()[working_thread])
                self._report(protocol.SLOW_STACK, Fault(FaultKind.TIMEOUT, ""), trace)

    def _abort_with_fault(self, fault: Fault) -> NoReturn:
        """Report a fault with the current stack, and exit at once.

        Nothing is raised, since a bare `except` in the user's code would swallow it.
        """
        confinement.limit_memory(None)
        self._report(protocol.FAULT, fault, user_traceback(None))
        os._exit(1)

    def _report(self, mark: bytes, fault: Fault, trace: str) -> None:
        """Send the worker a fault, with its traceback and the latest output, in a `mark` line."""
        import json

        def tidied(text: str) -> str:
            """Shorten the text, and remove the teacher's folder, which means nothing to others."""
            return protocol.shortened(text.replace(self.folder + os.sep, ""))

        texts = (fault.kind, fault.reason, trace, self._console.tail)
        self.reply(mark + json.dumps([as_data(rewritten(each, tidied)) for each in texts]).encode())


def seed_libraries(seed: int) -> None:
    """Seed the `random` module, and NumPy's global generator if NumPy is loaded."""
    random.seed(seed)
    if "numpy" in sys.modules:
        import_module("numpy.random").seed(seed % 2**32)
