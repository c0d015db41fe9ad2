"""The strongest bot, and the judge of moves: a search on top of what `learned` thinks."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from karty.ai.network.learned import LearnedStrategy, Opinion
from karty.ai.search.analysis import PLAY_OUTS
from karty.ai.search.belief import hidden_pools
from karty.ai.search.going_out import ways_out, with_wins_first
from karty.ai.search.sampling import check_on_turn
from karty.core.errors import whole_number
from karty.core.match import Estimate
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View
from karty.makao.players.stepwise import StepwiseStrategy, whole_move

if TYPE_CHECKING:
    from karty.ai.search.race import RankedAction

DEFAULT_PLAY_OUTS = 1800
JUDGES_PLAY_OUTS = 4000
"""At full effort. They are shorter than the master's, so more fit in the same time."""
_HOPELESS_GAP = 8
"""An action whose score is so far below the best one's is not worth the master's play-outs."""
_MOST_ACTIONS_SEARCHED = 6
_JUDGES_DEPTH = 1
"""Less than the master's, since hints and the coach must be quick."""
_NETWORKS_ERROR = 0.02
"""How far the network's own chances typically are from those that a long search finds."""

_NETWORK = LearnedStrategy()


class MasterStrategy(StepwiseStrategy):
    """Checks the choices of learned by up to N short play-outs a decision.

    >>> from karty.makao import Rules, State
    >>> rules = Rules(stairs=True, jokers=1)
    >>> state = State.from_position(["6H 7H * 9H 10H", "2C"], top="5H", rules=rules)
    >>> MasterStrategy().choose(state.view(0))
    '6H'
    """

    depth = 8
    """At which of its later choices a play-out stops, and the network's chance is taken."""
    heeds_passes = True
    """Whether cards that a rival could have played when it passed are dealt to it less often."""

    def __init__(self, play_outs: int = DEFAULT_PLAY_OUTS) -> None:
        self.play_outs = whole_number("The number of play-outs", play_outs, 1, PLAY_OUTS[-1])

    def choose(self, view: View) -> Action:
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        if ways := ways_out(view):
            return next(iter(ways))
        if _NETWORK.leaves_it_to_rules_of_thumb(view):
            return _NETWORK.choose(view)
        opinions = _best_first(view)[:_MOST_ACTIONS_SEARCHED]
        opinions = [each for each in opinions if opinions[0].score - each.score < _HOPELESS_GAP]
        if len(opinions) == 1:
            return opinions[0].action
        return _race(view, opinions, self.play_outs, self.depth, self.heeds_passes)[0].action

    def __repr__(self) -> str:
        return f"{type(self).__name__}({getattr(self, 'play_outs', '')})"


def judge(view: View, play_outs: int) -> list[Estimate]:
    """Each legal action's chance against rivals as good as `learned`, best first.

    With no play-outs, it is the network's word alone.
    """
    check_on_turn(view)
    opinions = _best_first(view)
    standings: Sequence[tuple[Action, float, float]]
    if play_outs or len(opinions) == 1:
        standings = _race(view, opinions, play_outs or JUDGES_PLAY_OUTS, _JUDGES_DEPTH)
    else:
        # Its scores rank the actions better than its chances do, so they have the last word.
        chances = accumulate([each.chance for each in opinions], min)
        standings = [
            (each.action, chance, _NETWORKS_ERROR)
            for each, chance in zip(opinions, chances, strict=True)
        ]
    estimates = [
        Estimate(action, tuple(whole_move(view, action, _go_on)), chance, error)
        for action, chance, error in standings
    ]
    return with_wins_first(view, estimates)


def _go_on(view: View) -> Action:
    return next(iter(ways_out(view)), None) or _NETWORK.choose(view)


def _best_first(view: View) -> list[Opinion]:
    return sorted(_NETWORK.opinions(view), key=lambda opinion: -opinion.score)


def _race(
    view: View, opinions: list[Opinion], play_outs: int, depth: int, heeds_passes: bool = True
) -> list["RankedAction"]:
    from karty.ai.search.look_ahead import LookAhead  # These load Numba.
    from karty.ai.search.race import race

    pools = hidden_pools(view)
    if not heeds_passes:
        for slot in (slot for pool in pools for slot in pool.slots):
            slot.unlikely = 0
    return race(LookAhead(view, pools, _NETWORK._plug_in(), depth), opinions, play_outs)
