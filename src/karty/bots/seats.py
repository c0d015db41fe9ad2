"""The ways in which a player sits at a game whose faults must cost its own seat alone.

>>> from contextlib import closing
>>> from karty.bots.specs import read_player
>>> from karty.catalogue import game_named
>>> game = game_named("oczko")
>>> with closing(seat_for(read_player(game, "croupier"), SeatTerms(game, game.rules))) as seat:
...     seat.start_game(seed=1)
...     seat.decide(game.start(game.rules, 2, Stream(1)).view(0))
('take',)
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.process.child import Child, Workplace
from karty.bots.process.host import GuestProcess
from karty.bots.process.program import Program
from karty.bots.process.protocol import LoadRequest, Question
from karty.bots.process.sandbox import Sandbox
from karty.bots.sources import may_use_random
from karty.bots.specs import FilePlayer, ImportedPlayer, PlayerSpec, ProgramPlayer
from karty.core.definition import GameDefinition
from karty.core.errors import IllegalMoveError, NotationError
from karty.core.faults import FaultKind, illegal_move
from karty.core.files import MEGABYTE
from karty.core.match import Agent, Match, SeatView, Wire
from karty.core.options import HouseRules
from karty.core.streams import Stream

_QUICK_LOAD_SECONDS = 0.3
_LIGHT_LOAD_BYTES = 48 * MEGABYTE
"""A strategy that takes more of either is not worth loading several times."""


class SeatTerms(NamedTuple):
    game: GameDefinition
    rules: HouseRules
    limits: Limits = Limits()
    scratch: str = ""
    """Where working folders are made; the system's place if this is no folder."""
    sandbox: Sandbox | None = None


@dataclass(slots=True)
class Timing:
    """How long a player has thought."""

    games: int = 0
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def count(self, seconds: float, moves: int = 1, slowest: float | None = None) -> None:
        self.moves += moves
        self.seconds += seconds
        self.slowest = max(self.slowest, seconds if slowest is None else min(seconds, slowest))

    def add(self, other: "Timing") -> None:
        self.games += other.games
        self.count(other.seconds, other.moves, other.slowest)

    @property
    def mean(self) -> float:
        return self.seconds / self.moves if self.moves else 0.0


class Seat(ABC):
    """A player, ready for one game after another. After a `FaultError`, `close` it."""

    def __init__(self, terms: SeatTerms) -> None:
        self.timing = Timing()
        """Its moves are counted here. A caller may put in a new one."""
        self.has_lanes = False
        """Whether `answer` may be used, to play several games at once."""
        self._terms = terms

    @abstractmethod
    def start_game(self, seed: int) -> None:
        """Raises `FaultError` if the player cannot be loaded. It may join a game under way."""

    @abstractmethod
    def decide(self, view: SeatView) -> Sequence[str]:
        """Its move, which has yet to be checked; or a `FaultError`."""

    def answer(self, questions: Sequence[Question]) -> list[str]:
        """A move for each of several games, as its actions with spaces between them."""
        raise NotImplementedError

    def play(self, match: Match) -> None:
        """Make the move of the seat on turn, or raise `FaultError` and leave `match` as it was."""
        move = self.decide(match.view(match.seat))
        try:
            match.apply_move(move)
        except (IllegalMoveError, NotationError) as refusal:
            raise FaultError(Fault(*illegal_move(refusal))) from None

    @property
    def child(self) -> Child | None:
        """Its process, while it has one."""
        return None

    def close(self) -> None:  # noqa: B027
        """Give back what it holds. It can still start another game."""


class LocalSeat(Seat):
    """A built-in player, which is trusted and has no limits."""

    def __init__(self, spec: PlayerSpec, terms: SeatTerms) -> None:
        super().__init__(terms)
        self._spec = spec
        self._agent = self._new_agent()
        self._lanes: dict[int, tuple[Agent, Wire, Stream]] = {}
        self.has_lanes = not spec.may_use_random

    def start_game(self, seed: int) -> None:
        self._rng = Stream(seed)
        self._agent.start_game()

    def decide(self, view: Any) -> Sequence[str]:
        view, started = view._replace(rng=self._rng), perf_counter()
        move = self._agent.decide(view)
        self.timing.count(perf_counter() - started)
        return move

    def answer(self, questions: Sequence[Question]) -> list[str]:
        moves = []
        for lane, seed, data in questions:
            if seed is not None:
                agent = self._lanes[lane][0] if lane in self._lanes else self._new_agent()
                self._lanes[lane] = agent, self._terms.game.wire(self._terms.rules), Stream(seed)
                agent.start_game()
            agent, wire, rng = self._lanes[lane]
            view, started = wire.decode(data, rng), perf_counter()
            moves.append(" ".join(agent.decide(view)))
            self.timing.count(perf_counter() - started)
        return moves

    def _new_agent(self) -> Agent:
        return self._terms.game.agent(self._spec.make(self._terms.game))


