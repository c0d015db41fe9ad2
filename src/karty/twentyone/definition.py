"""Oczko and Blackjack as entries of the catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.core.definition import BuiltIn, Section, check_seats
from karty.core.kernel.batch import Kernel
from karty.core.match import Estimate
from karty.core.streams import Shuffler, Stream
from karty.text.words import Words
from karty.twentyone import players
from karty.twentyone.analysis import analyse
from karty.twentyone.encoding import Encoding
from karty.twentyone.explanation import explain_rules
from karty.twentyone.habits import HabitNamer
from karty.twentyone.human import HumanPlayer
from karty.twentyone.method import kernel_methods
from karty.twentyone.player import Agent, Player
from karty.twentyone.rules import SEATS, Rules
from karty.twentyone.state import State
from karty.twentyone.view import View
from karty.twentyone.wire import Wire

_STARTER = '''\
from karty.twentyone import Player


class MyPlayer(Player):
    """Takes cards until it has 16, and goes on if an earlier seat has more."""

    def wants_card(self, view):
        # view has: total, hand, unseen, earlier_totals, best_so_far, seat, seats, rules and rng.
        return view.total < 16 or view.total < view.best_so_far
'''


class Compiler:
    module = "karty.twentyone.kernel.rounds"

    def refusal(self, rules: Rules, strategies: Sequence[Player]) -> str | None:
        if any(isinstance(strategy, HumanPlayer) for strategy in strategies):
            return "a person plays on the Python engine only"
        return None

    def calls_python(self, strategies: Sequence[Player]) -> bool:
        return None in kernel_methods(strategies)

    def python_seconds(self, seats: int) -> float:
        return 40e-6 + 20e-6 * seats

    def kernel(self, rules: Rules, strategies: Sequence[Player]) -> Kernel:
        from karty.core.lockstep.simulation import best_kernel
        from karty.twentyone import kernel

        return best_kernel(kernel.Kernel, Encoding(), rules, strategies)


@dataclass(frozen=True)
class Analyst:
    rules: Rules

    habits = HabitNamer()

    def analyse(self, view: View, effort: float = 1.0) -> list[Estimate]:
        return analyse(view, effort)

    def warm_up(self) -> None:
        players.OptimalPlayer().wants_card(State(self.rules, 2, Stream(0)).view(0))


@dataclass(frozen=True)
class TwentyOne:
    name: str
    rules: Rules

    area = "twentyone"
    unit = "round"
    seats = SEATS
    strategy_class = Player
    starter = _STARTER
    compiler = Compiler()
    encoding = Encoding()
    built_ins = (
        BuiltIn("limit", players.LimitPlayer, players.LIMITS, needs_argument=True),
        BuiltIn("counting", players.CountingPlayer),
        BuiltIn("random", players.RandomPlayer),
        BuiltIn("coin", players.CoinPlayer),
        BuiltIn("croupier", players.Croupier),
        BuiltIn("cautious", players.CautiousPlayer),
        BuiltIn("sleeper", players.SleepingPlayer),
        BuiltIn("optimal", players.OptimalPlayer),
        BuiltIn("human", HumanPlayer, interactive=True),
    )

    @property
    def analyst(self) -> Analyst:
        return Analyst(self.rules)

    @property
    def title(self) -> str:
        return self.name.title()

    def explain(self, rules: Rules, words: Words) -> list[Section]:
        return explain_rules(rules, words)

    def check_table(self, rules: Rules, seats: int) -> None:
        check_seats(self.title, seats, SEATS)

    def ranks_players(self, rules: Rules) -> bool:
        return False

    def start(self, rules: Rules, seats: int, shuffler: Shuffler, rounds: int = 1) -> State:
        return State(rules, seats, shuffler, rounds)

    def agent(self, strategy: Player) -> Agent:
        return Agent(strategy)

    def wire(self, rules: Rules) -> Wire:
        return Wire(rules)
