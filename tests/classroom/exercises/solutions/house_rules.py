"""Makao under eleven house rules."""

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

    @property
    def cancels(self):
        return self.rank == "5" or self.rank + self.suit in ("KD", "KC")

    def can_follow(self, top, effect):
        five_fits = self.rank == "5" and self.suit == top.suit
        if effect.wait > 0:
            return isinstance(self, Four) or five_fits
        if effect.draw > 0:
            if "K" in (self.rank, top.rank):
                return self.rank == top.rank or five_fits
            return (self.effect.draw > 0 and self.matches(top)) or five_fits
        if effect.rank:
            return self.rank == effect.rank or isinstance(self, Jack)
        if effect.suit:
            return self.suit == effect.suit or isinstance(self, Ace)
        return self.matches(top)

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


SPECIAL = {"2": Two, "3": Three, "4": Four, "J": Jack, "K": King, "A": Ace}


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
        return random.choice([None, *PLAIN_RANKS, "Q"])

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
    player.take(drawn)
    return []


def play_game(players, stock, pile, shuffle):
    effect = Effect()
    waits = [0] * len(players)
    finished = []
    seat = last_seat = turns = 0
    while turns < 1000:
        player = players[seat]
        if waits[seat] > 0:
            waits[seat] -= 1
        elif player.hand:
            turns += 1
            move = player.play(pile.show_top(), effect)
            if not move and effect.wait > 0:
                waits[seat] = effect.wait - 1
                effect.wait = 0
            elif not move and effect.draw > 0:
                player.take(draw_cards(effect.draw, stock, pile, shuffle))
                if effect.whos_next == -1:
                    seat = last_seat
                effect = Effect()
            elif not move:
                move = draw_or_play(player, effect, stock, pile, shuffle)
            effect.rank = None
            if move:
                pile.extend(move)
                last_seat = seat
                if not player.hand:
                    finished.append(player)
                if len(finished) == len(players) - 1:
                    return finished[0]
                effect.suit = None
                for card in move:
                    if card.cancels:
                        effect.draw = effect.wait = 0
                    effect.combine(card.effect)
                move[-1].make_demand(player, effect)
        seat = (seat + effect.whos_next) % len(players)
    if finished:
        return finished[0]
    fewest = min(len(player.hand) for player in players)
    best = [player for player in players if len(player.hand) == fewest]
    return best[0] if len(best) == 1 else None
