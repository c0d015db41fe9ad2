"""Makao, the Polish game of the Crazy Eights family, under any house rules."""

from karty.core.cards import Rank, Suit
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.function_cards import Ace, Five, Four, Jack, King, Queen, Three, Two
from karty.makao.cards.joker import Joker
from karty.makao.cards.pack import Deck
from karty.makao.console.human import Human
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.first_layout import keep_first_layout
from karty.makao.game import Game
from karty.makao.network.learned import LearnedStrategy
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.player import Player
from karty.makao.players.random import RandomStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI, Rules
from karty.makao.search.analysis import analyse
from karty.makao.search.expert import ExpertStrategy
from karty.makao.search.master import MasterStrategy
from karty.makao.search.sampling import sample_state

__all__ = [
    "CRAZY_EIGHTS",
    "MAU_MAU",
    "PRSI",
    "Ace",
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
    "Strategy",
    "Suit",
    "Three",
    "Two",
    "View",
    "analyse",
    "legal_cards",
    "sample_state",
]

keep_first_layout()
