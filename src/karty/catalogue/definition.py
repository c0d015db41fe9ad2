"""This module defines the protocols through which the rest of karty uses any game."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from karty.ai.judge.judge import Judge
from karty.compiled.batch import EngineCosts, Kernel
from karty.core.errors import InputError, whole_number
from karty.core.match import Agent, Encoding, Match, Wire
from karty.core.options import HouseRules
from karty.core.streams import Shuffler
from karty.text.sections import OptionInForce, Section
from karty.text.words import Words


@dataclass(frozen=True)
class BuiltIn:
    """A `BuiltIn` describes a player that the command line can name, as `name` or `name:N`."""

    name: str
    make: Callable[..., object]
    """The player's class, which is called with N if one is given."""
    argument: range | None = None
    """The values that N may take, or None if the player takes no N."""
    needs_argument: bool = False
    interactive: bool = False
    """Whether the player asks a person for its decisions."""
    load: Callable[[bytes, str], object] | None = None
    """For `name:FILE`, the function that makes the player from the file's content and name."""

    @property
    def usage(self) -> str:
        """Return how the player is written on the command line, such as `limit:N`."""
        if self.load is not None:
            return f"{self.name}[:FILE]"
        if self.argument is None:
            return self.name
        return f"{self.name}:N" if self.needs_argument else f"{self.name}[:N]"

    @property
    def description(self) -> str:
        """Return the first line of the docstring of the player's class."""
        return (self.make.__doc__ or "").partition("\n")[0]

    def read_arguments(self, typed: str | None) -> tuple[int, ...]:
        """Check the N of `name:N`, if one was typed, and return the arguments of `make`."""
        name, allowed = self.name, self.argument
        if typed is None and not self.needs_argument:
            return ()
        if allowed is None:
            raise InputError(f"The player {name} takes no argument: write just {name}.")
        if typed is None:
            raise InputError(f"The player {name} needs a number: write {name}:N.")
        number = int(typed) if re.fullmatch(r"[0-9]{1,20}", typed) else typed
        return (whole_number(f"The N of {name}:N", number, allowed[0], allowed[-1]),)


class Compiler(Protocol):
    """A `Compiler` gives access to a game's kernel. Only its `kernel` method may load Numba."""

    def refusal(self, rules: Any, strategies: Sequence[Any]) -> str | None:
        """Return the reason why the kernel cannot play this table, or None if it can."""

    def calls_python(self, strategies: Sequence[Any]) -> bool:
        """Return whether the kernel must stop to let any of these players decide in Python."""

    def costs(self, strategies: Sequence[Any], *, is_recorded: bool) -> EngineCosts:
        """Estimate what the kernel saves and costs at this table, to judge whether it pays off.

        A recorded game saves less, because only the Python engine can write the record.
        """

    def kernel(self, rules: Any, strategies: Sequence[Any]) -> Kernel:
        """Return a kernel that plays games between these strategies under these rules."""


class GameDefinition(Protocol):
    """A `GameDefinition` is one entry of the catalogue: all that karty needs to run one game.

    Three parts are optional, and are None if the game lacks them: `compiler`, `judge` and
    `encoding`.
    """

    def __hash__(self) -> int:
        """Return a hash, so that a game can be the key of a cache."""

    @property
    def name(self) -> str:
        """Return the name by which commands refer to the game, such as "crazy-eights"."""

    @property
    def title(self) -> str:
        """Return the game's name as people write it, such as "Crazy Eights"."""

    @property
    def area(self) -> str:
        """Return the name of the game's family, "makao" or "twentyone".

        The family's package, its message catalogue and its screens all have this name.
        """

    @property
    def rules(self) -> HouseRules:
        """Return the game's default rules."""

    @property
    def unit(self) -> str:
        """Return the unit that a simulation counts: "game" or "round"."""

    @property
    def seats(self) -> range:
        """Return the numbers of players that the game allows."""

    @property
    def strategy_class(self) -> type:
        """Return the class from which users derive their strategies."""

    @property
    def built_ins(self) -> Sequence[BuiltIn]:
        """Return the players that come with the game."""

    @property
    def starter(self) -> str:
        """Return the source code of a working strategy file, which `karty new` writes."""

    def check_table(self, rules: Any, seats: int) -> None:
        """Raise `InputError` if this number of players cannot play under these rules."""

    def why_overridden(self, rules: Any, name: str, seats: int | None = None) -> str | None:
        """Return why the other rules keep the option `name` from taking effect, or None.

        With `seats`, an option that does not apply at a table of that size gets a reason too.
        """

    def explain(self, rules: Any, words: Words) -> Sequence[Section]:
        """Return a full explanation of these rules in the language of `words`, the aim first."""

    def options_in_force(self, rules: Any, words: Words) -> Sequence[OptionInForce]:
        """Return the options that affect a game under these rules, in the language of `words`."""

    def ranks_players(self, rules: Any) -> bool:
        """Return whether a game under these rules is played for places, not only for the win."""

    def start(self, rules: Any, seats: int, shuffler: Shuffler, rounds: int = 1) -> Match:
        """Deal a new game and return it. Only a game whose `unit` is "round" uses `rounds`."""

    def agent(self, strategy: Any) -> Agent:
        """Wrap the strategy in an agent, which turns its answers into moves."""

    def wire(self, rules: Any) -> Wire:
        """Return an encoder and decoder of views, for a strategy in another process.

        Each process needs its own, and each one serves one seat of one game.
        """

    def warm_up(self) -> None:
        """Load all the compiled code that a searching strategy needs, compiling it on first use."""

    @property
    def compiler(self) -> Compiler | None:
        """Return the object that gives access to the game's kernel, or None if it has no kernel."""

    @property
    def judge(self) -> Judge | None:
        """Return the game's judge of actions, or None if it has none."""

    @property
    def encoding(self) -> Encoding | None:
        """Return the game's encoding for learning agents, or None if it has none."""


def judge_of(game: GameDefinition) -> Judge:
    """Return the game's judge, or raise `InputError` if it has none."""
    if game.judge is None:
        raise InputError(f"karty cannot judge the moves of {game.name}.")
    return game.judge


def encoding_of(game: GameDefinition) -> Encoding:
    """Return the game's encoding for learning agents, or raise `InputError` if it has none."""
    if game.encoding is None:
        raise InputError(f"There is no learning environment for {game.name}.")
    return game.encoding
