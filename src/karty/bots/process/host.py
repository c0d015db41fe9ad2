"""A worker controls a Python strategy's process from here: it loads it, and times its answers."""

from contextlib import suppress

from karty.bots.faults import FaultError, Limits
from karty.bots.process import guest, protocol
from karty.bots.process.child import ProcessLocation
from karty.bots.process.python_process import GARBLED_REPLY, PythonProcess, Task
from karty.catalogue.definition import GameDefinition
from karty.compiled.cache import cache_folder

# Importing the guest here too leaves its bytecode cached, which a sandbox cannot write.
_GUESTS_PACKAGE = guest.__name__.rpartition(".")[0]


class GuestProcess(PythonProcess):
    """A `GuestProcess` is a worker's handle on the process that runs one Python strategy.

    Any call may raise `FaultError`. The process is of no more use then, and must be killed.
    """

    def __init__(self, game: GameDefinition, limits: Limits, place: ProcessLocation) -> None:
        """Start a process for one Python strategy, in the folder and any sandbox of `place`.

        This neither waits for the process to start nor sends it the strategy.
        """
        self._game, self._limits = game, limits
        self._is_sandboxed = place.sandbox is not None
        super().__init__(_GUESTS_PACKAGE, limits, place)
        self._notices_left = [protocol.LOADING_NUMPY, protocol.LOADING_NUMBA]
        self._is_fork_server = False
        self.was_off_the_clock = False
        """Whether the last answer included loading NumPy or Numba."""

    @property
    def has_loaded_search(self) -> bool:
        """Return whether the process has loaded Numba, which searching strategies need."""
        return protocol.LOADING_NUMBA not in self._notices_left

    def import_libraries(self, request: protocol.LoadRequest) -> None:
        """Send the strategy's code, and have the process import the libraries that it uses."""
        reply = self._ask(tuple(request), self._limits.load_seconds, "load")
        self._is_fork_server = reply == protocol.COPY_READY
        self._notices_left_at_fork = self._notices_left.copy()
        if self._is_fork_server:
            self.child.family.note_fork_server()
        elif reply != protocol.READY:
            raise FaultError(GARBLED_REPLY)

    def begin_block(self, seed: int) -> None:
        """Have the process load the strategy afresh, for a block of games with this seed."""
        self._notices_left = self._notices_left_at_fork.copy()
        if self._ask(seed, self._limits.load_seconds, "load") != protocol.READY:
            raise FaultError(GARBLED_REPLY)
        self.child.check_memory()

    def move(self, question: protocol.Question) -> tuple[list[str], str]:
        """Return the strategy's move, which has yet to be checked, and who chose it."""
        reply = self._ask(question, self._limits.move_seconds, "move")
        chooser, _, move = reply[1:].decode(errors="replace").partition(protocol.SEPARATOR)
        if reply[:1] != protocol.MOVE or not (chooser.isidentifier() or not chooser):
            raise FaultError(GARBLED_REPLY)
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
                return self._ask(None, self._limits.load_seconds, "load") == protocol.COPY_READY
        return False

    def _ask(self, request: object, seconds: float, task: Task) -> bytes:
        """Send a request and return the reply, allowing more time if NumPy or Numba must load."""
        self.was_off_the_clock = False
        reply = self.exchange(request, seconds, task)
        while reply in self._notices_left:
            self._notices_left.remove(reply)
            kernels = self._cached_kernels() if reply == protocol.LOADING_NUMBA else {}
            self.was_off_the_clock = True
            longer = seconds + self._limits.load_seconds
            reply = self.exchange(kernels, longer, task, loads_library=True)
        return reply

    def _cached_kernels(self) -> dict[str, bytes]:
        """Compile the search, and return the cache's files if a sandbox needs them sent."""
        self._game.warm_up()
        folder = cache_folder() if self._is_sandboxed else None
        if folder is None:
            return {}
        return {
            path.relative_to(folder.parent).as_posix(): path.read_bytes()
            for path in folder.rglob("*.nb[ic]")
        }
