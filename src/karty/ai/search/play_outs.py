"""Playing a position out many times, over deals that agree with what one seat has seen.

Importing this loads Numba.
"""

from collections.abc import Sequence

import numpy as np

from karty.ai.search.belief import Pool
from karty.ai.search.dealing import deal_hidden, hidden_cards, is_ahead
from karty.compiled.jit import Array, Record, entry_point, pasted
from karty.compiled.makao.game import flow
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import ACTION_NUMBERS, GAME, NO_CARD, OVER
from karty.compiled.makao.runs.views import lay_out
from karty.compiled.makao.seats import heuristic, random
from karty.compiled.streams import Key, derive
from karty.core.streams import MAX_SEED
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View

_EVERY_SEAT = -1
_LONGEST_PLAY_OUT = 300
"""In turns; the shortest hand then counts as the winner."""


class Search:
    """The position of a view, ready to be played out. All its chance comes from `view.rng`."""

    def __init__(self, view: View, pools: Sequence[Pool]) -> None:
        self._rules = compile_rules(view.rules, len(view.hand_sizes))
        self._games = np.zeros(3, GAME)
        lay_out(self._games[0]["seen"], view)
        self._hidden = hidden_cards(pools)
        self._key = np.uint64(view.rng.randrange(MAX_SEED))
        self._deals_used = 0

    def wins(self, actions: Sequence[Action], deals: int) -> list[int]:
        """In how many of so many fresh deals each action wins.

        All actions meet the same deals and the same luck, so that their differences show.
        """
        numbers = np.array([ACTION_NUMBERS[action] for action in actions], np.int64)
        wins = np.zeros_like(numbers)
        first, self._deals_used = self._deals_used, self._deals_used + deals
        _count_wins(
            self._games,
            self._rules,
            self._hidden,
            numbers,
            wins,
            self._key,
            first,
            first + deals,
        )
        return [int(count) for count in wins]


@entry_point
def _count_wins(
    games: Array,
    rule_books: Array,
    hidden: Array,
    actions: Array,
    wins: Array,
    key: Key,
    first: int,
    stop: int,
) -> None:
    seen, rules = games[0].seen, rule_books[0]
    for deal in range(first, stop):
        games[1] = games[0]
        deal_hidden(games[1], rules, hidden, derive(key, deal))
        # Nothing is known of the rivals, so they play well in odd deals, and at random in even.
        skilled = _EVERY_SEAT if deal % 2 else 1 << seen.seat
        for place in range(len(actions)):
            games[2] = games[1]
            _play_out(games[2], rules, actions[place], skilled)
            wins[place] += is_ahead(games[2].seen, rules, seen)


@pasted
def _play_out(game: Record, rules: Record, action: int, skilled: int) -> None:
    """Take `action`, and play on until the next player goes out."""
    seen = game.seen
    out, last_turn = seen.out, seen.turns + _LONGEST_PLAY_OUT
    game.memories[seen.seat].run_ends_on = NO_CARD
    while True:
        flow.apply(game, rules, action)
        if seen.phase == OVER or seen.out > out or seen.turns > last_turn:
            return
        memory = game.memories[seen.seat]
        if skilled >> seen.seat & 1:
            action = heuristic.choose(seen, rules, memory)
        else:
            action = random.choose(seen, rules, memory, False)
