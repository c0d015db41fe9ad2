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
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.process.host import EntrantProcess
from karty.bots.process.protocol import LoadRequest
from karty.bots.specs import FilePlayer, ImportedPlayer, PlayerSpec
from karty.core.definition import GameDefinition, warm_up
from karty.core.errors import IllegalMoveError, NotationError
from karty.core.faults import FaultKind, illegal_move
from karty.core.match import Match, SeatView
from karty.core.options import HouseRules
from karty.core.streams import Stream


class SeatTerms(NamedTuple):
    game: GameDefinition
    rules: HouseRules
    limits: Limits = Limits()
    scratch: str = ""
    """Where working folders are made; the system's place if this is no folder."""


@dataclass(slots=True)
class Timing:
    """How long a player has thought."""

    games: int = 0
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def count(self, seconds: float) -> None:
        self.moves += 1
        self.seconds += seconds
        if seconds > self.slowest:
            self.slowest = seconds

    def add(self, other: "Timing") -> None:
        self.games += other.games
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)

    @property
    def mean(self) -> float:
        return self.seconds / self.moves if self.moves else 0.0


class Seat(ABC):
    """A player, ready for one game after another. After a `FaultError`, `close` it."""

    def __init__(self) -> None:
        self.timing = Timing()
        """Its moves are counted here. A caller may put in a new one."""

    @abstractmethod
    def start_game(self, seed: int) -> None:
        """Raises `FaultError` if the player cannot be loaded. It may join a game under way."""

    @abstractmethod
    def decide(self, view: SeatView) -> Sequence[str]:
        """Its move, which has yet to be checked; or a `FaultError`."""

    def play(self, match: Match) -> None:
        """Make the move of the seat on turn, or raise `FaultError` and leave `match` as it was."""
        move = self.decide(match.view(match.seat))
        try:
            match.apply_move(move)
        except (IllegalMoveError, NotationError) as refusal:
            raise FaultError(Fault(*illegal_move(refusal))) from None

    @property
    def memory(self) -> int:
        """The bytes that it holds outside this process."""
        return 0

    def close(self) -> None:  # noqa: B027
        """Give back what it holds. It can still start another game."""


class LocalSeat(Seat):
    """A built-in player, which is trusted and has no limits."""

    def __init__(self, spec: PlayerSpec, terms: SeatTerms) -> None:
        super().__init__()
        self._agent = terms.game.agent(spec.make(terms.game))

    def start_game(self, seed: int) -> None:
        self._rng = Stream(seed)
        self._agent.start_game()

    def decide(self, view: SeatView) -> Sequence[str]:
        started = perf_counter()
        move = self._agent.decide(view._replace(rng=self._rng))  # type: ignore[attr-defined]
        self.timing.count(perf_counter() - started)
        return move


class IsolatedSeat(Seat):
    """Users' Python code. Its process starts when it is needed, and so anew after a fault."""

    def __init__(self, spec: FilePlayer | ImportedPlayer, terms: SeatTerms) -> None:
        super().__init__()
        self._spec, self._terms = spec, terms
        self._process: EntrantProcess | None = None

    def start_game(self, seed: int) -> None:
        game, rules, limits, scratch = self._terms
        self._seed: int | None = seed
        self._wire = game.wire(rules)
        if self._process is None:
            self._process = EntrantProcess(limits, scratch, lambda: warm_up(game))
            self._process.load(self._load_request())
        else:
            self._process.check_memory()

    def decide(self, view: SeatView) -> Sequence[str]:
        process, seed, self._seed = self._process, self._seed, None
        assert process is not None
        data, started = self._wire.encode(view), perf_counter()
        try:
            move = process.move(seed, data)
        except FaultError as error:
            if error.fault.kind is FaultKind.TIMEOUT:
                self.timing.count(self._terms.limits.move_seconds)
            raise
        if not process.was_off_the_clock:
            self.timing.count(perf_counter() - started)
        return move

    @property
    def memory(self) -> int:
        return self._process.memory if self._process else 0

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def _load_request(self) -> LoadRequest:
        spec, (game, rules, limits, _) = self._spec, self._terms
        terms = game.name, rules.as_dict(), (*limits,), True
        if isinstance(spec, ImportedPlayer):
            return LoadRequest(*terms, spec.module, None, spec.class_name, str(Path.cwd()), {})
        path = Path(spec.path).absolute()
        return LoadRequest(
            *terms, str(path), spec.source, spec.class_name, str(path.parent), spec.modules
        )


def seat_for(spec: PlayerSpec, terms: SeatTerms) -> Seat:
    """Users' code gets a process of its own."""
    if isinstance(spec, FilePlayer | ImportedPlayer):
        return IsolatedSeat(spec, terms)
    return LocalSeat(spec, terms)
