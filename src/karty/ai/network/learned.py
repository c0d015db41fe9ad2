"""The bot that taught itself. What it needs is loaded when it first decides."""

from math import exp
from typing import TYPE_CHECKING, NamedTuple, Self

from karty.compiled.makao.limits import check_compilable
from karty.makao.engine.actions import TURN_ACTIONS, Action
from karty.makao.engine.view import View
from karty.makao.players.heuristic import TURNS_A_SEAT
from karty.makao.players.stepwise import StepwiseStrategy

if TYPE_CHECKING:
    from karty.ai.network.weights import Weights
    from karty.compiled.makao.seats.seating import PlugIn


class Opinion(NamedTuple):
    """What the network thinks of one action."""

    action: Action
    score: float
    """The higher, the better; in training, a point more made it e times as likely."""
    chance: float


class LearnedStrategy(StepwiseStrategy):
    """A small network that taught itself by play; FILE is one that karty train has made.

    >>> from karty.makao import State
    >>> view = State.from_position(hands=["7H 7S", "9C 2D"], top="5H", stock="5D 6D").view(0)
    >>> LearnedStrategy().choose(view)
    '7H'
    """

    _weights: "Weights | None" = None

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> Self:
        """The bot whose weights file, called `name`, has this content."""
        from karty.ai.network.weights import Weights

        strategy = cls()
        strategy._weights = Weights.decode(content, name)
        return strategy

    @property
    def weights(self) -> "Weights":
        from karty.ai.network.weights import shipped_weights

        return self._weights or shipped_weights()

    def choose(self, view: View) -> Action:
        return self._ask(view)[0]

    def opinions(self, view: View) -> list[Opinion]:
        """Of each legal action, in order."""
        return self._ask(view)[1]

    def leaves_it_to_rules_of_thumb(self, view: View) -> bool:
        return view.turns >= TURNS_A_SEAT * len(view.hand_sizes)

    def _ask(self, view: View) -> tuple[Action, list[Opinion]]:
        check_compilable(view.rules, "learned")
        from karty.ai.network.plug_in import choose
        from karty.ai.network.scoring import OUTPUT_UNIT
        from karty.compiled.makao.game.compile_rules import compile_rules
        from karty.compiled.makao.runs.observing import observation_of

        seen, rules = observation_of(view), compile_rules(view.rules, len(view.hand_sizes))
        data = self._plug_in().data
        network = data.fields
        network["judges_all"] = True
        chosen = choose.ctypes(seen.ctypes.data, rules.ctypes.data, data.address)
        count = network["count"]
        outputs = (network["outputs"][:count] / OUTPUT_UNIT).clip(-500, 500).tolist()
        return TURN_ACTIONS[chosen], [
            Opinion(TURN_ACTIONS[action], score, 1 / (1 + exp(-logit)))
            for action, (score, logit) in zip(network["actions"][:count], outputs, strict=True)
        ]

    def _plug_in(self) -> "PlugIn":
        from karty.ai.network import plug_in, scoring
        from karty.compiled.makao.seats.seating import PlugIn
        from karty.compiled.memory import SharedRecord

        network = SharedRecord(scoring.NETWORK)
        network.bytes[:] = scoring.new_network(self.weights)
        return PlugIn(plug_in.choose.address, network)
