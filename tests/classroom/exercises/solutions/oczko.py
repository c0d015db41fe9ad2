"""Oczko: plays whole rounds read from the standard input."""

import random
import sys

TARGET = 21
FACE_PIPS = {"J": 2, "Q": 3, "K": 4, "A": 11}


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


class Player:
    def play(self, deck):
        total = 0
        while total <= TARGET and not deck.is_empty():
            if not self.wants_card(total, deck.cards):
                break
            total += deck.deal().pips()
        return total


class LimitPlayer(Player):
    def __init__(self, limit):
        self.limit = limit

    def wants_card(self, total, unseen):
        return total < self.limit


class CountingPlayer(Player):
    def wants_card(self, total, unseen):
        mean = sum(card.pips() for card in unseen) / len(unseen)
        return total + mean <= TARGET


class RandomPlayer(Player):
    def wants_card(self, total, unseen):
        return total < TARGET and random.random() < 0.5


def make_player(name):
    if name == "counting":
        return CountingPlayer()
    if name == "random":
        return RandomPlayer()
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
