"""Makao, with one card class driven by lookup tables."""

import random

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
ORDINARY = ("5", "6", "7", "8", "9", "10")
SUITS = ("H", "D", "C", "S")

# A key is a rank, or the name of one card.
DRAW = {"2": 2, "3": 3, "KH": 5, "KS": 5}
WAIT = {"4": 1}
WHOS_NEXT = {"KS": -1}


class Effect:
    def __init__(self):
        self.draw, self.wait, self.whos_next = 0, 0, 1
        self.rank = self.suit = None

    def combine(self, other):
        self.draw += other.draw
        self.wait += other.wait
        self.whos_next = other.whos_next
        if (other.rank, other.suit) != (None, None):
            self.rank, self.suit = other.rank, other.suit


class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit
        self.effect = Effect()
        for field, table in (("draw", DRAW), ("wait", WAIT), ("whos_next", WHOS_NEXT)):
            for key in table.keys() & {rank, rank + suit}:
                setattr(self.effect, field, table[key])

    def can_follow(self, top, effect):
        matches = self.rank == top.rank or self.suit == top.suit
        # Each row says whether it applies, and whether the card then fits.
        rows = (
            (effect.wait, self.rank in WAIT),
            (effect.draw, matches and self.effect.draw > 0),
            (effect.rank, self.rank in (effect.rank, "J")),
            (effect.suit, self.suit == effect.suit or self.rank == "A"),
            (True, matches or "Q" in (self.rank, top.rank)),
        )
        return next(fits for applies, fits in rows if applies)


class Deck:
    def __init__(self, cards):
        self.bottom_up = cards[::-1]

    @staticmethod
    def generate():
        return Deck([Card(rank, suit) for suit in SUITS for rank in RANKS])

    @property
    def cards_left(self):
        return len(self.bottom_up)

    def give(self, n):
        return [self.bottom_up.pop() for _ in range(n)]

    def show_top(self):
        return self.bottom_up[-1]

    def append(self, card):
        self.bottom_up.append(card)

    def extend(self, cards):
        self.bottom_up += cards


class Strategy:
    """A subclass defines best_move, play_drawn, ask_rank and ask_suit."""


class RandomStrategy(Strategy):
    def best_move(self, cards, effect, top):
        random.shuffle(cards)
        return [card for card in cards if card.can_follow(top, effect)][:1]

    def play_drawn(self, card, effect, top):
        return random.random() < 0.5

    def ask_rank(self, cards):
        return random.choice((*ORDINARY, None))

    def ask_suit(self, cards):
        return random.choice(SUITS)


class Player:
    def __init__(self, name, strategy):
        self.name, self.strategy, self.hand = name, strategy, []

    def take(self, cards):
        self.hand += cards

    def play(self, top, effect):
        chosen = self.strategy.best_move(self.hand[:], effect, top)
        for card in chosen:
            self.hand.remove(card)
        return chosen


def deal(players, stock, pile):
    for player in players:
        player.take(stock.give(5))
    [card] = stock.give(1)
    while card.rank not in ORDINARY:
        stock.bottom_up.insert(0, card)
        [card] = stock.give(1)
    pile.append(card)


def draw(count, stock, pile, shuffle):
    cards = stock.give(min(count, stock.cards_left))
    if len(cards) < count:
        under, pile.bottom_up = pile.bottom_up[:-1], pile.bottom_up[-1:]
        shuffle(under)
        stock.extend(under[::-1])
        cards += stock.give(min(count - len(cards), stock.cards_left))
    return cards


def choose_cards(player, effect, stock, pile, shuffle):
    top = pile.show_top()
    cards = player.play(top, effect)
    if cards or effect.wait:
        return cards
    cards = draw(1, stock, pile, shuffle)
    fits = cards and cards[0].can_follow(top, effect)
    if fits and player.strategy.play_drawn(cards[0], effect, top):
        return cards
    player.take(cards)
    effect.draw = max(effect.draw - 1, 0)
    return []


def lay_down(cards, player, effect, pile):
    for card in cards:
        pile.append(card)
        effect.combine(card.effect)
    if cards[-1].rank == "J":
        effect.rank = player.strategy.ask_rank(player.hand)
    elif cards[-1].rank == "A":
        effect.suit = player.strategy.ask_suit(player.hand)


def leader(players):
    first, second, *_ = sorted(players, key=lambda player: len(player.hand))
    return first if len(first.hand) < len(second.hand) else None


def play_game(players, stock, pile, shuffle):
    effect = Effect()
    to_lose = dict.fromkeys(players, 0)
    seat = turns = 0
    demander = None
    while turns < 1000:
        player = players[seat]
        cards = []
        if not to_lose[player]:
            turns += 1
            cards = choose_cards(player, effect, stock, pile, shuffle)
            effect.suit = None
        if player is demander:
            effect.rank = None
        if not cards:
            player.take(draw(effect.draw, stock, pile, shuffle))
            to_lose[player] = max(to_lose[player] + effect.wait - 1, 0)
            effect.draw, effect.wait, effect.whos_next = 0, 0, 1
        elif not player.hand:
            pile.extend(cards)
            return player
        else:
            lay_down(cards, player, effect, pile)
            if cards[-1].rank == "J":
                demander = player
        seat = (seat + effect.whos_next) % len(players)
    return leader(players)
