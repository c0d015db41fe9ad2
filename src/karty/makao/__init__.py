"""Makao, the Polish game of the Crazy Eights family, under any house rules."""

from karty.core.cards import Rank, Suit
from karty.makao.analysis import analyse
from karty.makao.card import Card
from karty.makao.effect import Effect
from karty.makao.function_cards import Ace, Five, Four, Jack, King, Queen, Three, Two
from karty.makao.game import Game
from karty.makao.human import Human
from karty.makao.joker import Joker
from karty.makao.legality import legal_cards
from karty.makao.pack import Deck
from karty.makao.player import Player
from karty.makao.rules import Rules
from karty.makao.sampling import sample_state
from karty.makao.state import State
from karty.makao.strategies.expert import ExpertStrategy
from karty.makao.strategies.heuristic import HeuristicStrategy
from karty.makao.strategies.random import RandomStrategy
from karty.makao.strategy import Strategy
from karty.makao.view import View

__all__ = [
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
