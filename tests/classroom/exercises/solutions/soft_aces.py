"""Blackjack with soft aces, the Persian eye, open cards and a king worth 12."""

import random
import sys

TARGET = 21
FACE_PIPS = {"J": 10, "Q": 10, "K": 12, "A": 11}


class Card:
    def __init__(self, name):
        self.rank = name[:-1]

    def pips(self):
        if self.rank in FACE_PIPS:
            return FACE_PIPS[self.rank]
        return int(self.rank)


class Deck:
    def __init__(self, names):
        self.cards = [Card(name) for name in names]

    def deal(self):
        return self.cards.pop(0)

    def is_empty(self):
        return not self.cards


class Hand:
    def __init__(self, cards):
        self.cards = cards

    def plus(self, card):
        return Hand([*self.cards, card])

    def total(self):
        ranks = [card.rank for card in self.cards]
        if ranks == ["A", "A"]:
            return TARGET
        total = sum(card.pips() for card in self.cards)
        for _ in range(ranks.count("A")):
            if total > TARGET:
                total -= 10
        return total


class Player:
    def play(self, deck):
        hand = Hand([])
        while hand.total() <= TARGET and not deck.is_empty():
            if not self.wants_card(hand, deck.cards):
                break
            hand = hand.plus(deck.deal())
        return hand.total()


class LimitPlayer(Player):
    def __init__(self, limit):
        self.limit = limit

    def wants_card(self, hand, unseen):
        return hand.total() < self.limit


class CoinPlayer(Player):
    def wants_card(self, hand, unseen):
        return random.random() < 0.5


class CautiousPlayer(Player):
    def wants_card(self, hand, unseen):
        return all(hand.plus(card).total() <= TARGET for card in unseen)


class Sleeper(Player):
    def wants_card(self, hand, unseen):
        return False


def make_player(name):
    if name == "croupier":
        return LimitPlayer(17)
    if name == "coin":
        return CoinPlayer()
    if name == "cautious":
        return CautiousPlayer()
    if name == "sleeper":
        return Sleeper()
    return LimitPlayer(int(name.removeprefix("limit:")))


def score(totals):
    best = max((total for total in totals if total <= TARGET), default=None)
    return [int(total == best) for total in totals]


def play_round(player_names, card_names):
    deck = Deck(card_names)
    totals = [make_player(name).play(deck) for name in player_names]
    return totals, score(totals)


def main():
    for line in sys.stdin:
        match line.split():
            case ["players", *names]:
                player_names = names
            case ["deck", *names]:
                card_names = names
            case ["go"]:
                totals, points = play_round(player_names, card_names)
                print("totals", *totals)
                print("points", *points)


if __name__ == "__main__":
    main()