class IsolatedSeat(Seat):
    """Users' Python code. Its process starts when it is needed, and so anew after a fault.

    With `files`, it works in a copy of that folder, and a file's path is one from there.
    """

    def __init__(
        self, spec: FilePlayer | ImportedPlayer, terms: SeatTerms, files: str = ""
    ) -> None:
        super().__init__(terms)
        self._spec, self._files = spec, files
        self._process: GuestProcess | None = None
        self.has_lanes = isinstance(spec, FilePlayer) and _keeps_to_itself(spec)

    def start_game(self, seed: int) -> None:
        game, rules, limits, scratch, sandbox = self._terms
        self._seed: int | None = seed
        self._wire = game.wire(rules)
        if self._process is None:
            self._process = GuestProcess(game, limits, Workplace(self._files, scratch, sandbox))
            self._process.await_start()
            started = perf_counter()
            self._process.load(self._load_request())
            self.has_lanes &= perf_counter() - started < _QUICK_LOAD_SECONDS
            self.has_lanes &= self._process.child.family.memory < _LIGHT_LOAD_BYTES

    def decide(self, view: SeatView) -> Sequence[str]:
        seed, self._seed = self._seed, None
        return self.answer([(0, seed, self._wire.encode(view))])[0].split(" ")

    def answer(self, questions: Sequence[Question]) -> list[str]:
        process, started = self._process, perf_counter()
        assert process is not None
        try:
            moves, slowest = process.moves(questions)
        except FaultError as error:
            if error.fault.kind is FaultKind.TIMEOUT:
                self.timing.count(self._terms.limits.move_seconds)
            raise
        if not process.was_off_the_clock:
            seconds = perf_counter() - started
            self.timing.count(seconds, len(moves), max(seconds / len(moves), slowest))
        return moves

    @property
    def child(self) -> Child | None:
        return self._process.child if self._process else None

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.child.kill()

    def _load_request(self) -> LoadRequest:
        spec, (game, rules, limits, *_) = self._spec, self._terms
        terms = game.name, rules.as_dict(), (*limits,)
        here = Path() if self._files else Path.cwd()
        if isinstance(spec, ImportedPlayer):
            return LoadRequest(*terms, spec.module, None, spec.class_name, str(here), {})
        folder = str((here / spec.path).parent)
        return LoadRequest(*terms, spec.path, spec.source, spec.class_name, folder, spec.modules)


class ProgramSeat(Seat):
    """A program that speaks the line protocol. With `files`, it works in a copy of that folder."""

    def __init__(self, spec: ProgramPlayer, terms: SeatTerms, files: str = "") -> None:
        super().__init__(terms)
        place = Workplace(files or spec.folder, terms.scratch, terms.sandbox, not files)
        self._program = Program(terms.game, spec.command, terms.limits, place)
        self._agent = terms.game.agent(self._program.as_strategy())

    def start_game(self, seed: int) -> None:
        self._rng = Stream(seed)
        self._agent.start_game()

    def decide(self, view: Any) -> Sequence[str]:
        was_running, started = self.child is not None, perf_counter()
        move = self._agent.decide(view._replace(rng=self._rng))
        if was_running:
            self.timing.count(perf_counter() - started)
        return move

    @property
    def child(self) -> Child | None:
        return self._program.child

    def close(self) -> None:
        self._program.close()


def seat_for(spec: PlayerSpec, terms: SeatTerms, files: str = "") -> Seat:
    """Users' code gets a process of its own. In a sandbox it sees no files but `files`."""
    if isinstance(spec, FilePlayer | ImportedPlayer):
        return IsolatedSeat(spec, terms, files)
    if isinstance(spec, ProgramPlayer):
        return ProgramSeat(spec, terms, files)
    return LocalSeat(spec, terms)


def _keeps_to_itself(spec: FilePlayer) -> bool:
    """Whether it uses no library in which copies of it could meet. Each has its own `random`."""
    source, *texts = (
        text.replace("random", "math") for text in (spec.source, *spec.modules.values())
    )
    return not may_use_random(source, dict(zip(spec.modules, texts, strict=True)))
