"""This module runs in an entrant's own process: it loads a strategy and answers with its moves.

Each block of games gets a newly loaded strategy, in a process that has run no code of the
entrant's. Whatever goes wrong is reported, and ends the process.
"""

import _thread
import os
import random
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from time import perf_counter, sleep
from typing import NoReturn

from karty.bots.borrowing import BorrowingWatch
from karty.bots.faults import Fault, Limits, out_of_memory
from karty.bots.imports import SeatModules, is_installed
from karty.bots.loader import class_in_module, instance_of, strategy_in_file
from karty.bots.process import confinement, protocol
from karty.bots.process.fork_server import ForkServer, can_fork
from karty.bots.process.working_folder import follow_windows_paths, work_in
from karty.bots.sources import import_words, top_level_imports
from karty.catalogue import game_named
from karty.catalogue.definition import warm_up
from karty.core.errors import InputError
from karty.core.faults import FaultKind, classify
from karty.core.match import Agent
from karty.core.streams import Stream
from karty.core.tracebacks import user_traceback

_MAX_SECONDS_BETWEEN_REPORTS = 0.3
_WRITABLE_IN_A_SANDBOX = ("/tmp", "/dev/shm")


class Guest:
    """A `Guest` runs one Python strategy in a child process, and answers the worker's requests."""

    def __init__(self) -> None:
        """Set up the strategy's process: take over the pipes, and read the worker's load request.

        The request names the game, the rules, the limits and the strategy. None of the strategy's
        code runs yet.
        """
        requests, self._replies = confinement.take_over_pipes()
        if sys.platform != "linux":
            confinement.watch_worker()
        self._read = os.fdopen(requests, "rb").read
        self._reply(protocol.READY)
        self._request = request = protocol.LoadRequest(*protocol.read_request(self._read))
        self._root, self._folder = Path.cwd(), str(Path(request.folder).absolute())
        self._limits = Limits(*request.limits)
        self._game = game_named(request.game)
        self._rules = self._game.rules.changed(request.rules)
        self._console = confinement.FakeConsole(self._limits, self._abort_with_fault)
        self._borrowing = BorrowingWatch(self._game)
        self._wire, self._rng = self._game.wire(self._rules), Stream(0)
        self._is_loaded = self._is_warm = False
        self._busy_since: float | None = None

    def run(self) -> NoReturn:
        """Restrict this process, import the libraries, and play blocks of games until it ends.

        Where forking is safe, each block is played in a fresh copy. Elsewhere, only one is played.
        """
        self._console.install()
        confinement.ImportHook("numpy", lambda: self._announce_import(protocol.LOADING_NUMPY))
        confinement.ImportHook("numba", lambda: self._announce_import(protocol.LOADING_NUMBA))
        confinement.limit_memory(self._limits.megabytes)
        confinement.use_batch_scheduling()
        work_in(Path(self._request.working_folder))
        follow_windows_paths([self._request.source or "", *self._request.modules.values()])
        self._import_libraries()
        if not can_fork():
            self._reply(protocol.READY)
            self._play_block()
            os._exit(0)
        is_sandboxed = self._request.is_sandboxed
        server = ForkServer(_WRITABLE_IN_A_SANDBOX if is_sandboxed else [str(self._root)])
        while True:
            server.run_in_copy(self._play_block_in_copy)

    def _import_libraries(self) -> None:
        """Import in advance the libraries that the strategy is sure to import.

        A failure is ignored here, since it comes again when the strategy is loaded.
        """
        source = self._request.source or ""
        names = top_level_imports(source)
        if any("numpy" in import_words(text) for text in (source, *self._request.modules.values())):
            names.append("numpy.random")  # It needs a seed even if it is imported later.
        for name in names:
            with suppress(Exception):
                if is_installed(name.partition(".")[0]):
                    import_module(name)
        if self._request.loads_search or "numba" in sys.modules:
            self._warm_up()

    def _play_block_in_copy(self) -> None:
        """Report to the worker that this forked copy is ready, and play a block of games."""
        self._reply(protocol.COPY_READY)
        self._play_block()

    def _play_block(self) -> None:
        """Load the strategy, and answer requests for moves until the block of games ends."""
        try:
            _seed_libraries(protocol.read_request(self._read))
            self._busy_since = perf_counter()
            _thread.start_new_thread(self._report_slow_code, (_thread.get_ident(),))
            agent = self._game.agent(self._load_strategy())
            self._is_loaded = True
            self._answer(protocol.READY)
            while question := protocol.read_request(self._read):
                self._answer(self._move(agent, question))
        except BaseException as error:
            confinement.limit_memory(None)
            self._abort_with_error(error)

    def _load_strategy(self) -> object:
        """Run the file or import the module that the worker named, and return its strategy."""
        request, base = self._request, self._game.strategy_class
        if request.source is None:
            sys.path.append(self._folder)
            return instance_of(class_in_module(request.origin, request.class_name or "", base))
        path = str(Path(self._folder, Path(request.origin).name))
        modules = SeatModules(path, request.modules, is_alone=True)
        return strategy_in_file(request.source, request.class_name, base, modules)

    def _move(self, agent: Agent, question: protocol.Question) -> bytes:
        """Ask the strategy for its move, and return the reply. A seed first starts a new game."""
        (seed, data), self._busy_since = question, perf_counter()
        if seed is not None:
            self._wire, self._rng = self._game.wire(self._rules), Stream(seed)
            _seed_libraries(seed)
            agent.start_game()
        move, chooser = self._borrowing.decide(agent, self._wire.decode(data, self._rng))
        return protocol.MOVE + f"{chooser}{protocol.SEPARATOR}{' '.join(move)}".encode()

    def _warm_up(self) -> None:
        """Load the game's compiled search, so that no timed move has to wait for it."""
        self._is_warm = True
        warm_up(self._game)

    def _answer(self, reply: bytes) -> None:
        """Send the reply that completes a request, and reset the counts of output and of time."""
        if not self._is_warm and "numba" in sys.modules:
            self._warm_up()  # The worker is still allowing extra time for loading Numba.
        self._console.printed, self._busy_since = 0, None
        self._reply(reply)

    def _reply(self, reply: bytes) -> None:
        """Write one line to the worker."""
        os.write(self._replies, reply + b"\n")

    def _announce_import(self, notice: bytes) -> None:
        """Notify the worker that NumPy or Numba is about to load, and save any kernels it sends."""
        self._reply(notice)
        kernels: dict[str, bytes] = protocol.read_request(self._read)
        for name, content in kernels.items():
            path = Path(os.environ["KARTY_CACHE_DIR"], name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def _report_slow_code(self, playing_thread: int) -> None:
        """Keep sending the worker the stack of a slow strategy, to be shown if its time runs out.

        This runs in a thread, since Windows has no signal by which the host could ask.
        """
        pause = min(self._limits.move_seconds / 3, _MAX_SECONDS_BETWEEN_REPORTS)
        while True:
            sleep(pause)
            since = self._busy_since
            if since is not None and perf_counter() - since > pause:
                trace = user_traceback(None, sys._current_frames()[playing_thread])
                self._report(protocol.SLOW_STACK, Fault(FaultKind.TIMEOUT, ""), trace)

    def _abort_with_fault(self, fault: Fault) -> NoReturn:
        """Report a fault with the current stack, and exit at once.

        Nothing is raised, since a strategy's bare `except` would swallow it.
        """
        confinement.limit_memory(None)
        self._report(protocol.FAULT, fault, user_traceback(None))
        os._exit(1)

    def _abort_with_error(self, error: BaseException) -> NoReturn:
        """Report an exception as the matching kind of fault, and exit at once."""
        is_load = isinstance(error, InputError) and not self._is_loaded
        cause = (error.__cause__ or error) if is_load else error
        fault = Fault(*classify(cause))
        if fault.kind is FaultKind.MEMORY:
            fault = out_of_memory(self._limits)
        elif is_load and fault.kind is not FaultKind.EXIT:
            fault = Fault(FaultKind.LOAD, str(error).partition("\n  At: ")[0])
        self._report(protocol.FAULT, fault, user_traceback(cause))
        os._exit(1)

    def _report(self, mark: bytes, fault: Fault, trace: str) -> None:
        """Send the worker a fault, with its traceback and the latest output, in a `mark` line."""
        import json

        # The path of the teacher's folder is removed, since it is of no use to a student.
        texts = (fault.kind, fault.reason, trace, self._console.tail)
        short = [protocol.shortened(text.replace(self._folder + os.sep, "")) for text in texts]
        self._reply(mark + json.dumps(short).encode())


def _seed_libraries(seed: int) -> None:
    """Seed the `random` module, and NumPy's global generator if NumPy is loaded."""
    random.seed(seed)
    if "numpy" in sys.modules:
        import_module("numpy.random").seed(seed % 2**32)
