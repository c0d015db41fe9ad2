"""Short play-outs in which the network holds every seat, and then says how the game stands.

Importing this loads Numba.
"""

from collections.abc import Sequence

import numpy as np

from karty.ai.network import scoring
from karty.ai.search.belief import Pool
from karty.ai.search.dealing import deal_hidden, hidden_cards, is_ahead
from karty.compiled.jit import Array, Record, entry_point, inlined, pasted
from karty.compiled.makao.game import flow
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import ACTION_NUMBERS, GAME, OVER
from karty.compiled.makao.runs.observing import observation_of
from karty.compiled.makao.seats.seating import PlugIn
from karty.compiled.memory import call_plug_in
from karty.compiled.streams import Key, derive
from karty.core.streams import MAX_SEED
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View

WIN = 2**12
"""A chance of 1."""
_LONGEST_PLAY_OUT = 300
_STEPS_A_LOGIT, _LARGEST_LOGIT = 256, 8
_LOGITS = np.arange(-_LARGEST_LOGIT * _STEPS_A_LOGIT, _LARGEST_LOGIT * _STEPS_A_LOGIT + 1)
_CHANCES = np.rint(WIN / (1 + np.exp(-_LOGITS / _STEPS_A_LOGIT))).astype(np.int64)


class LookAhead:
    """The position of a view, ready to be played on. All its chance comes from `view.rng`."""

    def __init__(self, view: View, pools: Sequence[Pool], network: PlugIn, depth: int) -> None:
        """A play-out stops at the seat's `depth`-th real choice after this turn."""
        self._rules = compile_rules(view.rules, len(view.hand_sizes))
        self._games = np.zeros(3, GAME)
        self._games[0]["seen"], self._games[0]["keeps_knowledge"] = observation_of(view)[0], True
        self._hidden = hidden_cards(pools)
        self._network, self._depth = network, depth
        self._key = np.uint64(view.rng.randrange(MAX_SEED))
        self._deals_used = 0

    def chances(self, actions: Sequence[Action], deals: int) -> Array:
        """By action and fresh deal, in parts of `WIN`. All actions meet the same deals."""
        numbers = np.array([ACTION_NUMBERS[action] for action in actions], np.int64)
        chances = np.zeros((len(actions), deals), np.int64)
        network = self._network.function, self._network.data.address, self._depth
        first, self._deals_used = self._deals_used, self._deals_used + deals
        _fill(chances, self._games, self._rules, self._hidden, numbers, network, self._key, first)
        return chances


@entry_point
def _fill(
    chances: Array,
    games: Array,
    rule_books: Array,
    hidden: Array,
    actions: Array,
    network: tuple[int, int, int],
    key: Key,
    first: int,
) -> None:
    start, rules = games[0].seen, rule_books[0]
    for deal in range(chances.shape[1]):
        games[1] = games[0]
        deal_hidden(games[1], rules, hidden, derive(key, first + deal))
        for place in range(len(actions)):
            games[2] = games[1]
            chances[place, deal] = _play_on(games[2], rules, start, actions[place], network)


@pasted
def _play_on(
    game: Record, rules: Record, start: Record, action: int, network: tuple[int, int, int]
) -> int:
    seen = game.seen
    choose, address, choices_left = network
    while True:
        flow.apply(game, rules, action)
        is_long = seen.turns > start.turns + _LONGEST_PLAY_OUT
        if seen.phase == OVER or seen.out > start.out or is_long:
            return WIN * is_ahead(seen, rules, start)
        action = call_plug_in(choose, seen, rules, address)
        judged = scoring.network_at(address)
        # The network has learnt its chances only where it had a choice.
        choices_left -= seen.seat == start.seat and seen.turns > start.turns and judged.count > 1
        if not choices_left:
            return _chance_of(judged.outputs[judged.best, scoring.CHANCE])


@inlined
def _chance_of(output: int) -> int:
    steps = output // (scoring.OUTPUT_UNIT // _STEPS_A_LOGIT) + _LARGEST_LOGIT * _STEPS_A_LOGIT
    return int(_CHANCES[min(max(steps, 0), len(_CHANCES) - 1)])
