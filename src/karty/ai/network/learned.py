"""This module defines the self-taught bots `learned` and `brisk`, which differ in their weights.

Numba and the weights are loaded only when a bot first makes a decision.
"""

from math import exp
from typing import TYPE_CHECKING, NamedTuple, Self

from karty.compiled.makao.limits import check_compilable
from karty.makao.engine.actions import TURN_ACTIONS, Action
from karty.makao.engine.view import View
from karty.makao.players.stepwise import StepwiseStrategy

if TYPE_CHECKING:
    from karty.ai.network.weights import Weights
    from karty.compiled.makao.seats.seating import PlugIn


class Opinion(NamedTuple):
    """An `Opinion` holds the network's two outputs for one action."""

    action: Action
    score: float
    """The network's preference. In training, one point more makes an action e times as likely."""
    chance: float
    """The estimated chance to win after the action."""


class LearnedStrategy(StepwiseStrategy):
    """A small network that taught itself by play; FILE is one that karty train has made.

    >>> from karty.makao import State
    >>> view = State.from_position(hands=["7H 7S", "9C 2D"], top="5H", stock="5D 6D").view(0)
    >>> LearnedStrategy().choose(view)
    '7H'
    """

    _shipped_name = "learned"
    _weights: "Weights | None" = None

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> Self:
        """Return a bot that uses the weights file with this content. Errors call it `name`."""
        from karty.ai.network.weights import Weights

        strategy = cls()
        strategy._weights = Weights.decode(content, name)
        return strategy

    @property
    def weights(self) -> "Weights":
        """Return this bot's own weights, or else the weights that ship with karty."""
        from karty.ai.network.weights import shipped_weights

        return self._weights or shipped_weights(self._shipped_name)

    def choose(self, view: View) -> Action:
        """Return the action with the highest score."""
        return self._run_network(view)[0]

    def opinions(self, view: View) -> list[Opinion]:
        """Return the network's opinion of each legal action, in the order of `legal_actions`."""
        return self._run_network(view)[1]

    def _run_network(self, view: View) -> tuple[Action, list[Opinion]]:
        """Return the action that the compiled bot chooses, and its opinion of each legal action."""
        check_compilable(view.rules, self._shipped_name)
        from karty.ai.network.plug_in import choose
        from karty.ai.network.scoring import OUTPUT_UNIT
        from karty.compiled.makao.game.compile_rules import compile_rules
        from karty.compiled.makao.runs.observing import observation_of

        seen, rules = observation_of(view), compile_rules(view.rules, len(view.hand_sizes))
        data = self._plug_in().data
        network = data.fields
        network["always_scores"] = True
        chosen = choose.ctypes(seen.ctypes.data, rules.ctypes.data, data.address)
        count = network["count"]
        outputs = (network["outputs"][:count] / OUTPUT_UNIT).clip(-500, 500).tolist()
        return TURN_ACTIONS[chosen], [
            Opinion(TURN_ACTIONS[action], score, 1 / (1 + exp(-logit)))
            for action, (score, logit) in zip(network["actions"][:count], outputs, strict=True)
        ]

    def _plug_in(self) -> "PlugIn":
        """Return the compiled form of this bot, with a fresh `NETWORK` record of its weights."""
        from karty.ai.network import plug_in, scoring
        from karty.compiled.makao.seats.seating import PlugIn
        from karty.compiled.memory import SharedRecord

        network = SharedRecord(scoring.NETWORK)
        network.bytes[:] = scoring.new_network(self.weights)
        return PlugIn(plug_in.choose.address, network)


class BriskStrategy(LearnedStrategy):
    """A small network that taught itself to win soon, as people try to.

    >>> from karty.makao import State
    >>> view = State.from_position(hands=["7H 7S", "9C 2D"], top="5H", stock="5D 6D").view(0)
    >>> BriskStrategy().choose(view)
    '7H'
    """

    _shipped_name = "brisk"
    # An inherited `_plug_in` is ignored, since a user's subclass may have changed how it plays.
    _plug_in = LearnedStrategy._plug_in
