"""The two ways in which an entrant plays: inside the worker, or from a process of its own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from karty.bots.faults import Fault, FaultError
from karty.bots.process.host import EntrantProcess
from karty.bots.process.protocol import LoadRequest
from karty.bots.specs import PlayerSpec
from karty.core.definition import warm_up
from karty.core.errors import IllegalMoveError, NotationError
from karty.core.faults import FaultKind, illegal_move
from karty.core.match import Match
from karty.core.streams import Stream
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.entrants import ModuleEntrant, Submission, UnusableEntrant


@dataclass(slots=True)
class Timing:
    """How long an entrant has thought."""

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
    """An entrant, ready to play one game after another."""

    @abstractmethod
    def start_game(self, seed: int) -> None:
        """Raises `FaultError` if the entrant cannot be loaded."""

    @abstractmethod
    def play(self, match: Match, timing: Timing) -> None:
        """Make the move of the seat on turn, or raise `FaultError` and leave `match` as it was."""

    @property
    def memory(self) -> int:
        """The bytes that it holds outside the worker."""
        return 0

    def close(self) -> None:  # noqa: B027
        """Give back what it holds. It can still start another game."""


class LocalSeat(Seat):
    """A built-in player, which is trusted and has no limits."""

    def __init__(self, entrant: PlayerSpec, contest: Contest) -> None:
        self._agent = contest.game.agent(entrant.make(contest.game))

    def start_game(self, seed: int) -> None:
        self._rng = Stream(seed)
        self._agent.start_game()

    def play(self, match: Match, timing: Timing) -> None:
        view, started = match.view(match.seat, self._rng), perf_counter()
        move = self._agent.decide(view)
        timing.count(perf_counter() - started)
        match.apply_move(move)


class IsolatedSeat(Seat):
    """Users' code. Its process starts when it is needed, and so anew after a fault."""

    def __init__(
        self,
        entrant: Submission | ModuleEntrant | UnusableEntrant,
        contest: Contest,
        scratch: str,
        *,
        seeds_random: bool = True,
    ) -> None:
        self._entrant = entrant
        self._contest = contest
        self._scratch = scratch
        self._seeds_random = seeds_random
        self._process: EntrantProcess | None = None

    def start_game(self, seed: int) -> None:
        contest = self._contest
        self._seed: int | None = seed
        self._wire = contest.game.wire(contest.rules)
        if self._process is None:
            request = self._load_request()
            self._process = EntrantProcess(
                contest.limits, self._scratch, lambda: warm_up(contest.game)
            )
            self._process.load(request)
        else:
            self._process.check_memory()

    def play(self, match: Match, timing: Timing) -> None:
        process, seed, self._seed = self._process, self._seed, None
        assert process is not None
        view, started = self._wire.encode(match.view(match.seat)), perf_counter()
        try:
            move = process.move(seed, view)
        except FaultError as error:
            if error.fault.kind is FaultKind.TIMEOUT:
                timing.count(self._contest.limits.move_seconds)
            raise
        if not process.was_off_the_clock:
            timing.count(perf_counter() - started)
        try:
            match.apply_move(move)
        except (IllegalMoveError, NotationError) as refusal:
            raise FaultError(Fault(*illegal_move(refusal))) from None

    @property
    def memory(self) -> int:
        return self._process.memory if self._process else 0

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def _load_request(self) -> LoadRequest:
        entrant, contest = self._entrant, self._contest
        if isinstance(entrant, UnusableEntrant):
            raise FaultError(Fault(FaultKind.LOAD, entrant.reason))
        terms = contest.game.name, contest.rules.as_dict(), (*contest.limits,), self._seeds_random
        if isinstance(entrant, ModuleEntrant):
            return LoadRequest(*terms, entrant.module, None, entrant.class_name, entrant.folder, {})
        folder = str(Path(entrant.path).parent)
        return LoadRequest(
            *terms, entrant.path, entrant.source, entrant.class_name, folder, entrant.modules
        )


def seat_for(entrant: PlayerSpec, contest: Contest, scratch: str) -> Seat:
    if isinstance(entrant, Submission | ModuleEntrant | UnusableEntrant):
        return IsolatedSeat(entrant, contest, scratch)
    return LocalSeat(entrant, contest)
