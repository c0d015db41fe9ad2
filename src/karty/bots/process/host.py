"""A worker controls a Python strategy's process from here: it loads it, and times its answers."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.process import guest, protocol
from karty.bots.process.child import Child, LineTooLongError, ProcessLocation
from karty.bots.process.sandbox import python_path
from karty.catalogue.definition import GameDefinition, warm_up
from karty.compiled.cache import cache_folder
from karty.core.errors import KartyError
from karty.core.faults import FaultKind

_SECONDS_TO_START = 120.0
_GARBLED_REPLY = Fault(FaultKind.CRASH, "wrote stray data into karty's own pipe")
# Importing the guest here too leaves its bytecode cached, which a sandbox cannot write.
_GUESTS_PACKAGE = guest.__name__.rpartition(".")[0]
_FIXED_ENVIRONMENT = {
    "MPLBACKEND": "agg",  # A notebook's plot must not open a window, and wait.
    "LOKY_MAX_CPU_COUNT": "1",  # An experiment that the file runs must start no workers.
    "PYTHONHASHSEED": "0",  # Otherwise a set of suits would have another order in each process.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class GuestProcess:
    """A `GuestProcess` is a worker's handle on the process that runs one Python strategy.

    Any call may raise `FaultError`. The process is of no more use then, and must be killed.
    """

    def __init__(self, game: GameDefinition, limits: Limits, place: ProcessLocation) -> None:
        """Start a process for one Python strategy, in the folder and any sandbox of `place`.

        This neither waits for the process to start nor sends it the strategy.
        """
        self._game, self._limits = game, limits
        self._is_sandboxed = place.sandbox is not None
        python, environment = _interpreter(is_sandboxed=self._is_sandboxed)
        self.child = Child(
            [python, "-P", "-m", _GUESTS_PACKAGE], limits, place, environment=environment
        )
        self._notices_left = [protocol.LOADING_NUMPY, protocol.LOADING_NUMBA]
        self._is_fork_server = False
        self.was_off_the_clock = False
        """Whether the last answer included loading NumPy or Numba."""

    @property
    def has_loaded_search(self) -> bool:
        """Return whether the process has loaded Numba, which searching strategies need."""
        return protocol.LOADING_NUMBA not in self._notices_left

    def await_start(self) -> None:
        """Wait until the new process reports that it is ready."""
        with suppress(FaultError, LineTooLongError):
            if self.child.read_line(_SECONDS_TO_START) == protocol.READY:
                return
        # No code of the entrant's has run yet, so it is not to blame.
        cause = self.child.end_and_read_errors().rpartition("\n")[2]
        raise KartyError(f"Cannot start a process for an entrant. {cause}")

    def import_libraries(self, request: protocol.LoadRequest) -> None:
        """Send the strategy's code, and have the process import the libraries that it uses."""
        reply = self._ask(tuple(request), self._limits.load_seconds, "to load")
        self._is_fork_server = reply == protocol.COPY_READY
        self._notices_left_at_fork = self._notices_left.copy()
        if self._is_fork_server:
            self.child.family.note_fork_server()
        elif reply != protocol.READY:
            raise FaultError(_GARBLED_REPLY)

    def begin_block(self, seed: int) -> None:
        """Have the process load the strategy afresh, for a block of games with this seed."""
        self._notices_left = self._notices_left_at_fork.copy()
        if self._ask(seed, self._limits.load_seconds, "to load") != protocol.READY:
            raise FaultError(_GARBLED_REPLY)
        self.child.check_memory()

    def move(self, question: protocol.Question) -> tuple[list[str], str]:
        """Return the strategy's move, which has yet to be checked, and who chose it."""
        reply = self._ask(question, self._limits.move_seconds, "over a move")
        chooser, _, move = reply[1:].decode(errors="replace").partition(protocol.SEPARATOR)
        if reply[:1] != protocol.MOVE or not (chooser.isidentifier() or not chooser):
            raise FaultError(_GARBLED_REPLY)
        return move.split(" "), chooser

    def end_block(self) -> bool:
        """End a block of games, and return whether the process is ready for another.

        If it is not, the caller must kill it.
        """
        needs_search_first = self.has_loaded_search and protocol.LOADING_NUMBA in (
            self._notices_left_at_fork
        )
        if self._is_fork_server and not needs_search_first:
            with suppress(FaultError):
                self.child.family.forget_members()
                return self._ask(None, self._limits.load_seconds, "") == protocol.COPY_READY
        return False

    def _ask(self, request: object, seconds: float, task: str) -> bytes:
        """Send a request and return the reply, allowing more time if NumPy or Numba must load."""
        self.was_off_the_clock = False
        reply = self._exchange(request, seconds, task)
        while reply in self._notices_left:
            self._notices_left.remove(reply)
            kernels = self._cached_kernels() if reply == protocol.LOADING_NUMBA else {}
            self.was_off_the_clock = True
            longer = seconds + self._limits.load_seconds
            reply = self._exchange(kernels, longer, f"{task}, with loading NumPy or Numba")
        if reply[:1] == protocol.FAULT:
            raise FaultError(_fault_in(reply))
        return reply

    def _exchange(self, request: object, seconds: float, task: str) -> bytes:
        """Send one request and return the next line, or raise a fault if it comes too late."""
        self.child.pipes.send(protocol.framed(request))
        try:
            reply = self.child.read_line(seconds, skip_prefix=protocol.SLOW_STACK)
        except LineTooLongError:
            raise FaultError(_GARBLED_REPLY) from None
        if reply is None:
            reason = f"took more than {seconds:g} s {task}"
            last_seen = _fault_in(self.child.last_skipped_line)
            raise FaultError(last_seen._replace(kind=FaultKind.TIMEOUT, reason=reason))
        return reply

    def _cached_kernels(self) -> dict[str, bytes]:
        """Compile the search, and return the cache's files if a sandbox needs them sent."""
        warm_up(self._game)
        folder = cache_folder() if self._is_sandboxed else None
        if folder is None:
            return {}
        return {
            path.relative_to(folder.parent).as_posix(): path.read_bytes()
            for path in folder.rglob("*.nb[ic]")
        }


def _interpreter(*, is_sandboxed: bool) -> tuple[str, dict[str, str]]:
    """Return the Python executable and the environment variables for a strategy's process."""
    python, environment = sys.executable, dict(_FIXED_ENVIRONMENT)
    search_path = python_path() if is_sandboxed else sys.path
    environment["PYTHONPATH"] = os.pathsep.join(str(Path(each).absolute()) for each in search_path)
    if is_sandboxed:
        environment["KARTY_CACHE_DIR"] = "/tmp/kernels"
    if sys.platform == "win32":
        # A virtual environment's python.exe only launches the process that is to be watched.
        python, environment["__PYVENV_LAUNCHER__"] = sys._base_executable, python
    return python, environment


def _fault_in(reply: bytes) -> Fault:
    """Return the fault that the strategy's process reports in this reply."""
    with suppress(ValueError, RecursionError):
        match json.loads(reply[1:]):
            case [str(kind), str(reason), str(trace), str(output)]:
                return Fault(
                    FaultKind(kind), _storable(reason), _storable(trace), _storable(output)
                )
    return _GARBLED_REPLY


def _storable(text: str) -> str:
    """Return the text shortened, and without the lone surrogates that no file can hold."""
    return protocol.shortened(text).encode(errors="replace").decode()
