"""Makao, with enums, frozen dataclasses, an abstract strategy and a game class."""

import random
from abc import ABC, abstractmethod
from collections import Counter, deque
from dataclasses import dataclass, field
from enum import StrEnum


class Rank(StrEnum):
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"


class Suit(StrEnum):
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"


ORDINARY = (Rank.FIVE, Rank.SIX, Rank.SEVEN, Rank.EIGHT, Rank.NINE, Rank.TEN)
HAND_SIZE = 5
MAX_TURNS = 1000


@dataclass
class Effect:
    draw: int = 0
    wait: int = 0
    whos_next: int = 1
    rank: Rank | None = None
    suit: Suit | None = None

    def combine(self, other):
        self.draw += other.draw
        self.wait += other.wait
        self.whos_next = other.whos_next
        if other.rank is not None or other.suit is not None:
            self.rank, self.suit = other.rank, other.suit


@dataclass(frozen=True)
class Card:
    rank: Rank
    suit: Suit

    @property
    def effect(self):
        match self.rank, self.suit:
            case Rank.TWO | Rank.THREE, _:
                return Effect(draw=int(self.rank))
            case Rank.FOUR, _:
                return Effect(wait=1)
            case Rank.KING, Suit.HEARTS:
                return Effect(draw=5)
            case Rank.KING, Suit.SPADES:
                return Effect(draw=5, whos_next=-1)
        return Effect()

    def can_follow(self, top, effect):
        matches = self.rank == top.rank or self.suit == top.suit
        if effect.wait:
            return self.rank is Rank.FOUR
        if effect.draw:
            return matches and self.effect.draw > 0
        if effect.rank is not None:
            return self.rank in (effect.rank, Rank.JACK)
        if effect.suit is not None:
            return self.suit == effect.suit or self.rank is Rank.ACE
        return matches or Rank.QUEEN in (self.rank, top.rank)


class Deck:
    def __init__(self, cards):
        self._cards = deque(cards)

    @classmethod
    def generate(cls):
        return cls(Card(rank, suit) for rank in Rank for suit in Suit)

    @property
    def cards_left(self):
        return len(self._cards)

    def give(self, n):
        return [self._cards.popleft() for _ in range(n)]

    def show_top(self):
        return self._cards[0]

    def append(self, card):
        self._cards.appendleft(card)

    def extend(self, cards):
        self._cards.extendleft(cards)

    def bury_top(self):
        self._cards.rotate(-1)


class Strategy(ABC):
    @abstractmethod
    def best_move(self, cards, effect, top): ...

    @abstractmethod
    def play_drawn(self, card, effect, top): ...

    @abstractmethod
    def ask_rank(self, cards): ...

    @abstractmethod
    def ask_suit(self, cards): ...


class RandomStrategy(Strategy):
    def best_move(self, cards, effect, top):
        fitting = [card for card in cards if card.can_follow(top, effect)]
        if not fitting:
            return []
        return [random.choice(fitting)]

    def play_drawn(self, card, effect, top):
        return random.choice((True, False))

    def ask_rank(self, cards):
        return random.choice((None, *ORDINARY))

    def ask_suit(self, cards):
        return random.choice(list(Suit))


@dataclass(frozen=True)
class Player:
    name: str
    strategy: Strategy
    hand: list[Card] = field(default_factory=list)

    def take(self, cards):
        self.hand.extend(cards)

    def play(self, top, effect):
        move = self.strategy.best_move(self.hand.copy(), effect, top)
        for card in move:
            self.hand.remove(card)
        return move


class Game:
    def __init__(self, players, stock, pile, shuffle):
        self.players = players
        self.stock = stock
        self.pile = pile
        self.shuffle = shuffle
        self.effect = Effect()
        self.seat = 0
        self.waits = Counter()
        self.demander = None

    @property
    def player(self):
        return self.players[self.seat]

    def run(self):
        for _ in range(MAX_TURNS):
            while self.waits[self.seat]:
                self.take_pending(self.effect.draw)
                self.expire_rank()
                self.advance()
            move = self.player.play(self.pile.show_top(), self.effect) or self.pass_turn()
            self.pile.extend(move)
            if not self.player.hand:
                return self.player
            self.effect.suit = None
            self.expire_rank()
            for card in move:
                self.effect.combine(card.effect)
            if move:
                self.demand(move[-1])
            self.advance()
        sizes = [len(player.hand) for player in self.players]
        fewest = min(sizes)
        return self.players[sizes.index(fewest)] if sizes.count(fewest) == 1 else None

    def pass_turn(self):
        top = self.pile.show_top()
        if not self.effect.wait and (card := self.draw()):
            fits = card.can_follow(top, self.effect)
            if fits and self.player.strategy.play_drawn(card, self.effect, top):
                return [card]
            self.player.take([card])
        self.take_pending(self.effect.draw - 1)
        return []

    def take_pending(self, draws):
        self.player.take([card for _ in range(draws) if (card := self.draw())])
        self.waits[self.seat] = max(self.waits[self.seat] + self.effect.wait - 1, 0)
        self.effect = Effect(rank=self.effect.rank, suit=self.effect.suit)

    def draw(self):
        if not self.stock.cards_left:
            top, *cards = self.pile.give(self.pile.cards_left)
            self.pile.append(top)
            self.shuffle(cards)
            self.stock.extend(reversed(cards))
        return self.stock.give(1)[0] if self.stock.cards_left else None

    def demand(self, card):
        if card.rank is Rank.JACK:
            self.effect.rank = self.player.strategy.ask_rank(self.player.hand)
            self.demander = self.seat
        elif card.rank is Rank.ACE:
            self.effect.suit = self.player.strategy.ask_suit(self.player.hand)

    def expire_rank(self):
        if self.seat == self.demander:
            self.effect.rank = None

    def advance(self):
        self.seat = (self.seat + self.effect.whos_next) % len(self.players)


def deal(players, stock, pile):
    for player in players:
        player.take(stock.give(HAND_SIZE))
    while stock.show_top().rank not in ORDINARY:
        stock.bury_top()
    pile.extend(stock.give(1))


def play_game(players, stock, pile, shuffle):
    return Game(players, stock, pile, shuffle).run()
