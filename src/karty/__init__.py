"""Play Makao, Oczko and Blackjack, and find out which strategy is best."""

from typing import TYPE_CHECKING

from karty.core.errors import IllegalMoveError, KartyError, NotationError, StrategyError
from karty.core.version import VERSION

if TYPE_CHECKING:
    from karty.lab.simulation import simulate

__version__ = VERSION
__all__ = ["IllegalMoveError", "KartyError", "NotationError", "StrategyError", "simulate"]


def __getattr__(name: str) -> object:
    """Load the lab on first use, so that importing a game stays quick."""
    if name == "simulate":
        from karty.lab.simulation import simulate

        return simulate
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
