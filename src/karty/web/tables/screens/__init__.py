"""One screen for each family of games, by the `area` of its definition."""

from karty.web.tables.screens.makao import MakaoWebScreen
from karty.web.tables.screens.screen import WebScreen
from karty.web.tables.screens.twentyone import TwentyOneWebScreen

__all__ = ["SCREENS", "WebScreen"]

SCREENS: dict[str, WebScreen] = {"makao": MakaoWebScreen(), "twentyone": TwentyOneWebScreen()}
