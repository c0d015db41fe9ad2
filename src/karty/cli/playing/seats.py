"""This module decides who sits at the table, in a new game and in a resumed one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from karty.bots.specs import PlayerSpec, read_player, with_distinct_names
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted, whole_number
from karty.lab.records import Record
from karty.text.plain import one_line
from karty.text.shell import command

PERSON = "human"
"""The PLAYER argument that stands for a person at the keyboard."""


class TerminalSeat(NamedTuple):
    """A `TerminalSeat` describes the person or bot in one seat of a game in the terminal."""

    argument: str
    """The PLAYER argument as it was typed, which is what a record stores."""
    spec: PlayerSpec


def new_seats(
    game: GameDefinition, table: Sequence[str], seat: int | None, names: Sequence[str], unnamed: str
) -> list[TerminalSeat]:
    """Return the seats of a new game, one for each PLAYER argument in `table`.

    The people are given the `names` in order, and a person without one is called `unnamed`. If
    `seat` is given, the first person moves to that seat.
    """
    seats = [TerminalSeat(argument, read_player(game, argument)) for argument in table]
    people = [at for at, each in enumerate(seats) if each.spec.is_interactive]
    if len(names) > len(people):
        raise InputError(
            f"There are more names ({len(names)}) than people ({len(people)}). "
            f"Add the opponent {PERSON} for each further person."
        )
    for count, at in enumerate(people):
        default = f"{unnamed} {count + 1}" if len(people) > 1 else unnamed
        name = one_line(names[count]).strip() if count < len(names) else ""
        seats[at] = _renamed(seats[at], name or default)
    if seat is not None:
        seats.insert(whole_number("The seat", seat, 0, len(seats) - 1), seats.pop(people[0]))
    specs = with_distinct_names(each.spec for each in seats)
    return [TerminalSeat(each.argument, spec) for each, spec in zip(seats, specs, strict=True)]


def resumed_seats(record: Record, allowed: Sequence[str]) -> list[TerminalSeat]:
    """Return the seats of a resumed game, with the players that the record names.

    A strategy that is not built in is loaded only if the user has also named it, in `allowed`.
    """
    game = record.game
    arguments = record.strategies or [_guess_argument(game, name) for name in record.players]
    for given in allowed:
        if not any(_is_same_strategy(given, argument) for argument in arguments):
            raise InputError(
                f"{quoted(given)} does not play in the recorded game, whose players are "
                f"{', '.join(map(quoted, arguments))}."
            )
    seats = []
    for name, argument in zip(record.players, arguments, strict=True):
        if not _is_built_in(game, argument):
            argument = _trusted_argument(argument, allowed)
        seats.append(_renamed(TerminalSeat(argument, read_player(game, argument)), name))
    return seats


def resume_command(path: object, game: GameDefinition, seats: Sequence[TerminalSeat]) -> str:
    """Return the shell command that resumes the game saved at `path`.

    It names each strategy that is not built in, since a record alone cannot make karty run one.
    """
    code = {seat.argument: None for seat in seats if not _is_built_in(game, seat.argument)}
    return command("karty", "play", game.name, *code, "--resume", str(path))


def _renamed(seat: TerminalSeat, name: str) -> TerminalSeat:
    """Return a copy of the seat whose player has this name."""
    return TerminalSeat(seat.argument, replace(seat.spec, name=name))


def _is_built_in(game: GameDefinition, argument: str) -> bool:
    """Return whether a PLAYER argument names a built-in player, with at most a number after it.

    The test is strict, since an argument such as `random:x.py` names a file.
    """
    found = re.fullmatch(r"\s*(\w+)\s*(?::\s*[0-9]+\s*)?", argument.lower())
    return found is not None and any(each.name == found[1] for each in game.built_ins)


def _guess_argument(game: GameDefinition, name: str) -> str:
    """Guess a PLAYER argument from a player's name, for a record that stores only names.

    A built-in player's name, such as `random#2`, means that bot. Any other name means a person.
    """
    bare = name.partition("#")[0]
    return bare if _is_built_in(game, bare) else PERSON


def _trusted_argument(argument: str, allowed: Sequence[str]) -> str:
    """Return the argument in `allowed` that matches a record's strategy, or raise `InputError`.

    Only what the user has typed is loaded, so a record cannot make karty run code.
    """
    matching = [given for given in allowed if _is_same_strategy(given, argument)]
    if not matching:
        raise InputError(
            f"The record names the strategy {quoted(argument)}, but karty runs no code just "
            "because a record names it. If you trust it, name it as an opponent too: "
            "karty play GAME STRATEGY --resume FILE."
        )
    return argument if argument in matching else matching[0]


def _is_same_strategy(given: str, recorded: str) -> bool:
    """Return whether two PLAYER arguments are equal, apart from folders and letter case.

    A file may have moved since the game was saved, or be reached from another folder.
    """
    return re.split(r"[/\\]", given)[-1].lower() == re.split(r"[/\\]", recorded)[-1].lower()
