"""Makao as an entry of the catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.core.definition import BuiltIn
from karty.core.kernel.batch import Kernel
from karty.core.match import Estimate
from karty.core.streams import Shuffler
from karty.makao.console.human import Human, agent_for
from karty.makao.encoding import Encoding
from karty.makao.engine.flow import Flow
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.engine.wire import Wire
from karty.makao.players.agent import Agent
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.player import Player
from karty.makao.players.random import RandomStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import DEFAULT_RULES, SEATS, Rules
from karty.makao.search.analysis import PLAY_OUTS, analyse
from karty.makao.search.expert import ExpertStrategy

_ON_KERNEL = (RandomStrategy, HeuristicStrategy)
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
    def refusal(self, rules: Rules, strategies: Sequence[Strategy]) -> str | None:
        if code := rules.custom_code():
            return f"{code} is Python code"
        for kind in map(type, strategies):
            if kind is ExpertStrategy:
                return "expert's search is always compiled, but it is seated by the Python engine"
            if kind not in _ON_KERNEL:
                return f"{kind.__name__} is Python code"
        return None

    def calls_python(self, strategies: Sequence[Strategy]) -> bool:
        return False

    def python_seconds(self, seats: int) -> float:
        return 500e-6

    def kernel(self, rules: Rules, strategies: Sequence[Strategy]) -> Kernel:
        from karty.makao.kernel.simulation import MakaoKernel

        return MakaoKernel(rules, [type(each) is HeuristicStrategy for each in strategies])


class Analyst:
    def analyse(self, view: View) -> list[Estimate]:
        return analyse(view)

    def warm_up(self) -> None:
        analyse(State.deal(2, seed=0).view(0), play_outs=1)


@dataclass(frozen=True)
class Makao:
    name = "makao"
    area = "makao"
    rules = DEFAULT_RULES
    unit = "game"
    seats = SEATS
    strategy_class = Strategy
    starter = _STARTER
    compiler = Compiler()
    analyst = Analyst()
    encoding = Encoding()
    built_ins = (
        BuiltIn("random", RandomStrategy),
        BuiltIn("heuristic", HeuristicStrategy),
        BuiltIn("expert", ExpertStrategy, PLAY_OUTS),
        BuiltIn("human", Human, interactive=True),
    )

    def check_table(self, rules: Rules, seats: int) -> None:
        rules.check_table(seats)

    def ranks_players(self, rules: Rules) -> bool:
        return rules.play_on

    def start(self, rules: Rules, seats: int, shuffler: Shuffler, rounds: int = 1) -> State:
        return State(Flow.deal(rules, seats, shuffler))

    def agent(self, strategy: Strategy) -> Agent:
        return agent_for(Player(type(strategy).__name__, strategy))

    def wire(self, rules: Rules) -> Wire:
        return Wire(rules)
