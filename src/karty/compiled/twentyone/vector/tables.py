"""This module implements `Tables` for twenty-one. Each table is one lane of a `BATCH` record."""

from collections.abc import Sequence

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inner
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.result_rows import empty_rows
from karty.compiled.result_writing import write_player
from karty.compiled.streams import Key, advanced, derive, game_key, scaled, seat_players
from karty.compiled.twentyone.kernel import TwentyOneKernel
from karty.compiled.twentyone.layout import BATCH, CARDS, PROGRESS, ROUNDS
from karty.compiled.twentyone.rounds import write_result
from karty.compiled.twentyone.steps import advance, answer
from karty.compiled.twentyone.vector import layout
from karty.core.cards import SUITS
from karty.core.streams import DEALING
from karty.twentyone.planning.hands import BUST, EMPTY
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules

_STAND, _TAKE, _NO_ACTION = range(3)
_SUIT_COUNT = len(SUITS)


class TwentyOneTables:
    """`TwentyOneTables` holds `count` compiled rounds between the same players.

    The players for which the kernel has no `DecisionMethod` are the outside players.
    """

    def __init__(self, rules: Rules, players: Sequence[Player], count: int) -> None:
        """Set up `count` tables for these players, with no round dealt yet."""
        self.asked, self.seats = np.full(count, NOBODY), np.zeros(count, np.int64)
        self.results = empty_rows(count, len(players))
        kernel, batches = TwentyOneKernel(rules, players), -(-count // ROUNDS)
        self._plan = kernel.plan
        self._rounds = kernel.setup.base, np.zeros(batches, BATCH), np.zeros(batches, PROGRESS)
        self._order = np.zeros(len(players), np.uint8)

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        """Start these rounds at these tables, and play each until an outside player must decide.

        If `shuffled` is true, each round's players are seated in a random order.
        """
        _deal(*self._rounds, self.results, self._order, tables, np.uint64(seed), games, shuffled)
        self.act(tables, np.full(len(tables), _NO_ACTION))

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take one action at each table, and play on until an outside player must decide."""
        _act(*self._rounds, self._plan, self.results, self.asked, self.seats, tables, actions)

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        """Return new arrays of these seats' observations and action masks."""
        rows = np.zeros((len(tables), layout.FULL_WIDTH), np.int8)
        _observe(*self._rounds, tables, seats, rows)
        if not is_full:
            one_hot = np.eye(len(self._order), dtype=np.int8)[seats]
            rows = np.hstack([rows[:, : layout.SEAT], one_hot])
        is_asked = (self.asked[tables] != NOBODY).astype(np.int8)
        return {"observation": rows, "action_mask": np.stack([is_asked, is_asked], axis=1)}


@entry_point
def _deal(
    setups: Array,
    batches: Array,
    progresses: Array,
    results: Array,
    order: Array,
    chosen: Array,
    seed: Key,
    games: Array,
    shuffled: bool,
) -> None:
    """Seat the players and shuffle the deck at each `chosen` table, for the rounds in `games`.

    If `shuffled` is true, each round's players are seated in a random order.
    """
    setup = setups[0]
    for place in range(len(chosen)):
        number = chosen[place]
        batch, progress = batches[number // ROUNDS], progresses[number // ROUNDS]
        lane = number % ROUNDS
        batch.keys[lane] = key = game_key(seed, games[place])
        batch.dealt[lane] = batch.best[lane] = batch.leaders[lane] = batch.stands[lane] = 0
        progress.seat[lane], progress.hand[lane] = 0, EMPTY
        seat_players(order, setup.seats, key, shuffled)
        for seat in range(setup.seats):
            batch.order[seat, lane] = order[seat]
            write_player(results[number], 0, order[seat], seat, 0, 0)
        _shuffle(setup, batch, progress.codes[lane], lane)


@inner
def _shuffle(setup: Record, batch: Record, codes: Array, lane: int) -> None:
    """Shuffle one lane's whole deck, and write its cards' codes to `codes`.

    The kernel's lazy shuffle cannot be used, because it advances all the lanes together.
    """
    for place in range(CARDS):
        codes[place] = place
    state = derive(batch.keys[lane], DEALING)
    for place in range(CARDS):
        state = advanced(state)
        other = place + scaled(state, CARDS - place)
        codes[place], codes[other] = codes[other], codes[place]
        batch.deck[place, lane] = setup.deck[codes[place]]
    batch.settled = CARDS


@entry_point
def _act(
    setups: Array,
    batches: Array,
    progresses: Array,
    plan: Record,
    results: Array,
    asked: Array,
    seats: Array,
    chosen: Array,
    actions: Array,
) -> None:
    """Take an action at each `chosen` table, and play on until a question or the round's end.

    Then write who must decide to `asked` and `seats`, or write the round's result to `results`.
    """
    setup = setups[0]
    for place in range(len(chosen)):
        number = chosen[place]
        batch, progress = batches[number // ROUNDS], progresses[number // ROUNDS]
        lane = number % ROUNDS
        if actions[place] != _NO_ACTION:
            answer(setup, batch, progress, lane, actions[place] == _TAKE)
        if advance(setup, plan, batch, progress, lane):
            seats[number] = seat = progress.seat[lane]
            asked[number] = batch.order[seat, lane]
        else:
            asked[number] = NOBODY
            write_result(results[number], 0, batch, setup.seats, lane)


@entry_point
def _observe(
    setups: Array, batches: Array, progresses: Array, chosen: Array, seats: Array, rows: Array
) -> None:
    """Write to `rows` the full observation of the given seat at each `chosen` table."""
    for place in range(len(chosen)):
        batch, lane = chosen[place] // ROUNDS, chosen[place] % ROUNDS
        _write_row(rows[place], setups[0], batches[batch], progresses[batch], lane, seats[place])


@inner
def _write_row(
    row: Array, setup: Record, batch: Record, progress: Record, lane: int, seat: int
) -> None:
    """Write the seat's full observation of this lane's round into `row`, which must be zeros."""
    first = progress.starts[lane, seat]
    if progress.seat[lane] == seat:
        total, end = setup.totals[progress.hand[lane]], batch.dealt[lane]
    else:
        total, end = batch.totals[seat, lane], progress.starts[lane, seat + 1]
    for place in range(0 if setup.open_cards else first, end):
        part = layout.SEEN if place < first else layout.HAND
        row[part + progress.codes[lane, place] // _SUIT_COUNT] += 1
    best = leaders = 0
    for earlier in range(seat if setup.open_cards else 0):
        shown = batch.totals[earlier, lane]
        if shown != BUST and shown >= best:
            best, leaders = shown, leaders + 1 if shown == best else 1
    row[layout.TOTAL + total] = row[layout.BEST + best] = 1
    row[layout.SEAT], row[layout.LATER_SEATS] = seat, setup.seats - 1 - seat
    row[layout.LEADERS] = leaders
