"""Makao's judge estimates each action's chance to win, by a short search on top of `brisk`."""

from collections.abc import Collection

from karty.ai.judge.judge import Judge
from karty.ai.judge.makao.habits import MakaoHabitNamer
from karty.ai.judge.makao.narrator import MakaoNarrator
from karty.ai.network.learned import BriskStrategy
from karty.ai.search.analysis import analyse
from karty.ai.search.going_out import ways_out, with_wins_first
from karty.ai.search.master import ranked_opinions, search_with
from karty.core.match import Estimate
from karty.core.positions import check_on_turn
from karty.makao.engine.actions import Action
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.players.stepwise import whole_move

_NETWORK = BriskStrategy()
_PLAY_OUTS_AT_FULL_EFFORT = 4000
_FEWEST_PLAY_OUTS = 48
"""The fewest play-outs for each action, however low the effort is."""
_DEPTH = 1
"""The depth of a play-out. It is less than the master's, since hints must be quick."""


class MakaoJudge(Judge):
    """`MakaoJudge` rates the moves of Makao and its relatives, as if `brisk` played on."""

    habits = MakaoHabitNamer()
    narrator = MakaoNarrator()

    def choose(self, view: View) -> Action:
        """Return an action that goes out, or else the action of `brisk`."""
        return next(iter(ways_out(view)), None) or _NETWORK.choose(view)

    def analyse(
        self, view: View, effort: float = 1.0, among: Collection[str] | None = None
    ) -> list[Estimate]:
        """Return the actions' chances to win, best first. More effort buys more play-outs."""
        check_on_turn(view, View)
        opinions = [
            each for each in ranked_opinions(_NETWORK, view) if not among or each.action in among
        ]
        play_outs = max(
            round(effort * _PLAY_OUTS_AT_FULL_EFFORT), _FEWEST_PLAY_OUTS * len(opinions)
        )
        estimates = [
            Estimate(action, tuple(whole_move(view, action, self.choose)), chance, error)
            for action, chance, error in search_with(_NETWORK, view, opinions, play_outs, _DEPTH)
        ]
        return with_wins_first(view, estimates)

    def warm_up(self) -> None:
        """Compile or load all that the judge and the searching bots need."""
        view = State.deal(2, seed=0).view(0)
        self.analyse(view, effort=0)
        analyse(view, play_outs=1)

    def _hinted_move(self, view: View, best: Estimate) -> tuple[str, ...]:
        """Return the best action, followed by the action that a hint would advise at each step."""

        def advised(step: View) -> str:
            return self._repeatable_analysis(step)[0].action

        return tuple(whole_move(view, best.action, advised))
