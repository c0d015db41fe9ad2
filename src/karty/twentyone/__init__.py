"""This package holds twenty-one, one game with two presets: Oczko and simplified Blackjack."""

from typing import TYPE_CHECKING

from karty.core.lazy import lazy_exports
from karty.twentyone.cards import Card, Deck
from karty.twentyone.dealer import Dealer
from karty.twentyone.game import Game
from karty.twentyone.player import Player
from karty.twentyone.players import (
    CautiousPlayer,
    CoinPlayer,
    CountingPlayer,
    Croupier,
    LimitPlayer,
    OptimalPlayer,
    RandomPlayer,
    SleepingPlayer,
)
from karty.twentyone.rules import BLACKJACK, OCZKO, Rules
from karty.twentyone.solver.odds import solve
from karty.twentyone.state import State
from karty.twentyone.stepwise import StepwiseStrategy
from karty.twentyone.tabulated import TabulatedPlayer
from karty.twentyone.view import View

if TYPE_CHECKING:
    from karty.ai.judge.twentyone.human import HumanPlayer
    from karty.catalogue.twentyone import play_out

__all__ = [
    "BLACKJACK",
    "OCZKO",
    "Card",
    "CautiousPlayer",
    "CoinPlayer",
    "CountingPlayer",
    "Croupier",
    "Dealer",
    "Deck",
    "Game",
    "HumanPlayer",
    "LimitPlayer",
    "OptimalPlayer",
    "Player",
    "RandomPlayer",
    "Rules",
    "SleepingPlayer",
    "State",
    "StepwiseStrategy",
    "TabulatedPlayer",
    "View",
    "play_out",
    "solve",
]

# The search, and the hints that a person gets, build on this package. They are offered here, but
# imported only when they are first used.
__getattr__, __dir__ = lazy_exports(
    __name__,
    {"HumanPlayer": "karty.ai.judge.twentyone.human", "play_out": "karty.catalogue.twentyone"},
)
