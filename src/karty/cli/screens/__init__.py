"""One screen for each game, in the module that is named after the game's `area`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from karty.catalogue.definition import GameDefinition
    from karty.cli.screens.base import GameScreen


def screen_class(game: "GameDefinition") -> "type[GameScreen]":
    found: type[GameScreen] = import_module(f"{__name__}.{game.area}").SCREEN
    return found
