"""This module defines `master` and `brisk-master`, which add a search to the two networks.

Makao's judge uses the same search.
"""

from typing import TYPE_CHECKING

from karty.ai.network.learned import BriskStrategy, LearnedStrategy, Opinion
from karty.ai.search.analysis import PLAY_OUTS
from karty.ai.search.going_out import ways_out
from karty.core.errors import whole_number
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View
from karty.makao.players.stepwise import StepwiseStrategy

if TYPE_CHECKING:
    from karty.ai.search.race import RankedAction

DEFAULT_PLAY_OUTS = 1800

_HOPELESS_GAP = 8
"""The gap in score below the best action at which an action gets no play-outs."""
_MOST_ACTIONS_SEARCHED = 6


class MasterStrategy(StepwiseStrategy):
    """Checks the choices of learned by up to N short play-outs a decision.

    >>> from karty.makao import Rules, State
    >>> rules = Rules(stairs=True, jokers=1)
    >>> state = State.from_position(["6H 7H * 9H 10H", "2C"], top="5H", rules=rules)
    >>> MasterStrategy().choose(state.view(0))
    '6H'
    """

    network = LearnedStrategy()
    """The bot whose network picks the actions to try, and plays every seat in a play-out."""
    depth = 8
    """How many of the bot's later choices a play-out reaches before the network rates it."""

    def __init__(self, play_outs: int = DEFAULT_PLAY_OUTS) -> None:
        """Set up the bot to simulate up to `play_outs` short games for each decision."""
        self.play_outs = whole_number("The number of play-outs", play_outs, 1, PLAY_OUTS[-1])

    def choose(self, view: View) -> Action:
        """Return an action that goes out, or else search among the network's favourite actions."""
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        if ways := ways_out(view):
            return next(iter(ways))
        opinions = ranked_opinions(self.network, view)[:_MOST_ACTIONS_SEARCHED]
        opinions = [each for each in opinions if opinions[0].score - each.score < _HOPELESS_GAP]
        if len(opinions) == 1:
            return opinions[0].action
        return search_with(self.network, view, opinions, self.play_outs, self.depth)[0].action

    def __repr__(self) -> str:
        return f"{type(self).__name__}({getattr(self, 'play_outs', '')})"


class BriskMasterStrategy(MasterStrategy):
    """Checks the choices of brisk by up to N short play-outs a decision."""

    network = BriskStrategy()


def ranked_opinions(network: LearnedStrategy, view: View) -> list[Opinion]:
    """Return the network's opinion of each legal action, the highest score first."""
    return sorted(network.opinions(view), key=lambda opinion: -opinion.score)


def search_with(
    network: LearnedStrategy, view: View, opinions: list[Opinion], play_outs: int, depth: int
) -> list["RankedAction"]:
    """Rank these actions, best first, by short play-outs in which the network plays every seat."""
    from karty.ai.search.play_outs import PlayOuts  # These load Numba.
    from karty.ai.search.race import race

    return race(PlayOuts(view, [network] * len(view.hand_sizes), depth=depth), opinions, play_outs)
