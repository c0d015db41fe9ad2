"""The players that a user names: `limit:17`, `bot.py`, `bot.py:Class`, `module:Class`, an object.

Naming a player runs none of its code. A spec is plain data, which can travel to another process
or machine and `make` its strategy there.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self, TypeVar

from karty.bots.imports import SeatModules
from karty.bots.loader import class_in_module, instance_of, strategy_in_file
from karty.bots.sources import Sources, find_sources, may_use_random
from karty.core.definition import BuiltIn, GameDefinition
from karty.core.errors import InputError, quoted, unknown, whole_number
from karty.core.files import PathLike, read_bytes, read_text
from karty.text.plain import one_line

_FILE = re.compile(r"(?P<path>.+\.py)(?::(?P<class_name>\w+))?", re.IGNORECASE | re.DOTALL)
_IMPORTED = re.compile(r"(?P<module>[^\W\d][\w.]*):(?P<class_name>[^\W\d]\w*)")
_RANGE = re.compile(r"(?P<name>[\w ]+):\s*(?P<first>[0-9]{1,9})\s*\.\.\s*(?P<last>[0-9]{1,9})\s*")
_LONGEST_RANGE = 101


@dataclass(frozen=True)
class PlayerSpec(ABC):
    name: str

    @abstractmethod
    def make(self, game: GameDefinition) -> object:
        """The strategy; an `InputError` if it cannot be had."""

    @property
    def is_interactive(self) -> bool:
        return False

    @property
    def may_use_random(self) -> bool:
        """False only if it surely never draws from the standard `random` module."""
        return True


@dataclass(frozen=True)
class BuiltInPlayer(PlayerSpec):
    built_in: BuiltIn
    arguments: tuple[int, ...]

    def make(self, game: GameDefinition) -> object:
        return self.built_in.make(*self.arguments)

    @property
    def is_interactive(self) -> bool:
        return self.built_in.interactive

    @property
    def may_use_random(self) -> bool:
        return False


@dataclass(frozen=True)
class TrainedPlayer(BuiltInPlayer):
    """A built-in player with a file of weights. It carries the file, which holds no code."""

    path: str
    content: bytes

    def make(self, game: GameDefinition) -> object:
        assert self.built_in.load is not None
        return self.built_in.load(self.content, self.path)


@dataclass(frozen=True)
class FilePlayer(PlayerSpec):
    """It carries its code, so an edit during a run changes nothing. Each `make` runs it anew."""

    path: str
    source: str
    class_name: str | None = None
    modules: Sources = field(default_factory=dict, hash=False)
    """Those that its import lines name; `make` adds any others that it turns out to load."""

    @classmethod
    def read(cls, path: PathLike, class_name: str | None = None) -> Self:
        name = one_line(Path(path).stem) + (f":{class_name}" if class_name else "")
        source = read_text(path, "strategy file")
        return cls(name, str(path), source, class_name, find_sources(Path(path), source))

    def make(self, game: GameDefinition) -> object:
        modules = SeatModules(self.path, self.modules)
        return strategy_in_file(self.source, self.class_name, game.strategy_class, modules)

    @property
    def may_use_random(self) -> bool:
        return may_use_random(self.source, self.modules)


@dataclass(frozen=True)
class ImportedPlayer(PlayerSpec):
    module: str
    class_name: str

    def make(self, game: GameDefinition) -> object:
        return instance_of(class_in_module(self.module, self.class_name, game.strategy_class))


@dataclass(frozen=True)
class GivenPlayer(PlayerSpec):
    """A strategy, or its class, that a Python program handed over."""

    strategy: object

    def make(self, game: GameDefinition) -> object:
        return instance_of(self.strategy) if isinstance(self.strategy, type) else self.strategy


SpecT = TypeVar("SpecT", bound=PlayerSpec)


def read_players(game: GameDefinition, given: Iterable[object]) -> list[PlayerSpec]:
    return with_distinct_names([read_player(game, each) for each in given])


def read_player(game: GameDefinition, given: object) -> PlayerSpec:
    if not isinstance(given, str | Path):
        return _given_player(game, given)
    text = str(given)
    name, colon, argument = (part.strip() for part in text.lower().partition(":"))
    built_ins = {built_in.name: built_in for built_in in game.built_ins}
    if file := _FILE.fullmatch(text):
        return FilePlayer.read(file["path"], file["class_name"])
    if name in built_ins and built_ins[name].load and argument:
        path = text.partition(":")[2].strip()
        content = read_bytes(path, "weights file")
        return TrainedPlayer(
            f"{name}:{one_line(Path(path).stem)}", built_ins[name], (), path, content
        )
    if name in built_ins:
        return _built_in_player(built_ins[name], argument if colon else None)
    if imported := _IMPORTED.fullmatch(text):
        return ImportedPlayer(imported["class_name"], imported["module"], imported["class_name"])
    error = unknown(f"{game.name} player", name if argument.isdigit() else text, built_ins)
    raise InputError(f"{error} Or name a strategy file, ending in .py.")


def with_distinct_names(specs: Iterable[SpecT]) -> list[SpecT]:
    """The second `random` becomes `random#2`."""
    named: dict[str, SpecT] = {}
    for spec in specs:
        name, count = spec.name, 1
        while name in named:
            count += 1
            name = f"{spec.name}#{count}"
        named[name] = replace(spec, name=name)
    return list(named.values())


def expand_range(given: Sequence[object]) -> tuple[int | None, list[list[object]]]:
    """Which player is a range such as `limit:12..20`, if one is, and the table for each value."""
    found = [_RANGE.fullmatch(each) if isinstance(each, str) else None for each in given]
    ranges = [(place, match) for place, match in enumerate(found) if match]
    if not ranges:
        return None, [list(given)]
    if len(ranges) > 1:
        raise InputError("Only one player may be a range.")
    place, match = ranges[0]
    values = range(int(match["first"]), int(match["last"]) + 1)
    if not 0 < len(values) <= _LONGEST_RANGE:
        raise InputError(
            f"The range {quoted(match[0])} must go upwards, over at most {_LONGEST_RANGE} values."
        )
    return place, [
        [*given[:place], f"{match['name']}:{value}", *given[place + 1 :]] for value in values
    ]


def _built_in_player(built_in: BuiltIn, argument: str | None) -> BuiltInPlayer:
    name, allowed = built_in.name, built_in.argument
    if argument is None and not built_in.needs_argument:
        return BuiltInPlayer(name, built_in, ())
    if allowed is None:
        raise InputError(f"The player {name} takes no argument: write just {name}.")
    if argument is None:
        raise InputError(f"The player {name} needs a number: write {name}:N.")
    typed = int(argument) if re.fullmatch(r"[0-9]{1,20}", argument) else argument
    value = whole_number(f"The N of {name}:N", typed, allowed[0], allowed[-1])
    return BuiltInPlayer(f"{name}:{value}", built_in, (value,))


def _given_player(game: GameDefinition, given: object) -> GivenPlayer:
    base = game.strategy_class
    if isinstance(given, base):
        return GivenPlayer(_name_of(given), given)
    if isinstance(given, type) and issubclass(given, base):
        return GivenPlayer(given.__name__, given)
    strategy = getattr(given, "strategy", None)  # A named player that holds a strategy.
    if isinstance(strategy, base):
        return GivenPlayer(one_line(str(getattr(given, "name", _name_of(strategy)))), strategy)
    raise InputError(
        f"{quoted(given)} cannot play {game.name}: a player is a built-in name, a file, "
        f"or a {base.__name__} of karty.{game.area}."
    )


def _name_of(strategy: object) -> str:
    """`LimitPlayer(17)`, or for most strategies just the name of the class."""
    shown = one_line(repr(strategy)).removesuffix("()")
    return shown if shown == quoted(strategy).removesuffix("()") else type(strategy).__name__
