"""A position is played out many times here, over deals that agree with what one seat has seen.

Importing this module loads Numba.
"""

from collections.abc import Sequence

import numpy as np

from karty.ai.network import scoring
from karty.ai.search.belief import hidden_pools
from karty.ai.search.dealing import deal_hidden, hidden_cards, is_ahead
from karty.compiled.jit import Array, Record, entry_point, inlined, pasted
from karty.compiled.makao.game import flow
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import ACTION_NUMBERS, GAME, MOST_SEATS, NO_CARD, OVER
from karty.compiled.makao.limits import check_compilable
from karty.compiled.makao.runs.observing import observation_of
from karty.compiled.makao.runs.views import fill_observation
from karty.compiled.makao.seats.seating import seat_strategies
from karty.compiled.makao.seats.table import SEAT, compiled_choice
from karty.compiled.streams import Key, derive
from karty.core.streams import MAX_SEED
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View
from karty.makao.players.strategy import Strategy

WIN = 2**12
"""The whole number that stands for a chance of 1."""
_USUAL_TURNS = 300
"""The most turns in a play-out of karty's own bots."""
_DEALS_AT_ONCE = 2**14
"""The most deals whose results `wins` holds in memory."""
_STEPS_A_LOGIT, _LARGEST_LOGIT = 256, 8
_LOGITS = np.arange(-_LARGEST_LOGIT * _STEPS_A_LOGIT, _LARGEST_LOGIT * _STEPS_A_LOGIT + 1)
_CHANCES = np.rint(WIN / (1 + np.exp(-_LOGITS / _STEPS_A_LOGIT))).astype(np.int64)
"""A table of the logistic function, in parts of `WIN`."""


class PlayOuts:
    """`PlayOuts` samples the hidden cards of one position, and plays actions out on those deals.

    All chance comes from `view.rng`.
    """

    def __init__(
        self, view: View, *tables: Sequence[Strategy], turns: int = _USUAL_TURNS, depth: int = 0
    ) -> None:
        """Prepare to simulate games from this view. Each of `tables` has a player for each seat.

        The players must be compiled ones, and the tables take the deals in turn. A play-out stops
        when a seat goes out, or after `turns` turns, when the shortest hand counts as the winner.
        With a `depth`, it stops at that choice of the searching seat after this turn, and the
        network that plays the seat estimates the chance.
        """
        check_compilable(view.rules, "Search")
        self._rules = compile_rules(view.rules, len(view.hand_sizes))
        self._seats, self._limits = np.zeros((len(tables), MOST_SEATS), SEAT), (turns, depth)
        self._plug_ins = list(map(seat_strategies, self._seats, tables))
        self._games = np.zeros(3, GAME)
        """The position, the position with its hidden cards dealt, and the play-out under way."""
        start = self._games[0]
        if any(self._plug_ins):  # Only a network uses the knowledge that comes from the history.
            start["seen"], start["keeps_knowledge"] = observation_of(view)[0], True
        else:
            fill_observation(start["seen"], view)
        self._hidden = hidden_cards(hidden_pools(view))
        self._key = np.uint64(view.rng.randrange(MAX_SEED))
        self._deals_used = 0

    def chances(self, actions: Sequence[Action], deals: int) -> Array:
        """Return each action's result on each of this many fresh deals, in parts of `WIN`.

        All actions meet the same deals and the same luck, so that their differences show.
        """
        numbers = np.array([ACTION_NUMBERS[action] for action in actions], np.int64)
        chances = np.zeros((len(actions), deals), np.int64)
        first, self._deals_used = self._deals_used, self._deals_used + deals
        position = self._games, self._rules, self._hidden
        _sample(chances, *position, numbers, self._seats, self._limits, self._key, first)
        return chances

    def wins(self, actions: Sequence[Action], deals: int) -> list[int]:
        """Return the number of wins of each action, over this many fresh deals."""
        totals = np.zeros(len(actions), np.int64)
        for done in range(0, deals, _DEALS_AT_ONCE):
            totals += self.chances(actions, min(deals - done, _DEALS_AT_ONCE)).sum(axis=1)
        return [int(total) // WIN for total in totals]


@entry_point
def _sample(
    chances: Array,
    games: Array,
    rule_books: Array,
    hidden: Array,
    actions: Array,
    tables: Array,
    limits: tuple[int, int],
    key: Key,
    first: int,
) -> None:
    """Fill `chances` by playing every action out on each deal, from deal number `first` on."""
    start, rules = games[0].seen, rule_books[0]
    for column in range(chances.shape[1]):
        deal = first + column
        seats = tables[deal % len(tables)]
        games[1] = games[0]
        deal_hidden(games[1], rules, hidden, derive(key, deal))
        for row in range(len(actions)):
            games[2] = games[1]
            chances[row, column] = _play_out(games[2], rules, start, actions[row], seats, limits)


@pasted
def _play_out(
    game: Record, rules: Record, start: Record, action: int, seats: Array, limits: tuple[int, int]
) -> int:
    """Take the action, let the `seats` play on, and return the searching seat's chance to win."""
    seen = game.seen
    turns, choices_left = limits
    game.memories[seen.seat].run_ends_on = NO_CARD
    while True:
        flow.apply(game, rules, action)
        if seen.phase == OVER or seen.out > start.out or seen.turns > start.turns + turns:
            return WIN * is_ahead(seen, rules, start)
        action = compiled_choice(seats[seen.seat], game, rules)
        if choices_left and seen.seat == start.seat and seen.turns > start.turns:
            network = scoring.network_at(seats[seen.seat].data)
            choices_left -= network.count > 1  # It has learnt its chances only where it chose.
            if not choices_left:
                return _chance_of(network.outputs[network.best, scoring.CHANCE])


@inlined
def _chance_of(output: int) -> int:
    """Turn the network's output, a logit, into a chance in parts of `WIN`."""
    steps = output // (scoring.OUTPUT_UNIT // _STEPS_A_LOGIT) + _LARGEST_LOGIT * _STEPS_A_LOGIT
    return int(_CHANCES[min(max(steps, 0), len(_CHANCES) - 1)])
