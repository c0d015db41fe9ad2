"""A worker starts a guest from here: a Python process that runs a user's code, within limits."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.process import protocol
from karty.bots.process.child import Child, LineTooLongError, ProcessLocation
from karty.bots.process.sandbox import python_path
from karty.core.errors import KartyError
from karty.core.faults import FaultKind
from karty.core.translatable import joined, rewritten
from karty.text.translation import from_data, translatable

GARBLED_REPLY = Fault.of(FaultKind.CRASH, "garbled")
FIXED_ENVIRONMENT = {
    "MPLBACKEND": "agg",  # A notebook's plot must not open a window, and wait.
    "LOKY_MAX_CPU_COUNT": "1",  # An experiment that the file runs must start no workers.
    "PYTHONHASHSEED": "0",  # Otherwise a set of suits would have another order in each process.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
"""The environment variables under which a user's Python code runs."""
_SECONDS_TO_START = 120.0

Task = Literal["load", "move"]
"""What a guest has been asked to do."""


class PythonProcess:
    """A `PythonProcess` is a worker's handle on a guest, whose other end is a `WorkerLink`.

    Any call may raise `FaultError`.
    """

    def __init__(self, module: str, limits: Limits, place: ProcessLocation) -> None:
        """Run karty's `module` in a new process, in the folder and any sandbox of `place`.

        This does not wait for the process to start.
        """
        python, environment = _interpreter(is_sandboxed=place.sandbox is not None)
        self.child = Child([python, "-P", "-m", module], limits, place, environment=environment)

    def await_start(self) -> None:
        """Wait until the new process reports that it is ready."""
        with suppress(FaultError, LineTooLongError):
            if self.child.read_line(_SECONDS_TO_START) == protocol.READY:
                return
        # No code of the entrant's has run yet, so it is not to blame.
        cause = self.child.end_and_read_errors().rpartition("\n")[2]
        raise KartyError(f"Cannot start a process for an entrant. {cause}")

    def exchange(
        self, request: object, seconds: float, task: Task, *, loads_library: bool = False
    ) -> bytes:
        """Send one request, and return the first line of the reply as `next_reply` does."""
        self.child.pipes.send(protocol.framed(request))
        return self.next_reply(seconds, task, loads_library=loads_library)

    def next_reply(self, seconds: float, task: Task, *, loads_library: bool = False) -> bytes:
        """Return the next line, or raise `FaultError` if it reports a fault or comes too late.

        The reason for a timeout names the `task`, and says if NumPy or Numba had to be loaded.
        """
        try:
            reply = self.child.read_line(seconds, skip_prefix=protocol.SLOW_STACK)
        except LineTooLongError:
            raise FaultError(GARBLED_REPLY) from None
        if reply is None:
            reason = translatable(f"fault.timeout.{task}", seconds=seconds)
            if loads_library:
                reason = joined(reason, translatable("fault.timeout.libraries"))
            last_seen = _fault_in(self.child.last_skipped_line)
            raise FaultError(last_seen._replace(kind=FaultKind.TIMEOUT, reason=reason))
        if reply[:1] == protocol.FAULT:
            raise FaultError(_fault_in(reply))
        return reply


def _interpreter(*, is_sandboxed: bool) -> tuple[str, dict[str, str]]:
    """Return the Python executable and the environment variables for a guest's process."""
    python, environment = sys.executable, dict(FIXED_ENVIRONMENT)
    search_path = python_path() if is_sandboxed else sys.path
    environment["PYTHONPATH"] = os.pathsep.join(str(Path(each).absolute()) for each in search_path)
    if is_sandboxed:
        environment["KARTY_CACHE_DIR"] = "/tmp/kernels"
    if sys.platform == "win32":
        # A virtual environment's python.exe only launches the process that is to be watched.
        python, environment["__PYVENV_LAUNCHER__"] = sys._base_executable, python
    return python, environment


def _fault_in(reply: bytes) -> Fault:
    """Return the fault that a guest reports in this reply."""
    with suppress(ValueError, RecursionError):
        match json.loads(reply[1:]):
            case [str(kind), data, str(trace), str(output)]:
                reason = rewritten(from_data(data), _storable)
                return Fault(FaultKind(kind), reason, _storable(trace), _storable(output))
    return GARBLED_REPLY


def _storable(text: str) -> str:
    """Return the text shortened, and without the lone surrogates that no file can hold."""
    return protocol.shortened(text).encode(errors="replace").decode()
