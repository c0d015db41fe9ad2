"""Whether the coach's advice works: each ordinary strategy follows that of its first habit.

Each rule below is the advice's sentence, taken literally and laid over the strategy's own move.
"""

import time
from itertools import permutations

from strategies.counter import Licznik
from strategies.first_fit import Bot
from strategies.loops import Petle

import karty
from karty.makao import legal_cards

SORTS = {
    "wild_cards": lambda card: card.goes_on_anything,
    "battle_cards": lambda card: card.is_battle,
    "waits": lambda card: bool(card.effect.wait or card.effect.skip),
    "rank_demands": lambda card: card.asks_rank,
    "suit_demands": lambda card: card.asks_suit,
}


def sort_of(card):
    return next((name for name, is_one in SORTS.items() if is_one(card)), None)


def rank_of(first, cards):
    return [first, *[card for card in cards if card.rank == first.rank and card != first]]


def ending_on_longest_suit(move, fitting, cards):
    suits = [card.suit for card in cards if card not in move]
    orders = [order for order in permutations(move) if order[0] in fitting]
    return list(max(orders, key=lambda order: suits.count(order[-1].suit)))


class Follower:
    """Put before a strategy's class, it corrects one habit of that class's."""

    habit = ""

    def best_move(self, cards, effect, top):
        def own_move(hand):
            return super(Follower, self).best_move(hand, effect, top)

        move, fitting = own_move(cards.copy()), legal_cards(cards, effect, top)
        if not move:
            return move
        if self.habit == "keeps_same_rank":
            return rank_of(move[0], cards)
        if self.habit == "wrong_top":
            return ending_on_longest_suit(move, fitting, cards)
        wanted = self.wanted(move[0], fitting, cards)
        if not wanted or move[0] in wanted:
            return move
        ranks = {card.rank for card in wanted}
        return own_move([card for card in cards if card not in fitting or card.rank in ranks])

    def wanted(self, first, fitting, cards):
        """The cards that the advice would have it start with."""
        verb, _, sort = self.habit.partition("_")
        if verb in ("spends", "hoards"):
            return [card for card in fitting if (sort_of(card) == sort) == (verb == "hoards")]
        if self.habit == "long_rank":
            alike = [card for card in fitting if sort_of(card) == sort_of(first)]
            return [card for card in alike if len(rank_of(card, cards)) == 1]
        if self.habit == "spares_rival":
            is_urgent = self.view.hand_sizes[1 - self.view.seat] <= 2
            attacks = [card for card in fitting if sort_of(card) in ("battle_cards", "waits")]
            return attacks if is_urgent else []
        raise NotImplementedError(f"Write the rule that follows the advice on {self.habit}.")


def coached(player):
    started = time.perf_counter()
    advice = karty.coach("makao", player, seed=1)
    seconds = time.perf_counter() - started
    print(f"{advice.player}, {advice.games} games in {seconds:.0f} s: {len(advice.habits)} habits")
    for habit in advice.habits:
        print(f"  {habit}")
    return advice.habits


if __name__ == "__main__":
    coached("learned")
    for strategy in (Bot, Petle, Licznik):
        follower = type("Follower", (Follower, strategy), {"habit": coached(strategy)[0].kind})
        found = karty.compare("makao", follower, strategy, seed=2, against="heuristic", margin=0.2)
        print(
            f"  Following the first: {100 * found.difference:+.1f} points ({100 * found.low:+.1f} "
            f"to {100 * found.high:+.1f}), verdict {found.verdict}, {found.games:,} games"
        )
