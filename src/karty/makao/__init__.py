"""This package plays Makao, the Polish game of the Crazy Eights family, under any house rules.

To learn how it works, start with `cards/effect.py`; docs/architecture.md gives a reading order.
"""

from typing import TYPE_CHECKING

from karty.core.cards import Rank, Suit
from karty.core.lazy import lazy_exports
from karty.makao.cards.card import Card
from karty.makao.cards.deck import Deck
from karty.makao.cards.effect import Effect
from karty.makao.cards.function_cards import Ace, Five, Four, Jack, King, Queen, Three, Two
from karty.makao.cards.joker import Joker
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.game import Game
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.player import Player
from karty.makao.players.random import RandomStrategy
from karty.makao.players.stepwise import StepwiseStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI, Rules

if TYPE_CHECKING:
    from karty.ai.judge.makao.human import Human
    from karty.ai.network.learned import BriskStrategy, LearnedStrategy
    from karty.ai.search.analysis import analyse
    from karty.ai.search.expert import ExpertStrategy
    from karty.ai.search.master import BriskMasterStrategy, MasterStrategy
    from karty.ai.search.sampling import sample_state
    from karty.catalogue.makao import play_out

__all__ = [
    "CRAZY_EIGHTS",
    "MAU_MAU",
    "PRSI",
    "Ace",
    "BriskMasterStrategy",
    "BriskStrategy",
    "Card",
    "Deck",
    "Effect",
    "ExpertStrategy",
    "Five",
    "Four",
    "Game",
    "HeuristicStrategy",
    "Human",
    "Jack",
    "Joker",
    "King",
    "LearnedStrategy",
    "MasterStrategy",
    "Player",
    "Queen",
    "RandomStrategy",
    "Rank",
    "Rules",
    "State",
    "StepwiseStrategy",
    "Strategy",
    "Suit",
    "Three",
    "Two",
    "View",
    "analyse",
    "legal_cards",
    "play_out",
    "sample_state",
]

# The strong bots, the search and the hints that a person gets all build on this package. They are
# offered here, but imported only when they are first used.
__getattr__, __dir__ = lazy_exports(
    __name__,
    {
        "BriskMasterStrategy": "karty.ai.search.master",
        "BriskStrategy": "karty.ai.network.learned",
        "ExpertStrategy": "karty.ai.search.expert",
        "Human": "karty.ai.judge.makao.human",
        "LearnedStrategy": "karty.ai.network.learned",
        "MasterStrategy": "karty.ai.search.master",
        "analyse": "karty.ai.search.analysis",
        "play_out": "karty.catalogue.makao",
        "sample_state": "karty.ai.search.sampling",
    },
)
