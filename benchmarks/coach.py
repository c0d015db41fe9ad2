"""This script measures whether the coach's advice works on three ordinary strategies.

    python benchmarks/coach.py                 follow each of a strategy's first three habits
    python benchmarks/coach.py long_rank ...   follow the advice on these habits instead

`Follower` takes the sentence of advice literally, and lays it over the strategy's own move.
"""

import argparse
import time
from itertools import permutations

from strategies.counter import Licznik
from strategies.first_fit import Bot
from strategies.loops import Petle

import karty
from karty.ai.judge.habits import NEARLY_OUT
from karty.makao import legal_cards, play_out

ROLES = {
    "wild_cards": lambda card: card.goes_on_anything,
    "battle_cards": lambda card: card.is_battle,
    "waits": lambda card: bool(card.effect.wait or card.effect.skip),
    "rank_demands": lambda card: card.asks_rank,
    "suit_demands": lambda card: card.asks_suit,
}
HABITS = [
    *("keeps_same_rank", "wrong_top", "wrong_suit", "short_rank", "long_rank", "spares_rival"),
    *("opens_for_rival", "never_draws", "answers_always", "wastes_wild_cards", "wastes_waits"),
    *[f"{verb}_{role}" for verb in ("spends", "piles", "hoards") for role in ROLES],
]
SEED = 2


def role_of(card):
    return next((name for name, is_one in ROLES.items() if is_one(card)), None)


def same_rank(first, cards):
    return [first, *[card for card in cards if card.rank == first.rank and card != first]]


def ending_on_longest_suit(move, fitting, cards):
    suits = [card.suit for card in cards if card not in move]
    orders = [order for order in permutations(move) if order[0] in fitting]
    return list(max(orders, key=lambda order: suits.count(order[-1].suit)))


def passing_wins_more(view, card):
    return play_out(view, view.legal_actions()[-1], 500) > play_out(view, card, 500)


class Follower:
    """Put before a strategy's class, `Follower` corrects one habit of that class."""

    habit = ""

    def best_move(self, cards, effect, top):
        def own_move(hand):
            return super(Follower, self).best_move(hand, effect, top)

        move, fitting = own_move(cards.copy()), legal_cards(cards, effect, top)
        if not move:
            return move
        wanted = self.first_cards(move[0], fitting, cards, effect, top)
        if wanted and move[0] not in wanted:
            ranks = {card.rank for card in wanted}
            move = own_move([card for card in cards if card not in fitting or card.rank in ranks])
        if self.habit == "keeps_same_rank":
            return same_rank(move[0], cards)
        if self.habit == "wrong_top":
            return ending_on_longest_suit(move, fitting, cards)
        if self.habit == f"piles_{role_of(move[0])}" and len(move) < len(cards):
            return move[:1]
        return [] if self.rather_passes(move, effect, top) else move

    def play_drawn(self, card, effect, top):
        return not self.rather_passes([card], effect, top)

    def first_cards(self, first, fitting, cards, effect, top):
        """Return the cards that the advice would have the move start with, if it names any."""
        verb, _, role = self.habit.partition("_")
        alike = [card for card in fitting if role_of(card) == role_of(first)]
        suits = [card.suit for card in cards]
        if verb in ("spends", "hoards"):
            return [card for card in fitting if (role_of(card) == role) == (verb == "hoards")]
        if self.habit == "long_rank":
            return [card for card in alike if len(same_rank(card, cards)) == 1]
        if self.habit == "short_rank":
            return [max(alike, key=lambda card: len(same_rank(card, cards)))]
        if self.habit == "wrong_suit":
            return [max(alike, key=lambda card: suits.count(card.suit))]
        if self.habit == "spares_rival" and self.rival_cards <= NEARLY_OUT:
            return [card for card in fitting if role_of(card) in ("battle_cards", "waits")]
        if verb in ("opens", "wastes"):
            return [card for card in fitting if not self.rather_passes([card], effect, top)]
        return []

    def rather_passes(self, move, effect, top):
        """Return whether the advice is to pass instead of making this move."""
        held, last = len(self.view.hand), move[-1]
        if self.habit == "answers_always":
            return effect.wait == 1 and held >= 5 and self.rival_cards > NEARLY_OUT
        if effect.draw or effect.wait or len(move) == held:
            return False
        if self.habit == "opens_for_rival":
            return last.takes_anything and self.rival_cards <= NEARLY_OUT
        if self.habit == "never_draws":
            return self.rival_cards <= NEARLY_OUT and passing_wins_more(self.view, move[0])
        return self.habit == f"wastes_{role_of(last)}" and held >= 6 and self.rival_cards > 1

    @property
    def rival_cards(self):
        return self.view.hand_sizes[1 - self.view.seat]


def coached(player):
    """Print the habits that the coach finds in a player, and return their names."""
    started = time.perf_counter()
    advice = karty.coach("makao", player, seed=1, jobs=1)
    seconds = time.perf_counter() - started
    print(f"{advice.player}, {advice.games} games in {seconds:.0f} s: {len(advice.habits)} habits")
    for habit in advice.habits:
        print(f"  {habit}")
    return [habit.kind for habit in advice.habits]


def against_heuristic(player, games):
    """Return the statistics of a player's games against `heuristic`, always on the same deals."""
    return karty.simulate("makao", [player, "heuristic"], games, SEED).players[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("habits", nargs="*", metavar="HABIT")
    parser.add_argument("-n", type=int, default=100_000, help="games for each win rate")
    arguments = parser.parse_args()
    for strategy in (Bot, Petle, Licznik):
        habits = arguments.habits or coached(strategy)[:3]
        before = against_heuristic(strategy, arguments.n)
        print(f"  As it is: {before.rate:.1%} ± {(before.high - before.low) * 50:.1f}")
        for habit in habits:
            assert habit in HABITS, f"Write the rule that follows the advice on {habit}."
            follower = type("Follower", (Follower, strategy), {"habit": habit})
            gain = against_heuristic(follower, arguments.n).rate - before.rate
            print(f"  Following {habit}: {100 * gain:+.1f} points", flush=True)


if __name__ == "__main__":
    main()
