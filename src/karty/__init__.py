"""With karty you can play Makao, Oczko and Blackjack, and find out which strategy is best."""

from typing import TYPE_CHECKING

from karty.core.errors import IllegalMoveError, KartyError, NotationError, StrategyError
from karty.core.lazy import lazy_exports
from karty.core.version import VERSION

if TYPE_CHECKING:
    from karty.classroom.api import tournament
    from karty.classroom.check.api import check
    from karty.classroom.exercises.api import verify
    from karty.classroom.exercises.makao.script import Script
    from karty.lab.coach.coaching import coach
    from karty.lab.compare.comparison import compare
    from karty.lab.rank.ranking_run import rank
    from karty.lab.simulate.simulation import simulate
    from karty.lab.tune.tuning import tune

__version__ = VERSION
__all__ = [
    "IllegalMoveError",
    "KartyError",
    "NotationError",
    "Script",
    "StrategyError",
    "check",
    "coach",
    "compare",
    "rank",
    "simulate",
    "tournament",
    "tune",
    "verify",
]

EXPERIMENTS = {
    "simulate": "karty.lab.simulate.simulation",
    "compare": "karty.lab.compare.comparison",
    "rank": "karty.lab.rank.ranking_run",
    "tune": "karty.lab.tune.tuning",
    "coach": "karty.lab.coach.coaching",
    "tournament": "karty.classroom.api",
    "check": "karty.classroom.check.api",
    "verify": "karty.classroom.exercises.api",
}
"""The module that defines each experiment's function, by the function's name.

Each module is imported on first use, so that importing a game stays quick.
"""

__getattr__, __dir__ = lazy_exports(
    __name__, EXPERIMENTS | {"Script": "karty.classroom.exercises.makao.script"}
)
