"""A `Seat` runs a player so that its faults harm no other seat. Each kind of player has one.

>>> from contextlib import closing
>>> from karty.bots.specs import read_player
>>> from karty.catalogue import game_named
>>> game = game_named("oczko")
>>> with closing(seat_for(read_player(game, "croupier"), SeatSettings(game, game.rules))) as seat:
...     seat.start_game(seed=1)
...     seat.decide(game.start(game.rules, 2, Stream(1)).view(0))
('take',)
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from karty.bots.borrowing import OWN
from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.notebook import cell_in
from karty.bots.process.child import Child, ProcessLocation
from karty.bots.process.host import GuestProcess
from karty.bots.process.program import Program
from karty.bots.process.protocol import LoadRequest
from karty.bots.process.sandbox import Sandbox
from karty.bots.specs import FilePlayer, ImportedPlayer, PlayerSpec, ProgramPlayer
from karty.catalogue.definition import GameDefinition
from karty.core.errors import IllegalMoveError, NotationError
from karty.core.faults import FaultKind, illegal_move
from karty.core.match import Match, SeatView
from karty.core.options import HouseRules
from karty.core.streams import Stream
from karty.text.translation import translatable


class SeatSettings(NamedTuple):
    """`SeatSettings` holds what a seat plays under: the game, rules, limits and sandbox."""

    game: GameDefinition
    rules: HouseRules
    limits: Limits = Limits()
    scratch: str = ""
    """The folder in which working folders are made. By default it is the system's temporary one."""
    sandbox: Sandbox | None = None


@dataclass(slots=True)
class Timing:
    """A `Timing` adds up how long a player has thought, and counts who made its choices."""

    games: int = 0
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    choices: Counter[str] = field(default_factory=Counter)
    """The number of a Python strategy's unforced choices made by `OWN` and each built-in class."""

    def count(self, seconds: float) -> None:
        """Count one move that took this many seconds."""
        self.moves += 1
        self.seconds += seconds
        self.slowest = max(self.slowest, seconds)

    def add(self, other: "Timing") -> None:
        """Add the totals of another `Timing` to this one."""
        self.games += other.games
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)
        self.choices.update(other.choices)

    @property
    def borrowed(self) -> dict[str, float]:
        """Return the share of the choices that each built-in player made, the largest first."""
        total = self.choices.total()
        ranked = sorted(self.choices.items(), key=lambda item: (-item[1], item[0]))
        return {chooser: count / total for chooser, count in ranked if chooser != OWN}

    @property
    def mean(self) -> float:
        """Return the mean time of a move, in seconds."""
        return self.seconds / self.moves if self.moves else 0.0


class Seat(ABC):
    """A `Seat` keeps a player ready for one game after another. After a `FaultError`, close it."""

    def __init__(self, terms: SeatSettings) -> None:
        """Set up a seat that plays under the game, rules and limits in `terms`."""
        self.timing = Timing()
        """The totals to which this seat's moves are added. A caller may replace the object."""
        self._terms = terms

    @abstractmethod
    def start_game(self, seed: int) -> None:
        """Prepare the player for a game, which may already be under way.

        Raise `FaultError` if the player cannot be loaded.
        """

    @abstractmethod
    def decide(self, view: SeatView) -> Sequence[str]:
        """Return the player's move, which has yet to be checked, or raise `FaultError`."""

    def play(self, match: Match) -> None:
        """Make the move of the seat on turn, or raise `FaultError` and leave `match` as it was."""
        move = self.decide(match.view(match.seat))
        try:
            match.apply_move(move)
        except (IllegalMoveError, NotationError) as refusal:
            raise FaultError(Fault(*illegal_move(refusal))) from None

    @property
    def child(self) -> Child | None:
        """Return the player's process, or None while it has none."""
        return None

    def end_block(self) -> None:
        """Forget all games so far: the next one has a fresh process, and fresh files."""
        self.close()

    def close(self) -> None:  # noqa: B027
        """Release the player's process and files, if any. The seat can still start another game."""


class LocalSeat(Seat):
    """A `LocalSeat` runs a trusted player, such as a built-in, in this process without limits."""

    def __init__(self, spec: PlayerSpec, terms: SeatSettings) -> None:
        """Make the strategy of the trusted player `spec`, to be run in this process."""
        super().__init__(terms)
        self._agent = terms.game.agent(spec.make(terms.game))

    def start_game(self, seed: int) -> None:
        """Seed the player's random stream, and tell its strategy that a game begins."""
        self._rng = Stream(seed)
        self._agent.start_game()

    def decide(self, view: Any) -> Sequence[str]:
        """Ask the strategy for its move, with the seat's own random stream, and time it."""
        view, started = view._replace(rng=self._rng), perf_counter()
        move = self._agent.decide(view)
        self.timing.count(perf_counter() - started)
        return move


