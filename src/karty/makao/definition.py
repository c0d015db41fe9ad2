"""Makao and its relatives as entries of the catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.core.definition import BuiltIn, Section, check_seats
from karty.core.kernel.batch import Kernel
from karty.core.match import Estimate
from karty.core.streams import Shuffler
from karty.makao.console.explanation import explain_rules
from karty.makao.console.human import Human, agent_for
from karty.makao.encoding import Encoding
from karty.makao.engine.flow import Flow
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.engine.wire import Wire
from karty.makao.habits import HabitNamer
from karty.makao.kernel.limits import is_built_in, why_not_compiled
from karty.makao.network.learned import LearnedStrategy
from karty.makao.players.agent import Agent
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.player import Player
from karty.makao.players.random import RandomStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import DEFAULT_RULES, SEATS, Rules
from karty.makao.search.analysis import PLAY_OUTS, analyse
from karty.makao.search.expert import ExpertStrategy
from karty.makao.search.master import JUDGES_PLAY_OUTS, MasterStrategy, judge
from karty.text.words import Words

_TITLES = {"crazy-eights": "Crazy Eights", "prsi": "Prší"}
_STARTER = '''\
from karty.makao import Strategy


class MyStrategy(Strategy):
    """Plays the first card that fits."""

    def best_move(self, cards, effect, top):
        # Return the cards to play, in order; [] passes.
        # self.view has more: hand_sizes, waits, pile, history, rules and rng.
        fitting = [card for card in cards if card.can_follow(top, effect)]
        return fitting[:1]
'''


class Compiler:
    module = "karty.makao.kernel.runs.run"

    def refusal(self, rules: Rules, strategies: Sequence[Strategy]) -> str | None:
        if any(isinstance(each, Human) for each in strategies):
            return "a person must say and catch “makao”, which only the Python engine asks for"
        return why_not_compiled(rules)

    def calls_python(self, strategies: Sequence[Strategy]) -> bool:
        return not all(map(is_built_in, strategies))

    def python_seconds(self, seats: int) -> float:
        return 1e-3

    def kernel(self, rules: Rules, strategies: Sequence[Strategy]) -> Kernel:
        from karty.core.lockstep.simulation import best_kernel
        from karty.makao.kernel.runs.simulation import MakaoKernel

        return best_kernel(MakaoKernel, Encoding(), rules, strategies, with_places=rules.play_on)


class Analyst:
    habits = HabitNamer()

    def analyse(self, view: View, effort: float = 1.0) -> list[Estimate]:
        return judge(view, round(effort * JUDGES_PLAY_OUTS))

    def warm_up(self) -> None:
        view = State.deal(2, seed=0).view(0)
        judge(view, play_outs=1)
        analyse(view, play_outs=1)


@dataclass(frozen=True)
class Makao:
    name: str = "makao"
    rules: Rules = DEFAULT_RULES
    seats: range = SEATS

    area = "makao"
    unit = "game"
    strategy_class = Strategy
    starter = _STARTER
    compiler = Compiler()
    analyst = Analyst()
    encoding = Encoding()
    built_ins = (
        BuiltIn("random", RandomStrategy),
        BuiltIn("heuristic", HeuristicStrategy),
        BuiltIn("expert", ExpertStrategy, PLAY_OUTS),
        BuiltIn("learned", LearnedStrategy, load=LearnedStrategy.from_bytes),
        BuiltIn("master", MasterStrategy, PLAY_OUTS),
        BuiltIn("human", Human, interactive=True),
    )

    @property
    def title(self) -> str:
        return _TITLES.get(self.name, self.name.title())

    def explain(self, rules: Rules, words: Words) -> list[Section]:
        return explain_rules(rules, words)

    def check_table(self, rules: Rules, seats: int) -> None:
        check_seats(self.title, seats, self.seats)
        rules.check_table(seats)

    def ranks_players(self, rules: Rules) -> bool:
        return rules.play_on

    def start(self, rules: Rules, seats: int, shuffler: Shuffler, rounds: int = 1) -> State:
        return State(Flow.deal(rules, seats, shuffler))

    def agent(self, strategy: Strategy) -> Agent:
        return agent_for(Player(type(strategy).__name__, strategy))

    def wire(self, rules: Rules) -> Wire:
        return Wire(rules)
