"""This module reads the text or object that names a player into a `PlayerSpec`.

A player is named as `limit:17`, `bot.py`, `bot.py:Class` or `module:Class`, or is an object.

A file or class may carry parameters, as in `bot.py:attack=3`. `run:COMMAND` is a program.

Naming a player runs none of its code. A spec is plain data, which can travel to another process
or machine and `make` its strategy there.
"""

import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from karty.bots.faults import Limits
from karty.bots.imports import SeatModules
from karty.bots.loader import Recipe, class_in_file, class_in_module, instance_of, strategy_of
from karty.bots.parameters import Parameters, Variant
from karty.bots.process.commands import split_command
from karty.bots.ranges import player_range
from karty.bots.sources import Sources, find_sources, may_use_random
from karty.catalogue.definition import BuiltIn, GameDefinition
from karty.core.errors import InputError, quoted, unknown_name_error
from karty.core.files import PathLike, read_bytes, read_text
from karty.text.plain import one_line

if TYPE_CHECKING:
    from karty.bots.process.program import Program

_FILE = re.compile(
    r"(?P<path>.+\.py)(?::(?P<variant>\w+|(?:\w+:)?[^:=/\\]*=[^:]*))?", re.IGNORECASE | re.DOTALL
)
_IMPORTED = re.compile(r"(?P<module>[^\W\d][\w.]*):(?P<variant>[^\W\d]\w*(?::[^:]*=[^:]*)?)")


@dataclass(frozen=True)
class PlayerSpec(ABC):
    """A `PlayerSpec` names a player, and holds what is needed to make its strategy."""

    name: str

    @abstractmethod
    def make(self, game: GameDefinition) -> object:
        """Make the player's strategy, or raise `InputError` if it cannot be loaded."""

    def with_parameters(self, parameters: Parameters) -> Self:
        """Return the same player with these parameter values, and with a name that shows them."""
        raise InputError(f"The player {self.name} has no parameters.")

    @property
    def text(self) -> str:
        """Return the text that names this player on the command line."""
        return self.name

    @property
    def is_interactive(self) -> bool:
        """Return whether the player asks a person for its moves. By default it does not."""
        return False

    @property
    def may_use_random(self) -> bool:
        """Return False only if the player is sure never to use the standard `random` module."""
        return True

    @property
    def may_use_numpy(self) -> bool:
        """Return whether the player's code mentions NumPy, whose generator is then seeded."""
        return False

    @property
    def is_object(self) -> bool:
        """Return whether the player is an object that the caller has made."""
        return False


@dataclass(frozen=True)
class BuiltInPlayer(PlayerSpec):
    """A `BuiltInPlayer` is one of karty's own players, with any number, as in `limit:17`."""

    built_in: BuiltIn
    arguments: tuple[int, ...]

    def make(self, game: GameDefinition) -> object:
        """Make the built-in strategy, with its number if it has one, such as 17 in `limit:17`."""
        return self.built_in.make(*self.arguments)

    def with_parameters(self, parameters: Parameters) -> Self:
        """Return the same built-in player with another number, given as the parameter `N`."""
        if self.built_in.argument is None:
            return super().with_parameters(parameters)
        for name in parameters.keys() - {"N"}:
            raise unknown_name_error(f"parameter of {self.built_in.name}:", name, ["N"])
        chosen = _built_in_player(self.built_in, str(parameters["N"]))
        return replace(self, name=chosen.name, arguments=chosen.arguments)

    @property
    def is_interactive(self) -> bool:
        """Return whether this built-in player asks a person for its moves."""
        return self.built_in.interactive

    @property
    def may_use_random(self) -> bool:
        """Return False, since no built-in player uses the standard `random` module."""
        return False


@dataclass(frozen=True)
class TrainedPlayer(BuiltInPlayer):
    """A `TrainedPlayer` is a built-in player with a file of weights.

    It carries the content of the file, which holds no code.
    """

    path: str
    content: bytes

    def make(self, game: GameDefinition) -> object:
        """Make the strategy from the content of its weights file."""
        assert self.built_in.load is not None
        return self.built_in.load(self.content, self.path)


