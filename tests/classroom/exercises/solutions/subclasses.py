"""Makao, with a subclass for each special card."""

import random

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PLAIN_RANKS = ["5", "6", "7", "8", "9", "10"]
SUITS = ["H", "D", "C", "S"]


class Effect:
    def __init__(self, draw=0, wait=0, whos_next=1):
        self.draw = draw
        self.wait = wait
        self.whos_next = whos_next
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

    def matches(self, top):
        return self.rank == top.rank or self.suit == top.suit

    def can_follow(self, top, effect):
        if effect.wait > 0:
            return isinstance(self, Four)
        if effect.draw > 0:
            return self.effect.draw > 0 and self.matches(top)
        if effect.rank:
            return self.rank == effect.rank or isinstance(self, Jack)
        if effect.suit:
            return self.suit == effect.suit or isinstance(self, Ace)
        return self.matches(top) or isinstance(self, Queen) or isinstance(top, Queen)

    def make_demand(self, player, effect):
        """Most cards demand nothing."""


class Two(Card):
    @property
    def effect(self):
        return Effect(draw=2)


class Three(Card):
    @property
    def effect(self):
        return Effect(draw=3)


class Four(Card):
    @property
    def effect(self):
        return Effect(wait=1)


class Jack(Card):
    def make_demand(self, player, effect):
        effect.rank = player.strategy.ask_rank(player.hand)


class Queen(Card):
    pass


class King(Card):
    @property
    def effect(self):
        if self.suit == "H":
            return Effect(draw=5)
        if self.suit == "S":
            return Effect(draw=5, whos_next=-1)
        return Effect()


class Ace(Card):
    def make_demand(self, player, effect):
        effect.suit = player.strategy.ask_suit(player.hand)


SPECIAL = {"2": Two, "3": Three, "4": Four, "J": Jack, "Q": Queen, "K": King, "A": Ace}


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
        return random.choice([None, *PLAIN_RANKS])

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
        player.take(stock.give(5))
    while stock.show_top().rank not in PLAIN_RANKS:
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


def draw_or_play(player, effect, stock, pile, shuffle):
    top = pile.show_top()
    drawn = draw_cards(1, stock, pile, shuffle)
    for card in drawn:
        if card.can_follow(top, effect) and player.strategy.play_drawn(card, effect, top):
            return drawn
    player.take(drawn + draw_cards(effect.draw - 1, stock, pile, shuffle))
    effect.draw = 0
    return []


def play_game(players, stock, pile, shuffle):
    effect = Effect()
    waits = [0] * len(players)
    seat = turns = rank_turns = 0
    while turns < 1000:
        player = players[seat]
        move = []
        if waits[seat] > 0:
            player.take(draw_cards(effect.draw, stock, pile, shuffle))
            waits[seat] += effect.wait - 1
            effect.draw = effect.wait = 0
        else:
            turns += 1
            move = player.play(pile.show_top(), effect)
            if not move and effect.wait > 0:
                waits[seat] = effect.wait - 1
                effect.wait = 0
            elif not move:
                move = draw_or_play(player, effect, stock, pile, shuffle)
            effect.suit = None
        rank_turns -= 1
        if rank_turns == 0:
            effect.rank = None
        effect.whos_next = 1
        if move:
            pile.extend(move)
            if not player.hand:
                return player
            for card in move:
                effect.combine(card.effect)
            move[-1].make_demand(player, effect)
            if isinstance(move[-1], Jack):
                rank_turns = len(players)
        seat = (seat + effect.whos_next) % len(players)
    fewest = min(len(player.hand) for player in players)
    best = [player for player in players if len(player.hand) == fewest]
    return best[0] if len(best) == 1 else None
