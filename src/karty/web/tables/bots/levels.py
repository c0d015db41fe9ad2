"""This module lists the bots that a page may ask for.

A page names a bot by its *level*, a key that is only ever looked up, never loaded as code.
"""

from karty.catalogue.definition import GameDefinition
from karty.web.limits import RefusalError
from karty.web.own_bots import OwnBots
from karty.web.tables.screens import SCREENS


def strengths_of(game: GameDefinition) -> dict[str, str]:
    """Return the built-in player for each strength that this game offers, the weakest first."""
    names = {built_in.name for built_in in game.built_ins}
    bots = SCREENS[game.area].bots
    return {level: player for level, player in bots.items() if player.partition(":")[0] in names}


def levels_for(game: GameDefinition, own_bots: OwnBots) -> list[str]:
    """Return the levels on offer for this game: its strengths, then the `--bot` strategies."""
    return [*strengths_of(game), *own_bots.levels_for(game)]


def check_level(game: GameDefinition, level: str, own_bots: OwnBots) -> None:
    """Refuse a level that is not on offer for this game."""
    if level not in levels_for(game, own_bots):
        raise RefusalError("no_bot")
