"""This module runs in an entrant's own process: it loads a strategy and answers with its moves.

Each block of games gets a newly loaded strategy, in a process that has run no code of the
entrant's. Whatever goes wrong is reported, and ends the process.
"""

import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from karty.bots.borrowing import BorrowingWatch
from karty.bots.imports import SeatModules, is_installed
from karty.bots.loader import class_in_file, class_in_module, strategy_of
from karty.bots.process import confinement, protocol
from karty.bots.process.fork_server import ForkServer, can_fork
from karty.bots.process.worker_link import WorkerLink, seed_libraries
from karty.bots.sources import import_words, top_level_imports
from karty.catalogue import game_named
from karty.core.match import Agent
from karty.core.streams import Stream

_WRITABLE_IN_A_SANDBOX = ("/tmp", "/dev/shm")


class Guest:
    """A `Guest` runs one Python strategy in a child process, and answers the worker's requests."""

    def __init__(self) -> None:
        """Connect to the worker, and set up the game that it names. No strategy is loaded yet."""
        self._link = WorkerLink()
        self._request = request = self._link.request
        self._root, self._folder = Path.cwd(), self._link.folder
        self._game = game_named(request.game)
        self._rules = self._game.rules.changed(request.rules)
        self._borrowing = BorrowingWatch(self._game)
        self._wire, self._rng = self._game.wire(self._rules), Stream(0)
        self._is_loaded = self._is_warm = False

    def run(self) -> NoReturn:
        """Restrict this process, import the libraries, and play blocks of games until it ends.

        Where forking is safe, each block is played in a fresh copy. Elsewhere, only one is played.
        """
        confinement.ImportHook("numpy", lambda: self._announce_import(protocol.LOADING_NUMPY))
        confinement.ImportHook("numba", lambda: self._announce_import(protocol.LOADING_NUMBA))
        self._link.confine()
        self._import_libraries()
        if not can_fork():
            self._link.reply(protocol.READY)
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
        self._link.reply(protocol.COPY_READY)
        self._play_block()

    def _play_block(self) -> None:
        """Load the strategy, and answer requests for moves until the block of games ends."""
        try:
            seed_libraries(self._link.read())
            self._link.begin_task()
            self._link.watch_for_slow_code()
            agent = self._game.agent(self._load_strategy())
            self._is_loaded = True
            self._answer(protocol.READY)
            while question := self._link.read():
                self._answer(self._move(agent, question))
        except BaseException as error:
            confinement.limit_memory(None)
            self._link.report_error(error, is_loading=not self._is_loaded)
            os._exit(1)

    def _load_strategy(self) -> object:
        """Run the file or import the module that the worker named, and return its strategy."""
        request, base = self._request, self._game.strategy_class
        if request.source is None:
            sys.path.append(self._folder)
            return strategy_of(class_in_module(request.origin, request.class_name or "", base))
        path = str(Path(self._folder, Path(request.origin).name))
        modules = SeatModules(path, request.modules, is_alone=True)
        return strategy_of(class_in_file(request.source, request.class_name, base, modules))

    def _move(self, agent: Agent, question: protocol.Question) -> bytes:
        """Ask the strategy for its move, and return the reply. A seed first starts a new game."""
        self._link.begin_task()
        seed, data = question
        if seed is not None:
            self._wire, self._rng = self._game.wire(self._rules), Stream(seed)
            seed_libraries(seed)
            agent.start_game()
        move, chooser = self._borrowing.decide(agent, self._wire.decode(data, self._rng))
        return protocol.MOVE + f"{chooser}{protocol.SEPARATOR}{' '.join(move)}".encode()

    def _warm_up(self) -> None:
        """Load the game's compiled search, so that no timed move has to wait for it."""
        self._is_warm = True
        self._game.warm_up()

    def _answer(self, reply: bytes) -> None:
        """Send the reply that completes a request, after loading the search if it is in use."""
        if not self._is_warm and "numba" in sys.modules:
            self._warm_up()  # The worker is still allowing extra time for loading Numba.
        self._link.end_task(reply)

    def _announce_import(self, notice: bytes) -> None:
        """Notify the worker that NumPy or Numba is about to load, and save any kernels it sends."""
        self._link.reply(notice)
        kernels: dict[str, bytes] = self._link.read()
        for name, content in kernels.items():
            path = Path(os.environ["KARTY_CACHE_DIR"], name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
