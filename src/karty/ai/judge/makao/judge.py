"""The judge of Makao's moves."""

from karty.ai.judge.makao.habits import MakaoHabitNamer
from karty.ai.search.analysis import analyse
from karty.ai.search.master import JUDGES_PLAY_OUTS, judge
from karty.core.match import Estimate
from karty.makao.engine.state import State
from karty.makao.engine.view import View


class MakaoJudge:
    habits = MakaoHabitNamer()

    def analyse(self, view: View, effort: float = 1.0) -> list[Estimate]:
        return judge(view, round(effort * JUDGES_PLAY_OUTS))

    def warm_up(self) -> None:
        view = State.deal(2, seed=0).view(0)
        judge(view, play_outs=1)
        analyse(view, play_outs=1)