@dataclass(frozen=True)
class FilePlayer(PlayerSpec):
    """A `FilePlayer` is a strategy in a user's file, which each call of `make` runs again.

    It carries the text of the code, so an edit of the file during a run changes nothing.
    """

    path: str
    source: str
    class_name: str | None = None
    """The name of the class and any parameters, as the text of a `Variant`."""
    modules: Sources = field(default_factory=dict, hash=False)
    """The text of the modules that the file imports. `make` adds any others that it loads."""
    working_folder: str = ""
    """The folder in which the strategy runs, within a tournament's copy of a student's work."""

    @classmethod
    def read(cls, path: PathLike, class_name: str | None = None) -> Self:
        """Read a strategy file and the modules that it imports, without running any of them."""
        name = one_line(Path(path).stem + (f":{class_name}" if class_name else ""))
        source = read_text(path, "strategy file")
        return cls(name, str(path), source, class_name, find_sources(Path(path), source))

    def make(self, game: GameDefinition) -> object:
        """Run the file's text, with its own copies of the user's modules; return its strategy."""
        return strategy_of(self.recipe(game))

    def recipe(self, game: GameDefinition) -> Recipe:
        """Run the file's text, and return the recipe for its strategy."""
        modules = SeatModules(self.path, self.modules)
        return class_in_file(self.source, self.class_name, game.strategy_class, modules)

    def with_parameters(self, parameters: Parameters) -> Self:
        """Return the same file's player with these parameter values, and a name that shows them."""
        variant = str(Variant.parse(self.class_name).changed(parameters))
        return replace(self, name=one_line(f"{Path(self.path).stem}:{variant}"), class_name=variant)

    @property
    def text(self) -> str:
        """Return the player as it is typed on the command line, as in `bot.py:Bot:attack=3`."""
        return f"{self.path}:{self.class_name}" if self.class_name else self.path

    @property
    def may_use_random(self) -> bool:
        """Return whether the code of the file or its modules may use the `random` module."""
        return may_use_random(self.source, self.modules)

    @property
    def may_use_numpy(self) -> bool:
        return any("numpy" in text for text in (self.source, *self.modules.values()))


@dataclass(frozen=True)
class ImportedPlayer(PlayerSpec):
    """An `ImportedPlayer` is a strategy in an importable module, named as `module:Class`."""

    module: str
    class_name: str
    """The name of the class and any parameters, as the text of a `Variant`."""

    def make(self, game: GameDefinition) -> object:
        """Import the module, and return an instance of the strategy that is named in it."""
        return instance_of(self.recipe(game))

    def recipe(self, game: GameDefinition) -> Recipe:
        """Import the module, and return the recipe for the strategy that is named in it."""
        return class_in_module(self.module, self.class_name, game.strategy_class)

    def with_parameters(self, parameters: Parameters) -> Self:
        """Return the same player with these parameter values, and with a name that shows them."""
        variant = str(Variant.parse(self.class_name).changed(parameters))
        return replace(self, name=one_line(variant), class_name=variant)

    @property
    def text(self) -> str:
        """Return the player as it is typed on the command line, as in `module:Class`."""
        return f"{self.module}:{self.class_name}"

    @property
    def may_use_numpy(self) -> bool:
        """Return True, since the module's code is not known until it runs."""
        return True


@dataclass(frozen=True)
class GivenPlayer(PlayerSpec):
    """A `GivenPlayer` is a strategy object or class that a Python program passed in directly."""

    strategy: object
    parameters: Parameters = field(default_factory=dict, hash=False)

    def make(self, game: GameDefinition) -> object:
        """Return the given strategy object, or make one from the given class and parameters."""
        return instance_of(self.recipe(game))

    def recipe(self, game: GameDefinition) -> Recipe:
        """Return the recipe for the given object, or for the given class and parameters."""
        return Recipe(self.strategy, self.parameters)

    def with_parameters(self, parameters: Parameters) -> Self:
        """Return the same player with these parameter values, and with a name that shows them."""
        variant = Variant(self.name.partition(":")[0], self.parameters).changed(parameters)
        return replace(self, name=str(variant), parameters=variant.parameters)

    @property
    def may_use_numpy(self) -> bool:
        from karty.bots.snapshot import Snapshot

        return not self.is_object and Snapshot(self.strategy).may_mention("numpy")

    @property
    def is_object(self) -> bool:
        return not isinstance(self.strategy, type)


@dataclass(frozen=True)
class ProgramPlayer(PlayerSpec):
    """A `ProgramPlayer` is a program that speaks the line protocol, named as `run:COMMAND`.

    Each strategy that `make` returns gets a process of its own.
    """

    command: tuple[str, ...]
    folder: str
    """The folder in which the command is run."""

    @classmethod
    def read(cls, text: str) -> Self:
        """Return the player for the command after `run:`, and check that its program exists."""
        command = split_command(text)
        if not (shutil.which(command[0]) or shutil.which(f"{command[0]}.exe")):
            is_here = Path(command[0]).is_file()
            advice = " Start it as ./NAME, if it can be run, or name its interpreter first."
            raise InputError(f"There is no program {quoted(command[0])} to run.{advice * is_here}")
        return cls(one_line(f"run:{text.strip()}"), command, str(Path.cwd()))

    def make(self, game: GameDefinition) -> object:
        """Return a strategy that asks the program."""
        return self.program(game).as_strategy()

    def program(self, game: GameDefinition) -> "Program":
        """Return the program, set to run in its own folder with the default limits."""
        from karty.bots.process.child import ProcessLocation
        from karty.bots.process.program import Program

        place = ProcessLocation(self.folder, is_in_place=True)
        return Program(game, self.command, Limits(), place, shows_errors=True)

    @property
    def may_use_random(self) -> bool:
        """Return False, since a separate program cannot use this process's `random` module."""
        return False


