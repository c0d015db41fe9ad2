"""One screen for each family of games, by the `area` of its definition."""

from karty.web.screens.makao import MakaoScreen
from karty.web.screens.screen import Screen
from karty.web.screens.twentyone import TwentyOneScreen

__all__ = ["SCREENS", "Screen"]

SCREENS: dict[str, Screen] = {"makao": MakaoScreen(), "twentyone": TwentyOneScreen()}
