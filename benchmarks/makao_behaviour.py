"""Print all that the task specifies of a Makao solution's behaviour, on many random inputs.

    python benchmarks/makao_behaviour.py SOLUTION.py

`mutation.py` compares a mutant's lines with the original's. This shares no code with karty's own
checks, and tries far more games. A line that begins with ~ holds frequencies, which may differ a
little by chance.
"""

import random
import runpy
import sys
from collections import Counter
from itertools import product
from types import SimpleNamespace

FIELDS = ("draw", "wait", "whos_next", "rank", "suit")
RANKS, SUITS = ["5", "6", "7", "8", "9", "10"], ["H", "D", "C", "S"]
GAMES, TRIES = 1000, 40_000


def name(card):
    return "".join((card.rank, card.suit))


def names(cards):
    return [name(card) for card in cards]


def fields(effect):
    values = (getattr(effect, field) for field in FIELDS)
    return [str.__str__(each) if isinstance(each, str) else each for each in values]


def pack(work):
    deck = work.Deck.generate()
    return sorted(deck.give(deck.cards_left), key=name)


def effect_of(work, **values):
    effect = work.Effect()
    for field, value in values.items():
        setattr(effect, field, value)
    return effect


def cards_and_effects(work):
    cards = pack(work)
    print(fields(work.Effect()), [(name(card), fields(card.effect)) for card in cards])
    pending = [{}, *({"draw": count} for count in range(1, 13))]
    pending += [{"draw": 5, "whos_next": -1}, *({"wait": count} for count in range(1, 5))]
    pending += [*({"rank": rank} for rank in RANKS), *({"suit": suit} for suit in SUITS)]
    for values in pending:
        effect = effect_of(work, **values)
        print([bool(card.can_follow(top, effect)) for card, top in product(cards, cards)])
    for first, second in product(pending, pending):
        effect, other = effect_of(work, **first), effect_of(work, **second)
        effect.combine(other)
        print(fields(effect), fields(other))


def decks(work, rng):
    for _ in range(300):
        cards = rng.sample(pack(work), 20)
        deck = work.Deck(cards[: rng.randrange(8)])
        for card in cards[8:]:
            match rng.randrange(3):
                case 0:
                    print(names(deck.give(rng.randint(0, deck.cards_left))))
                case 1:
                    deck.append(card)
                case 2:
                    deck.extend(cards[: rng.randrange(4)])
            print(deck.cards_left, deck.cards_left and name(deck.show_top()))


def games(work, rng):
    class Logging(work.Strategy):
        def best_move(self, cards, effect, top):
            cards.sort(key=name)
            print(self.seat, names(cards), name(top), fields(effect)[:2], fields(effect)[3:])
            fitting = [card for card in cards if card.can_follow(top, effect)]
            if not fitting or rng.random() < self.passing:
                return []
            first = rng.choice(fitting)
            others = [card for card in cards if card.rank == first.rank and card is not first]
            return [first, *rng.sample(others, rng.randint(0, len(others)))]

        def play_drawn(self, card, effect, top):
            print(self.seat, name(card), name(top), effect.draw)
            return rng.random() > self.passing

        def ask_rank(self, cards):
            print(self.seat, "rank", sorted(names(cards)))
            return rng.choice([None, *RANKS])

        def ask_suit(self, cards):
            print(self.seat, "suit", sorted(names(cards)))
            return rng.choice(SUITS)

    def shuffle(cards):
        cards.sort(key=name)
        rng.shuffle(cards)

    for number in range(GAMES):
        seats, players = rng.randint(2, 8), []
        for seat in range(seats):
            strategy = Logging()
            strategy.seat, strategy.passing = seat, 1 if number % 100 == 99 else 0.1
            players.append(work.Player(f"P{seat}", strategy))
        cards = pack(work) + (pack(work) if seats > 4 else [])
        rng.shuffle(cards)
        stock, pile = work.Deck(cards), work.Deck([])
        work.deal(players, stock, pile)
        winner = work.play_game(list(players), stock, pile, shuffle)
        print(winner and winner.name, [sorted(names(player.hand)) for player in players])


def random_strategy(work):
    card = {name(each): each for each in pack(work)}
    hand, top = [card[each] for each in ("5S", "5D", "7H", "QC", "9C")], card["5H"]
    strategy = work.RandomStrategy()
    print(isinstance(strategy, work.Strategy), strategy.best_move(hand[4:], work.Effect(), top))
    choices = (
        lambda: " ".join(names(strategy.best_move(list(hand), work.Effect(), top))[:1]),
        lambda: len({each.rank for each in strategy.best_move(list(hand), work.Effect(), top)}),
        lambda: bool(strategy.play_drawn(hand[0], work.Effect(), top)),
        lambda: (rank := strategy.ask_rank(hand)) and "".join([rank]),
        lambda: "".join([strategy.ask_suit(hand)]),
    )
    for choose in choices:
        counts = sorted(Counter(str(choose()) for _ in range(TRIES)).items())
        print([choice for choice, _ in counts])
        print("~", *(count / TRIES for _, count in counts))


if __name__ == "__main__":
    solution = SimpleNamespace(**runpy.run_path(sys.argv[1]))
    cards_and_effects(solution)
    decks(solution, random.Random(1))
    games(solution, random.Random(2))
    random_strategy(solution)
