"""Prší, with a subclass for each special card."""

import random

RANKS = ["7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["H", "D", "C", "S"]


class Effect:
    def __init__(self, draw=0, wait=0):
        self.draw = draw
        self.wait = wait
        self.whos_next = 1
        self.rank = None
        self.suit = None

    def combine(self, other):
        self.draw += other.draw
        self.wait += other.wait
        self.whos_next = other.whos_next
        if other.rank or other.suit:
            self.rank = other.rank
            self.suit = other.suit


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def __repr__(self):
        return self.rank + self.suit

    @property
    def effect(self):
        return Effect()

    def can_follow(self, top, effect):
        matches = self.rank == top.rank or self.suit == top.suit
        if effect.wait > 0:
            return isinstance(self, Ace)
        if effect.draw > 0:
            return isinstance(self, Seven) and matches
        if effect.suit:
            return self.suit == effect.suit or isinstance(self, Queen)
        return matches or isinstance(self, Queen)


class Seven(Card):
    @property
    def effect(self):
        return Effect(draw=2)


class Queen(Card):
    pass


class Ace(Card):
    @property
    def effect(self):
        return Effect(wait=1)


SPECIAL = {"7": Seven, "Q": Queen, "A": Ace}


class Deck:
    def __init__(self, cards):
        self.cards = list(cards)

    @classmethod
    def generate(cls):
        return cls([SPECIAL.get(rank, Card)(rank, suit) for rank in RANKS for suit in SUITS])

    def give(self, n):
        given = self.cards[:n]
        self.cards = self.cards[n:]
        return given

    def show_top(self):
        return self.cards[0]

    def append(self, card):
        self.cards.insert(0, card)

    def extend(self, cards):
        for card in cards:
            self.append(card)

    def put_under(self, card):
        self.cards.append(card)

    @property
    def cards_left(self):
        return len(self.cards)


class Strategy:
    def best_move(self, cards, effect, top):
        raise NotImplementedError

    def play_drawn(self, card, effect, top):
        raise NotImplementedError

    def ask_rank(self, cards):
        raise NotImplementedError

    def ask_suit(self, cards):
        raise NotImplementedError


class RandomStrategy(Strategy):
    def best_move(self, cards, effect, top):
        fitting = [card for card in cards if card.can_follow(top, effect)]
        return [random.choice(fitting)] if fitting else []

    def play_drawn(self, card, effect, top):
        return random.choice([True, False])

    def ask_rank(self, cards):
        return random.choice([None, "8", "9", "10"])

    def ask_suit(self, cards):
        return random.choice(SUITS)


class Player:
    def __init__(self, name, strategy):
        self.name = name
        self.strategy = strategy
        self.hand = []

    def take(self, cards):
        self.hand.extend(cards)

    def play(self, top, effect):
        move = self.strategy.best_move(list(self.hand), effect, top)
        for card in move:
            self.hand.remove(card)
        return move


def deal(players, stock, pile):
    for player in players:
        player.take(stock.give(4))
    while isinstance(stock.show_top(), Queen):
        stock.put_under(stock.give(1)[0])
    pile.extend(stock.give(1))


def draw_cards(n, stock, pile, shuffle):
    drawn = []
    for _ in range(n):
        if stock.cards_left == 0:
            top, *rest = pile.give(pile.cards_left)
            pile.append(top)
            shuffle(rest)
            stock.extend(rest[::-1])
        if stock.cards_left == 0:
            break
        drawn += stock.give(1)
    return drawn


def play_game(players, stock, pile, shuffle):
    effect = pile.show_top().effect
    for turn in range(1000):
        player = players[turn % len(players)]
        move = player.play(pile.show_top(), effect)
        if move:
            [card] = move
            pile.append(card)
            if not player.hand:
                return player
            effect.wait = 0
            effect.combine(card.effect)
            effect.suit = player.strategy.ask_suit(player.hand) if isinstance(card, Queen) else None
        elif effect.wait > 0:
            effect.wait = 0
        else:
            player.take(draw_cards(effect.draw or 1, stock, pile, shuffle))
            effect.draw = 0
    fewest = min(len(player.hand) for player in players)
    best = [player for player in players if len(player.hand) == fewest]
    return best[0] if len(best) == 1 else None
