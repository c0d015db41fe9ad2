"""Who sits at the table, in a new game and in a resumed one."""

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


class TerminalSeat(NamedTuple):
    argument: str
    """The PLAYER as it was typed, which is what a record keeps."""
    spec: PlayerSpec


def new_seats(
    game: GameDefinition, table: Sequence[str], seat: int | None, names: Sequence[str], unnamed: str
) -> list[TerminalSeat]:
    """The `table`, with its first person moved to `seat`, and its people given the `names`."""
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
        seats[at] = _named(seats[at], name or default)
    if seat is not None:
        seats.insert(whole_number("The seat", seat, 0, len(seats) - 1), seats.pop(people[0]))
    specs = with_distinct_names(each.spec for each in seats)
    return [TerminalSeat(each.argument, spec) for each, spec in zip(seats, specs, strict=True)]


def resumed_seats(record: Record, allowed: Sequence[str]) -> list[TerminalSeat]:
    """The record's players. A file or module is used only if it is among those `allowed`."""
    game = record.game
    arguments = record.strategies or [_guessed(game, name) for name in record.players]
    for given in allowed:
        if not any(_is_same(given, argument) for argument in arguments):
            raise InputError(
                f"{quoted(given)} does not play in the recorded game, whose players are "
                f"{', '.join(map(quoted, arguments))}."
            )
    seats = []
    for name, argument in zip(record.players, arguments, strict=True):
        if not _is_built_in(game, argument):
            argument = _allowed_code(argument, allowed)
        seats.append(_named(TerminalSeat(argument, read_player(game, argument)), name))
    return seats


def resume_command(path: object, game: GameDefinition, seats: Sequence[TerminalSeat]) -> str:
    code = {seat.argument: None for seat in seats if not _is_built_in(game, seat.argument)}
    return command("karty", "play", game.name, *code, "--resume", str(path))


def _named(seat: TerminalSeat, name: str) -> TerminalSeat:
    return TerminalSeat(seat.argument, replace(seat.spec, name=name))


def _is_built_in(game: GameDefinition, argument: str) -> bool:
    """Strictly so: `random:x.py` is a file."""
    found = re.fullmatch(r"\s*(\w+)\s*(?::\s*[0-9]+\s*)?", argument.lower())
    return found is not None and any(each.name == found[1] for each in game.built_ins)


def _guessed(game: GameDefinition, name: str) -> str:
    """For a record that has only names: `random#2` is a bot, and any other is a person."""
    bare = name.partition("#")[0]
    return bare if _is_built_in(game, bare) else PERSON


def _allowed_code(argument: str, allowed: Sequence[str]) -> str:
    """The user's own words for the code that a record names, so the record's are never run."""
    matching = [given for given in allowed if _is_same(given, argument)]
    if not matching:
        raise InputError(
            f"The record names the strategy {quoted(argument)}, and karty runs no code on a "
            "record's word. If you trust it, name it as an opponent too: "
            "karty play GAME STRATEGY --resume FILE."
        )
    return argument if argument in matching else matching[0]


def _is_same(given: str, recorded: str) -> bool:
    """A file may since have moved, or be reached from another folder."""
    return re.split(r"[/\\]", given)[-1].lower() == re.split(r"[/\\]", recorded)[-1].lower()
