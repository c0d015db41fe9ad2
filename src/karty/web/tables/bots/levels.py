"""The bots that a page may ask for. It names each by a key, which is only ever looked up."""

from karty.catalogue.definition import GameDefinition
from karty.web.limits import RefusalError
from karty.web.own_bots import OwnBots
from karty.web.tables.screens import SCREENS


def strengths_of(game: GameDefinition) -> dict[str, str]:
    """The built-in player for each strength that this game has one for, the weakest first."""
    names = {built_in.name for built_in in game.built_ins}
    bots = SCREENS[game.area].bots
    return {level: player for level, player in bots.items() if player.partition(":")[0] in names}


def levels_for(game: GameDefinition, own_bots: OwnBots) -> list[str]:
    return [*strengths_of(game), *own_bots.levels_for(game)]


def check_level(game: GameDefinition, level: str, own_bots: OwnBots) -> None:
    if level not in levels_for(game, own_bots):
        raise RefusalError("no_bot")
