"""One screen for each family of games, by the `area` of its definition."""

from karty.web.tables.screens.makao import MakaoScreen
from karty.web.tables.screens.screen import Screen
from karty.web.tables.screens.twentyone import TwentyOneScreen

__all__ = ["SCREENS", "Screen"]

SCREENS: dict[str, Screen] = {"makao": MakaoScreen(), "twentyone": TwentyOneScreen()}
