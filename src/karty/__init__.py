"""Play Makao, Oczko and Blackjack, and find out which strategy is best."""

from importlib import import_module
from typing import TYPE_CHECKING

from karty.core.errors import IllegalMoveError, KartyError, NotationError, StrategyError
from karty.core.version import VERSION

if TYPE_CHECKING:
    from karty.lab.experiments import coach, compare, tune
    from karty.lab.simulation import simulate
    from karty.lab.tournament import tournament

__version__ = VERSION
__all__ = [
    "IllegalMoveError",
    "KartyError",
    "NotationError",
    "StrategyError",
    "coach",
    "compare",
    "simulate",
    "tournament",
    "tune",
]

EXPERIMENTS = {
    "simulate": "simulation",
    "compare": "experiments",
    "tune": "experiments",
    "coach": "experiments",
    "tournament": "tournament",
}
"""Where in the lab each command's function is."""


def __getattr__(name: str) -> object:
    """Load the lab on first use, so that importing a game stays quick."""
    if name in EXPERIMENTS:
        return getattr(import_module(f"karty.lab.{EXPERIMENTS[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