SpecT = TypeVar("SpecT", bound=PlayerSpec)


def read_players(game: GameDefinition, given: Iterable[object]) -> list[PlayerSpec]:
    """Return the spec of each given player, with repeated names numbered to tell them apart."""
    return with_distinct_names([read_player(game, each) for each in given])


def read_player(game: GameDefinition, given: object) -> PlayerSpec:
    """Return the spec of a player given as text, a path, a strategy object or a strategy class."""
    if not isinstance(given, str | Path):
        return _given_player(game, given)
    text = str(given)
    name, colon, argument = (part.strip() for part in text.lower().partition(":"))
    built_ins = {built_in.name: built_in for built_in in game.built_ins}
    if name == "run" and colon:
        return ProgramPlayer.read(text.partition(":")[2])
    if file := _FILE.fullmatch(text):
        return FilePlayer.read(file["path"], str(Variant.parse(file["variant"])) or None)
    if name in built_ins and built_ins[name].load and argument:
        path = text.partition(":")[2].strip()
        content = read_bytes(path, "weights file")
        return TrainedPlayer(
            f"{name}:{one_line(Path(path).stem)}", built_ins[name], (), path, content
        )
    if name in built_ins:
        return _built_in_player(built_ins[name], argument if colon else None)
    if imported := _IMPORTED.fullmatch(text):
        variant = str(Variant.parse(imported["variant"]))
        return ImportedPlayer(one_line(variant), imported["module"], variant)
    error = unknown_name_error(
        f"{game.name} player", name if argument.isdigit() else text, built_ins
    )
    raise InputError(f"{error} Or name a strategy file, ending in .py, or run:COMMAND.")


def with_distinct_names(specs: Iterable[SpecT]) -> list[SpecT]:
    """Return the specs with repeated names numbered: the second `random` becomes `random#2`."""
    named: dict[str, SpecT] = {}
    for spec in specs:
        name, count = spec.name, 1
        while name in named:
            count += 1
            name = f"{spec.name}#{count}"
        named[name] = replace(spec, name=name)
    return list(named.values())


def expand_range(given: Sequence[object]) -> tuple[int | None, list[list[object]]]:
    """Expand a player that holds a range, such as `limit:12..20`, into one table for each value.

    Return that player's index and the players of each table. With no range, the index is None and
    there is one table.
    """
    found = [player_range(each) for each in given]
    ranges = [(place, each) for place, each in enumerate(found) if each]
    if not ranges:
        return None, [list(given)]
    if len(ranges) > 1:
        raise InputError("Only one player may be a range.")
    place, ranged = ranges[0]
    return place, [[*given[:place], text, *given[place + 1 :]] for text in ranged.texts()]


def _built_in_player(built_in: BuiltIn, argument: str | None) -> BuiltInPlayer:
    """Return the spec of a built-in player, after checking the number that follows its name."""
    arguments = built_in.read_arguments(argument)
    return BuiltInPlayer(":".join([built_in.name, *map(str, arguments)]), built_in, arguments)


def _given_player(game: GameDefinition, given: object) -> GivenPlayer:
    """Return the spec for a strategy object or class, or for an object that holds a strategy."""
    base = game.strategy_class
    if isinstance(given, base):
        return GivenPlayer(_name_of(given), given)
    if isinstance(given, type) and issubclass(given, base):
        return GivenPlayer(given.__name__, given)
    strategy = getattr(given, "strategy", None)  # A named player may hold a strategy.
    if isinstance(strategy, base):
        return GivenPlayer(one_line(str(getattr(given, "name", _name_of(strategy)))), strategy)
    raise InputError(
        f"{quoted(given)} cannot play {game.name}: a player is a built-in name, a file, "
        f"or a {base.__name__} of karty.{game.area}."
    )


def _name_of(strategy: object) -> str:
    """Return a strategy's name: a `repr` such as `LimitPlayer(17)`, or else its class's name."""
    shown = one_line(repr(strategy)).removesuffix("()")
    return shown if shown == quoted(strategy).removesuffix("()") else type(strategy).__name__
