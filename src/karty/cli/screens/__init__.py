"""Each game has one terminal screen here, in the module that is named after the game's `area`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from karty.catalogue.definition import GameDefinition
    from karty.cli.screens.base import GameScreen


def screen_class(game: "GameDefinition") -> "type[GameScreen]":
    """Import and return the class that shows this game in the terminal."""
    found: type[GameScreen] = import_module(f"{__name__}.{game.area}").SCREEN
    return found
