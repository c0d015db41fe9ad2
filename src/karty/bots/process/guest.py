"""The program in an entrant's own process: load one strategy, then answer for its views.

Whatever goes wrong is reported, and ends the process. It imports little, to start quickly.
"""

import _thread
import os
import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter, sleep
from types import ModuleType
from typing import NoReturn

from karty.bots.faults import Fault, Limits, out_of_memory
from karty.bots.imports import SeatModules
from karty.bots.loader import class_in_module, instance_of, strategy_in_file
from karty.bots.process import confinement, protocol
from karty.bots.sources import import_words
from karty.catalogue import game_named
from karty.core.definition import warm_up
from karty.core.errors import InputError
from karty.core.faults import FaultKind, classify
from karty.core.match import Agent, Wire
from karty.core.streams import Stream
from karty.core.tracebacks import users_stack

_MOST_SECONDS_BETWEEN_LOOKS = 0.3


class Lane:
    """A copy of the strategy, with its own copy of the user's modules and of `random`."""

    wire: Wire
    rng: Stream

    def __init__(self, agent: Agent, random: ModuleType | None) -> None:
        self.agent, self.random = agent, random


class Guest:
    def __init__(self) -> None:
        requests, self._replies = confinement.take_over_pipes()
        if sys.platform != "linux":
            confinement.watch_worker()
        self._read = os.fdopen(requests, "rb").read
        self._reply(protocol.READY)
        self._request = request = protocol.LoadRequest(*protocol.read_request(self._read))
        self._folder = str(Path(request.folder).absolute())
        self._limits = Limits(*request.limits)
        self._game = game_named(request.game)
        self._rules = self._game.rules.changed(request.rules)
        self._console = confinement.FakeConsole(self._limits, self._give_up_here)
        self._lanes: list[Lane] = []
        self._is_warm = False
        self._busy_since: float | None = perf_counter()

    def run(self) -> NoReturn:
        self._console.install()
        confinement.ImportHook("numpy", lambda: self._announce(protocol.LOADING_NUMPY))
        confinement.ImportHook("numba", lambda: self._announce(protocol.LOADING_NUMBA))
        _thread.start_new_thread(self._tell_whereabouts, (_thread.get_ident(),))
        confinement.limit_memory(self._limits.megabytes)
        try:
            self._add_lane()
            self._answer(protocol.READY)
            while True:
                self._answer(self._moves(protocol.read_request(self._read)))
        except BaseException as error:
            confinement.limit_memory(None)
            self._give_up_after(error)

    def _add_lane(self) -> None:
        request, base = self._request, self._game.strategy_class
        texts = (request.source or "", *request.modules.values())
        if self._lanes:
            sys.modules.pop("random", None)
        if any("random" in import_words(text) for text in texts):
            import_module("random")  # So that it is seeded, even if a function imports it.
        if request.source is None:
            sys.path.append(self._folder)
            strategy = instance_of(class_in_module(request.origin, request.class_name or "", base))
        else:
            path = str(Path(self._folder, Path(request.origin).name))
            modules = SeatModules(path, request.modules, is_alone=True)
            strategy = strategy_in_file(request.source, request.class_name, base, modules)
        self._lanes.append(Lane(self._game.agent(strategy), sys.modules.get("random")))

    def _moves(self, questions: list[protocol.Question]) -> bytes:
        lanes, moves, slowest = self._lanes, [""], 0.0
        for number, seed, data in questions:
            while number >= len(lanes):
                self._add_lane()
            lane = lanes[number]
            self._busy_since = started = perf_counter()
            if lane.random:
                sys.modules["random"] = lane.random
            if seed is not None:
                self._start_game(lane, seed)
            moves.append(" ".join(lane.agent.decide(lane.wire.decode(data, lane.rng))))
            self._console.printed = 0
            if (seconds := perf_counter() - started) > slowest:
                slowest = seconds
        return b"%b%f%b" % (protocol.MOVES, slowest, protocol.SEPARATOR.join(moves).encode())

    def _start_game(self, lane: Lane, seed: int) -> None:
        lane.wire, lane.rng = self._game.wire(self._rules), Stream(seed)
        if random := sys.modules.get("random"):
            random.seed(seed)
        lane.agent.start_game()

    def _answer(self, reply: bytes) -> None:
        if not self._is_warm and "numba" in sys.modules:
            self._is_warm = True
            warm_up(self._game)  # While the clock is still stopped.
        self._console.printed, self._busy_since = 0, None
        self._reply(reply)

    def _reply(self, reply: bytes) -> None:
        os.write(self._replies, reply + b"\n")

    def _announce(self, notice: bytes) -> None:
        self._reply(notice)
        kernels: dict[str, bytes] = protocol.read_request(self._read)
        for name, content in kernels.items():
            path = Path(os.environ["KARTY_CACHE_DIR"], name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def _tell_whereabouts(self, playing_thread: int) -> None:
        """In a thread, since Windows has no signal by which the host could ask."""
        pause = min(self._limits.move_seconds / 3, _MOST_SECONDS_BETWEEN_LOOKS)
        while True:
            sleep(pause)
            since = self._busy_since
            if since is not None and perf_counter() - since > pause:
                trace = users_stack(None, sys._current_frames()[playing_thread])
                self._report(protocol.WHEREABOUTS, Fault(FaultKind.TIMEOUT, ""), trace)

    def _give_up_here(self, fault: Fault) -> NoReturn:
        """End without raising, which a strategy's bare `except` would swallow."""
        confinement.limit_memory(None)
        self._report(protocol.FAULT, fault, users_stack(None))
        os._exit(1)

    def _give_up_after(self, error: BaseException) -> NoReturn:
        is_load = isinstance(error, InputError) and not self._lanes
        cause = (error.__cause__ or error) if is_load else error
        fault = Fault(*classify(cause))
        if fault.kind is FaultKind.MEMORY:
            fault = out_of_memory(self._limits)
        elif is_load and fault.kind is not FaultKind.EXIT:
            fault = Fault(FaultKind.LOAD, str(error).partition("\n  At: ")[0])
        self._report(protocol.FAULT, fault, users_stack(cause))
        os._exit(1)

    def _report(self, mark: bytes, fault: Fault, trace: str) -> None:
        import json

        # Where the teacher keeps the files is of no use to a student.
        texts = (fault.kind, fault.reason, trace, self._console.tail)
        short = [protocol.shortened(text.replace(self._folder + os.sep, "")) for text in texts]
        self._reply(mark + json.dumps(short).encode())
