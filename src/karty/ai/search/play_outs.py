"""A position is played out many times here, over deals that agree with what one seat has seen.

The play-outs follow one of two policies: the simple bots, or the network. Importing this module
loads Numba.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from karty.ai.network import scoring
from karty.ai.search.belief import hidden_pools
from karty.ai.search.dealing import deal_hidden, hidden_cards, is_ahead
from karty.compiled.jit import Array, Record, entry_point, inlined, pasted
from karty.compiled.makao.game import flow
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import ACTION_NUMBERS, GAME, NO_CARD, OVER
from karty.compiled.makao.runs.observing import observation_of
from karty.compiled.makao.runs.views import fill_observation
from karty.compiled.makao.seats import heuristic, random
from karty.compiled.makao.seats.seating import PlugIn
from karty.compiled.memory import call_plug_in
from karty.compiled.streams import Key, derive
from karty.core.streams import MAX_SEED
from karty.makao.engine.actions import Action
from karty.makao.engine.view import View

WIN = 2**12
"""The whole number that stands for a chance of 1."""
_LONGEST_PLAY_OUT = 300
"""The most turns in a play-out. The shortest hand then counts as the winner."""
_DEALS_AT_ONCE = 2**14
"""The most deals whose results `wins` holds in memory."""
_STEPS_A_LOGIT, _LARGEST_LOGIT = 256, 8
_LOGITS = np.arange(-_LARGEST_LOGIT * _STEPS_A_LOGIT, _LARGEST_LOGIT * _STEPS_A_LOGIT + 1)
_CHANCES = np.rint(WIN / (1 + np.exp(-_LOGITS / _STEPS_A_LOGIT))).astype(np.int64)
"""A table of the logistic function, in parts of `WIN`."""

_Policy = tuple[int, int, int]
"""A policy as compiled code takes it: the addresses of a network's code and data, and a depth."""
_SIMPLE_BOTS: _Policy = (0, 0, 0)


class NetworkPolicy(NamedTuple):
    """Under this policy the network plays every seat for a while, and then estimates the chance."""

    network: PlugIn
    depth: int
    """The number of choices, after this turn, that the searching seat reaches in a play-out."""


class PlayOuts:
    """`PlayOuts` samples the hidden cards of one position, and plays actions out on those deals.

    With no `policy`, the simple bots play until a seat goes out. All chance comes from `view.rng`.
    """

    def __init__(self, view: View, policy: NetworkPolicy | None = None) -> None:
        """Prepare to simulate games from this view, played by `policy` or by the simple bots."""
        self._policy = policy
        self._rules = compile_rules(view.rules, len(view.hand_sizes))
        self._games = np.zeros(3, GAME)
        """The position, the position with its hidden cards dealt, and the play-out under way."""
        start = self._games[0]
        if policy is None:
            fill_observation(start["seen"], view)
        else:  # Only the network uses the knowledge that comes from the history.
            start["seen"], start["keeps_knowledge"] = observation_of(view)[0], True
        self._hidden = hidden_cards(hidden_pools(view))
        self._key = np.uint64(view.rng.randrange(MAX_SEED))
        self._deals_used = 0

    def chances(self, actions: Sequence[Action], deals: int) -> Array:
        """Return each action's result on each of this many fresh deals, in parts of `WIN`.

        All actions meet the same deals and the same luck, so that their differences show.
        """
        numbers = np.array([ACTION_NUMBERS[action] for action in actions], np.int64)
        chances = np.zeros((len(actions), deals), np.int64)
        policy = _SIMPLE_BOTS
        if self._policy is not None:
            network, depth = self._policy
            policy = network.function, network.data.address, depth
        first, self._deals_used = self._deals_used, self._deals_used + deals
        _sample(chances, self._games, self._rules, self._hidden, numbers, policy, self._key, first)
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
    policy: _Policy,
    key: Key,
    first: int,
) -> None:
    """Fill `chances` by playing every action out on each deal, from deal number `first` on."""
    start, rules = games[0].seen, rule_books[0]
    for column in range(chances.shape[1]):
        deal = first + column
        games[1] = games[0]
        deal_hidden(games[1], rules, hidden, derive(key, deal))
        for row in range(len(actions)):
            games[2] = games[1]
            chances[row, column] = _play_out(games[2], rules, start, actions[row], policy, deal)


@pasted
def _play_out(
    game: Record, rules: Record, start: Record, action: int, policy: _Policy, deal: int
) -> int:
    """Take the action, play on by the policy, and return the searching seat's chance to win."""
    seen = game.seen
    choose, address, choices_left = policy
    game.memories[seen.seat].run_ends_on = NO_CARD
    while True:
        flow.apply(game, rules, action)
        is_long = seen.turns > start.turns + _LONGEST_PLAY_OUT
        if seen.phase == OVER or seen.out > start.out or is_long:
            return WIN * is_ahead(seen, rules, start)
        if not choose:
            action = _choose_as_simple_bot(game, rules, start.seat, deal)
            continue
        action = call_plug_in(choose, seen, rules, address)
        network = scoring.network_at(address)
        # The network has learnt its chances only where it had a choice.
        choices_left -= seen.seat == start.seat and seen.turns > start.turns and network.count > 1
        if not choices_left:
            return _chance_of(network.outputs[network.best, scoring.CHANCE])


@inlined
def _choose_as_simple_bot(game: Record, rules: Record, searching_seat: int, deal: int) -> int:
    """Return the action of `heuristic` or of `random`, for the seat on turn.

    Nothing is known of the rivals, so they play well in odd deals, and at random in even ones.
    """
    seen = game.seen
    memory = game.memories[seen.seat]
    if deal % 2 or seen.seat == searching_seat:
        return heuristic.choose(seen, rules, memory)
    return random.choose(seen, rules, memory, False)


@inlined
def _chance_of(output: int) -> int:
    """Turn the network's output, a logit, into a chance in parts of `WIN`."""
    steps = output // (scoring.OUTPUT_UNIT // _STEPS_A_LOGIT) + _LARGEST_LOGIT * _STEPS_A_LOGIT
    return int(_CHANCES[min(max(steps, 0), len(_CHANCES) - 1)])
