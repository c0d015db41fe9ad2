"""The program in an entrant's own process: load one strategy, then answer for one view at a time.

Whatever goes wrong is reported, and ends the process. It imports little, to start quickly.
"""

import os
import signal
import sys
from types import FrameType
from typing import NoReturn

from karty.bots.faults import Fault, Limits, out_of_memory
from karty.bots.imports import SeatModules
from karty.bots.loader import class_in_module, instance_of, strategy_in_file
from karty.bots.process import confinement, protocol
from karty.catalogue import game_named
from karty.core.definition import warm_up
from karty.core.errors import InputError
from karty.core.faults import FaultKind, classify
from karty.core.match import Agent
from karty.core.streams import Stream
from karty.core.tracebacks import users_stack


class Guest:
    def __init__(self) -> None:
        requests, self._replies, errors = confinement.take_over_pipes()
        confinement.end_with_worker(errors)
        self._read = os.fdopen(requests, "rb").read
        self._reply(protocol.READY)
        self._request = request = protocol.LoadRequest(*protocol.read_request(self._read))
        self._limits = Limits(*request.limits)
        self._game = game_named(request.game)
        self._rules = self._game.rules.changed(request.rules)
        self._console = confinement.FakeConsole(self._limits.printed_bytes, self._give_up_here)
        self._has_loaded = self._is_warm = False

    def run(self) -> NoReturn:
        self._console.install()
        confinement.ImportHook("numpy", lambda: self._announce(protocol.LOADING_NUMPY))
        confinement.ImportHook("numba", lambda: self._announce(protocol.LOADING_NUMBA))
        if hasattr(signal, "SIGUSR1"):
            signal.signal(signal.SIGUSR1, self._time_is_up)
        confinement.limit_memory(self._limits.megabytes)
        try:
            agent = self._game.agent(self._load())
            self._has_loaded = True
            self._answer(protocol.READY)
            self._play(agent)
        except BaseException as error:
            confinement.limit_memory(None)
            self._give_up_after(error)

    def _load(self) -> object:
        request, base = self._request, self._game.strategy_class
        if request.source is None:
            sys.path.append(request.folder)
            return instance_of(class_in_module(request.origin, request.class_name or "", base))
        modules = SeatModules(request.origin, request.modules, is_alone=True)
        return strategy_in_file(request.source, request.class_name, base, modules)

    def _play(self, agent: Agent) -> NoReturn:
        while True:
            seed, data = protocol.read_request(self._read)
            if seed is not None:
                wire, rng = self._game.wire(self._rules), Stream(seed)
                if self._request.seeds_random and "random" in sys.modules:
                    sys.modules["random"].seed(seed)
                agent.start_game()
            move = agent.decide(wire.decode(data, rng))
            self._answer(protocol.MOVE + " ".join(move).encode())

    def _answer(self, reply: bytes) -> None:
        if not self._is_warm and "numba" in sys.modules:
            self._is_warm = True
            warm_up(self._game)  # While the clock is still stopped.
        self._console.printed = 0
        self._reply(reply)

    def _reply(self, reply: bytes) -> None:
        os.write(self._replies, reply + b"\n")

    def _announce(self, notice: bytes) -> None:
        self._reply(notice)
        protocol.read_request(self._read)

    def _time_is_up(self, _: int, frame: FrameType | None) -> NoReturn:
        self._give_up_here(Fault(FaultKind.TIMEOUT, ""))

    def _give_up_here(self, fault: Fault) -> NoReturn:
        """End without raising, which a strategy's bare `except` would swallow."""
        confinement.limit_memory(None)
        self._give_up(fault, users_stack(None))

    def _give_up_after(self, error: BaseException) -> NoReturn:
        is_load = isinstance(error, InputError) and not self._has_loaded
        cause = (error.__cause__ or error) if is_load else error
        fault = Fault(*classify(cause))
        if fault.kind is FaultKind.MEMORY:
            fault = out_of_memory(self._limits)
        elif is_load and fault.kind is not FaultKind.EXIT:
            fault = Fault(FaultKind.LOAD, str(error).partition("\n  At: ")[0])
        self._give_up(fault, users_stack(cause))

    def _give_up(self, fault: Fault, trace: str) -> NoReturn:
        import json

        # Where the teacher keeps the files is of no use to a student.
        texts = (fault.kind, fault.reason, trace, self._console.tail)
        short = [
            protocol.shortened(text.replace(self._request.folder + os.sep, "")) for text in texts
        ]
        self._reply(protocol.FAULT + json.dumps(short).encode())
        os._exit(1)


if __name__ == "__main__":
    Guest().run()
