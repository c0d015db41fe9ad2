"""This module seats the compiled players that a call of `play_out` names."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted, unknown_name_error, whole_number

MOST_GAMES = 10**7
"""The most games that one call of `play_out` plays."""


def checked_games(games: object) -> int:
    """Return the number of games for a call of `play_out`, or raise `InputError`."""
    return whole_number("The number of games", games, 1, MOST_GAMES)


def players_by_seat(
    game: GameDefinition, seat: int, seats: int, policy: object, rivals: object
) -> tuple[Any, ...]:
    """Return a compiled player for each of the `seats`, with `policy` in `seat`.

    `rivals` is one name for all the other seats, a name for each in seat order, or None for the
    same as `policy`.
    """
    rivals = policy if rivals is None else rivals
    names = list(rivals) if isinstance(rivals, list | tuple) else [rivals] * (seats - 1)
    if len(names) != seats - 1:
        raise InputError(
            "rivals must be one name, or a list with a name for each other seat: "
            f"{seats - 1} at this table, not {len(names)}."
        )
    names.insert(seat, policy)
    for name in names:
        if not isinstance(name, str):
            raise InputError(
                f"A play-out takes a player's name, not {quoted(name)}. "
                f"Choose from: {', '.join(compiled_names(game))}."
            )
    return tuple(_compiled_player(game, name) for name in names)


@lru_cache(maxsize=256)
def _compiled_player(game: GameDefinition, text: str) -> object:
    """Return the built-in player that this text names, if the kernel can decide for it."""
    name, colon, argument = (part.strip() for part in text.lower().partition(":"))
    if name not in (known := compiled_names(game)):
        raise unknown_name_error("compiled player", text, known)
    built_in = next(each for each in game.built_ins if each.name == name)
    return built_in.make(*built_in.read_arguments(argument if colon else None))


def compiled_names(game: GameDefinition) -> Sequence[str]:
    """Return the names of the game's built-in players for which the kernel can decide."""
    assert game.compiler is not None
    return [
        each.name
        for each in game.built_ins
        if not each.interactive
        and not game.compiler.calls_python([each.make(*(each.argument or ())[:1])])
    ]
