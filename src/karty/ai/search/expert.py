"""This module defines the bot `expert`, which chooses its actions by Monte Carlo search."""

from collections import Counter
from math import ceil, log2

from karty.ai.search.analysis import PLAY_OUTS, search_from
from karty.core.errors import whole_number
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View
from karty.makao.players.stepwise import StepwiseStrategy

DEFAULT_PLAY_OUTS = 8000


class ExpertStrategy(StepwiseStrategy):
    """Plays the position out N times a decision, over deals that agree with all it has seen.

    >>> from karty.makao import State
    >>> state = State.from_position(hands=["7H 7S", "9C"], top="5H", stock="5D 6D 9H 9S")
    >>> ExpertStrategy(200).choose(state.view(0))
    '7H'
    """

    def __init__(self, play_outs: int = DEFAULT_PLAY_OUTS) -> None:
        """Set up the bot to simulate about `play_outs` games for each decision."""
        self.play_outs = whole_number("The number of play-outs", play_outs, 1, PLAY_OUTS[-1])

    def choose(self, view: View) -> Action:
        """Return the action that wins the most play-outs, found by sequential halving.

        Each round gets an equal share of the play-outs, and drops the worse half of the actions.
        """
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        search, wins = search_from(view), Counter[Action]()
        share = self.play_outs // ceil(log2(len(actions)))
        while len(actions) > 1:
            deals = max(1, share // len(actions))
            wins.update(dict(zip(actions, search.wins(actions, deals), strict=True)))
            actions.sort(key=wins.__getitem__, reverse=True)
            del actions[ceil(len(actions) / 2) :]
        return actions[0]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({getattr(self, 'play_outs', '')})"