class IsolatedSeat(Seat):
    """An `IsolatedSeat` runs a user's Python strategy in a process of its own.

    The process starts when it is needed, and so starts again after a fault. With `files`, it works
    in a copy of that folder, and the strategy file's path is relative to that folder.
    """

    def __init__(
        self, spec: FilePlayer | ImportedPlayer, terms: SeatSettings, files: str = ""
    ) -> None:
        """Set up a seat for a user's Python strategy, without starting its process yet.

        `files`, if given, is the folder of which the process gets a copy to work in.
        """
        super().__init__(terms)
        self._spec, self._files = spec, files
        self._process: GuestProcess | None = None
        self._is_in_block = self._loads_search = False

    def start_game(self, seed: int) -> None:
        """Prepare for a game, first starting the process and loading the strategy if needed.

        If a notebook fails to load, the `FaultError` names the cell.
        """
        game, rules, limits, scratch, sandbox = self._terms
        self._seed: int | None = seed
        self._wire = game.wire(rules)
        try:
            if self._process is None:
                self._process = GuestProcess(
                    game, limits, ProcessLocation(self._files, scratch, sandbox)
                )
                self._process.await_start()
                self._process.import_libraries(self._load_request())
            if not self._is_in_block:
                self._is_in_block = True
                self._process.begin_block(seed)
        except FaultError as error:
            if cell := cell_in(error.fault.traceback):
                reason = translatable("fault.in_cell", cell=cell, reason=error.fault.reason)
                raise FaultError(error.fault._replace(reason=reason)) from None
            raise

    def decide(self, view: SeatView) -> Sequence[str]:
        """Ask the strategy's process for its move, and record the time taken and who chose it."""
        process, started = self._process, perf_counter()
        assert process is not None
        seed, self._seed = self._seed, None
        try:
            move, chooser = process.move((seed, self._wire.encode(view)))
        except FaultError as error:
            if error.fault.kind is FaultKind.TIMEOUT:
                self.timing.count(self._terms.limits.move_seconds)
            raise
        if not process.was_off_the_clock:
            self.timing.count(perf_counter() - started)
        if chooser:
            self.timing.choices[chooser] += 1
        return move

    def end_block(self) -> None:
        """End a block of games, and kill the strategy's process unless it can start afresh."""
        if self._process and self._is_in_block:
            self._loads_search |= self._process.has_loaded_search
            if not self._process.end_block():
                self.close()
        self._is_in_block = False

    @property
    def child(self) -> Child | None:
        """Return the strategy's process, or None while it has none."""
        return self._process.child if self._process else None

    def close(self) -> None:
        """Kill the strategy's process, if it has one. The next game starts another."""
        process, self._process, self._is_in_block = self._process, None, False
        if process:
            process.child.kill()

    def _load_request(self) -> LoadRequest:
        """Return the request that tells the new process which strategy and game to load."""
        spec, (game, rules, limits, *_) = self._spec, self._terms
        here = Path() if self._files else Path.cwd()
        request = partial(
            LoadRequest,
            *(game.name, rules.as_dict(), (*limits,)),
            is_sandboxed=self._terms.sandbox is not None,
            loads_search=self._loads_search,
        )
        if isinstance(spec, ImportedPlayer):
            return request(spec.module, None, spec.class_name, str(here), {})
        folder, modules = str((here / spec.path).parent), spec.modules
        return request(
            spec.path, spec.source, spec.class_name, folder, modules, spec.working_folder
        )


class ProgramSeat(Seat):
    """A `ProgramSeat` runs a program, in any language, that speaks the line protocol.

    With `files`, the program works in a copy of that folder.
    """

    def __init__(self, spec: ProgramPlayer, terms: SeatSettings, files: str = "") -> None:
        """Set up a seat for an external program, which starts when first asked for a move.

        The program works in a copy of the folder `files` if that is given, and otherwise in its own
        folder.
        """
        super().__init__(terms)
        place = ProcessLocation(files or spec.folder, terms.scratch, terms.sandbox, not files)
        self._program = Program(terms.game, spec.command, terms.limits, place)
        self._agent = terms.game.agent(self._program.as_strategy())

    def start_game(self, seed: int) -> None:
        """Seed the seat's random stream, and have the next question announce a new game."""
        self._rng = Stream(seed)
        self._agent.start_game()

    def decide(self, view: Any) -> Sequence[str]:
        """Ask the program for its move, and time it unless the program had to be started first."""
        was_running, started = self.child is not None, perf_counter()
        move = self._agent.decide(view._replace(rng=self._rng))
        if was_running:
            self.timing.count(perf_counter() - started)
        return move

    @property
    def child(self) -> Child | None:
        """Return the program's process, or None while it is not running."""
        return self._program.child

    def close(self) -> None:
        """Kill the program's process, if it is running. The next move starts another."""
        self._program.close()


def seat_for(spec: PlayerSpec, terms: SeatSettings, files: str = "") -> Seat:
    """Return the right kind of seat for a player. A user's code gets a process of its own.

    In a sandbox, that process sees none of the user's files but the folder `files`.
    """
    if isinstance(spec, FilePlayer | ImportedPlayer):
        return IsolatedSeat(spec, terms, files)
    if isinstance(spec, ProgramPlayer):
        return ProgramSeat(spec, terms, files)
    return LocalSeat(spec, terms)
