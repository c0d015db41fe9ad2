"""Makao's judge estimates each action's chance to win, by a short search on top of the network."""

from collections.abc import Sequence
from itertools import accumulate

from karty.ai.judge.makao.habits import MakaoHabitNamer
from karty.ai.search.analysis import analyse
from karty.ai.search.going_out import ways_out, with_wins_first
from karty.ai.search.master import NETWORK, ranked_opinions, search_with_network
from karty.core.match import Estimate
from karty.core.positions import check_on_turn
from karty.makao.engine.actions import Action
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.players.stepwise import whole_move

PLAY_OUTS_AT_FULL_EFFORT = 4000
_DEPTH = 1
"""The depth of a play-out. It is less than the master's, since hints must be quick."""
_NETWORK_ERROR = 0.02
"""The typical difference between the network's own chances and those that a long search finds."""


class MakaoJudge:
    """`MakaoJudge` rates the moves of Makao and its relatives, for hints, reviews and the coach."""

    habits = MakaoHabitNamer()

    def analyse(self, view: View, effort: float = 1.0) -> list[Estimate]:
        """Return an estimate for each legal action, best first. More effort buys more play-outs."""
        return judge(view, round(effort * PLAY_OUTS_AT_FULL_EFFORT))

    def warm_up(self) -> None:
        """Compile or load all that the judge and the searching bots need."""
        view = State.deal(2, seed=0).view(0)
        judge(view, play_outs=1)
        analyse(view, play_outs=1)


def judge(view: View, play_outs: int) -> list[Estimate]:
    """Return each legal action's chance against rivals as good as `learned`, best first.

    With no play-outs, the chances are the network's own.
    """
    check_on_turn(view, View)
    opinions = ranked_opinions(view)
    ranked: Sequence[tuple[Action, float, float]]
    if play_outs or len(opinions) == 1:
        ranked = search_with_network(view, opinions, play_outs or PLAY_OUTS_AT_FULL_EFFORT, _DEPTH)
    else:
        # The network's scores rank the actions better than its chances do, so the order stays.
        chances = accumulate([each.chance for each in opinions], min)
        ranked = [
            (each.action, chance, _NETWORK_ERROR)
            for each, chance in zip(opinions, chances, strict=True)
        ]
    estimates = [
        Estimate(action, tuple(whole_move(view, action, _next_action)), chance, error)
        for action, chance, error in ranked
    ]
    return with_wins_first(view, estimates)


def _next_action(view: View) -> Action:
    """Return the action that continues a move: one that goes out, or else the network's."""
    return next(iter(ways_out(view)), None) or NETWORK.choose(view)
