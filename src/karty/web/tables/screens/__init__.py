"""This package has one screen for each family of games, keyed by its definition's `area`."""

from karty.web.tables.screens.makao import MakaoWebScreen
from karty.web.tables.screens.screen import WebScreen
from karty.web.tables.screens.twentyone import TwentyOneWebScreen

__all__ = ["SCREENS", "WebScreen"]

SCREENS: dict[str, WebScreen] = {"makao": MakaoWebScreen(), "twentyone": TwentyOneWebScreen()}
