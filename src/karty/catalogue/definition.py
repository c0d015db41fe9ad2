"""The protocol through which the rest of karty knows a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from karty.ai.judge.habits import HabitNamer
from karty.compiled.batch import Kernel
from karty.core.errors import InputError
from karty.core.match import Agent, Encoding, Estimate, Match, Wire
from karty.core.options import HouseRules
from karty.core.streams import Shuffler
from karty.text.sections import Section
from karty.text.words import Words


@dataclass(frozen=True)
class BuiltIn:
    """A player that can be named on the command line, as `name` or `name:N`."""

    name: str
    make: Callable[..., object]
    argument: range | None = None
    """The values that N may take, if there is an N."""
    needs_argument: bool = False
    interactive: bool = False
    """Whether it asks a person."""
    load: Callable[[bytes, str], object] | None = None
    """For `name:FILE`: makes the player from the file's content and name."""

    @property
    def usage(self) -> str:
        if self.load is not None:
            return f"{self.name}[:FILE]"
        if self.argument is None:
            return self.name
        return f"{self.name}:N" if self.needs_argument else f"{self.name}[:N]"

    @property
    def description(self) -> str:
        """The first line of the class's docstring."""
        return (self.make.__doc__ or "").partition("\n")[0]


class Compiler(Protocol):
    """A game's compiled engine. Only `kernel` may load Numba."""

    @property
    def module(self) -> str:
        """The one that holds the kernel's entry point, to tell whether that has been compiled."""

    def refusal(self, rules: Any, strategies: Sequence[Any]) -> str | None:
        """Why it cannot play this table, if it cannot."""

    def calls_python(self, strategies: Sequence[Any]) -> bool:
        """Whether it must stop for any of these players to decide."""

    def python_seconds(self, seats: int) -> float:
        """Roughly how long a game takes on the Python engine, to tell whether compiling pays."""

    def kernel(self, rules: Any, strategies: Sequence[Any]) -> Kernel: ...


class Judge(Protocol):
    """A game's judge of moves, for hints and reviews. It may load Numba."""

    def analyse(self, view: Any, effort: float = 1.0) -> Sequence[Estimate]:
        """Each legal action of the seat on turn, best first; chance comes from the view's `rng`.

        An `effort` of 1 takes about a fifth of a second, and 0 gives the quickest judgement.
        """

    def warm_up(self) -> None:
        """Load, or the first time compile, all that `analyse` and the best bots need."""

    @property
    def habits(self) -> HabitNamer: ...


class GameDefinition(Protocol):
    """One entry of the catalogue: what every game has, and three parts that it may lack."""

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str:
        """The name as people write it."""

    @property
    def area(self) -> str:
        """The name of its package, its message catalogue and its screens."""

    @property
    def rules(self) -> HouseRules:
        """The default rules."""

    @property
    def unit(self) -> str:
        """What a simulation counts: "game" or "round"."""

    @property
    def seats(self) -> range: ...

    @property
    def strategy_class(self) -> type:
        """The class from which users derive their strategies."""

    @property
    def built_ins(self) -> Sequence[BuiltIn]: ...

    @property
    def starter(self) -> str:
        """The source of a working strategy file, for `karty new`."""

    def check_table(self, rules: Any, seats: int) -> None:
        """Raise an `InputError` if so many cannot play under these rules."""

    def explain(self, rules: Any, words: Words) -> Sequence[Section]:
        """These rules in full, the aim first, in the language of a `karty.text.Words`."""

    def ranks_players(self, rules: Any) -> bool:
        """Whether games are played for places, not only for the win."""

    def start(self, rules: Any, seats: int, shuffler: Shuffler, rounds: int = 1) -> Match:
        """Deal a game. Only a game whose `unit` is "round" can have several."""

    def agent(self, strategy: Any) -> Agent: ...

    def wire(self, rules: Any) -> Wire:
        """One end of the line to a strategy in another process, for one seat of one game."""

    @property
    def compiler(self) -> Compiler | None: ...

    @property
    def judge(self) -> Judge | None: ...

    @property
    def encoding(self) -> Encoding | None: ...


def judge_of(game: GameDefinition) -> Judge:
    if game.judge is None:
        raise InputError(f"karty cannot judge the moves of {game.name}.")
    return game.judge


def encoding_of(game: GameDefinition) -> Encoding:
    if game.encoding is None:
        raise InputError(f"There is no learning environment for {game.name}.")
    return game.encoding


def warm_up(game: GameDefinition) -> None:
    """Load or compile the game's search, if it has one."""
    if game.judge is not None:
        game.judge.warm_up()
