"""This module implements `Tables` for twenty-one. Each table is one lane of a `BATCH` record."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inner
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.result_rows import SEATS, empty_rows
from karty.compiled.result_writing import write_player
from karty.compiled.streams import Key, advanced, derive, game_key, scaled, seat_players
from karty.compiled.twentyone.counting import write_result
from karty.compiled.twentyone.kernel import kernel_setup
from karty.compiled.twentyone.layout import BATCH, CARDS, PROGRESS, ROUNDS
from karty.compiled.twentyone.steps import advance, answer
from karty.compiled.twentyone.vector import layout
from karty.core.cards import SUITS
from karty.core.streams import DEALING
from karty.twentyone.cards import full_deck
from karty.twentyone.planning.hands import BUST, EMPTY
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.state import State
from karty.twentyone.view import View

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
        (setup, self._plan), batches = kernel_setup(rules, players), -(-count // ROUNDS)
        self._rounds = setup.base, np.zeros(batches, BATCH), np.zeros(batches, PROGRESS)
        self._rules, self._order = rules, np.zeros(len(players), np.uint8)

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        """Start these rounds at these tables, and play each until an outside player must decide.

        If `shuffled` is true, each round's players are seated in a random order.
        """
        _deal(*self._rounds, self.results, self._order, tables, np.uint64(seed), games, shuffled)
        self.act(tables, np.full(len(tables), _NO_ACTION))

    def resume(
        self, tables: Numbers, seed: int, games: Numbers, match: State, order: Sequence[int]
    ) -> None:
        """Start these rounds from a copy of `match`, with player `order[seat]` in each seat."""
        _deal(*self._rounds, self.results, self._order, tables, np.uint64(seed), games, False)
        hands = match.hands[: match.seat + 1]
        codes = [card.code for cards in (*hands, match.deck) for card in cards]
        position = (np.array(each, np.uint8) for each in (codes, [*map(len, hands)], order))
        _replay(*self._rounds, tables, *position)
        self.results[tables, SEATS] = np.argsort(order)
        self.act(tables, np.full(len(tables), _NO_ACTION))

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take one action at each table, and play on until an outside player must decide."""
        _act(*self._rounds, self._plan, self.results, self.asked, self.seats, tables, actions)

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        """Return new arrays of these seats' observations and action masks."""
        width = layout.FULL_WIDTH if is_full else layout.SEAT + len(self._order)
        rows = np.zeros((len(tables), width), np.int8)
        masks = np.empty((len(tables), _NO_ACTION), np.int8)
        _observe(*self._rounds, tables, seats, is_full, rows, masks)
        return {"observation": rows, "action_mask": masks}

    def view(self, table: int) -> View:
        """Return the view of the seat on turn at this table."""
        batch, progress = (records[table // ROUNDS] for records in self._rounds[1:])
        lane, deck = table % ROUNDS, full_deck(self._rules)
        cards = [deck[code] for code in progress["codes"][lane]]
        bounds = [*progress["starts"][lane][: progress["seat"][lane] + 1], batch["dealt"][lane]]
        hands = [cards[first:end] for first, end in pairwise(bounds)]
        state = State.from_position(hands, rules=self._rules, seats=len(self._order))
        return state.view(state.seat)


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
def _replay(
    setups: Array,
    batches: Array,
    progresses: Array,
    chosen: Array,
    codes: Array,
    sizes: Array,
    order: Array,
) -> None:
    """Stack the deck with `codes` and seat `order`, at each `chosen` table that was just dealt.

    The first seats then take as many cards as `sizes` says, and all but the last of them stand.
    """
    setup = setups[0]
    for number in chosen:
        batch, progress = batches[number // ROUNDS], progresses[number // ROUNDS]
        lane = number % ROUNDS
        for place in range(CARDS):
            progress.codes[lane, place] = codes[place]
            batch.deck[place, lane] = setup.deck[codes[place]]
        for seat in range(setup.seats):
            batch.order[seat, lane] = order[seat]
        for seat in range(len(sizes)):
            for _ in range(sizes[seat]):
                answer(setup, batch, progress, lane, True)
            if seat < len(sizes) - 1:
                answer(setup, batch, progress, lane, False)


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
    setups: Array,
    batches: Array,
    progresses: Array,
    chosen: Array,
    seats: Array,
    is_full: bool,
    rows: Array,
    masks: Array,
) -> None:
    """Write the given seat's observation at each `chosen` table to `rows`, which must be zeros."""
    setup = setups[0]
    for place in range(len(chosen)):
        batch, progress = batches[chosen[place] // ROUNDS], progresses[chosen[place] // ROUNDS]
        row, lane, seat = rows[place], chosen[place] % ROUNDS, seats[place]
        leaders = _write_cards(row, setup, batch, progress, lane, seat)
        if is_full:
            row[layout.SEAT], row[layout.LATER_SEATS] = seat, setup.seats - 1 - seat
            row[layout.LEADERS] = leaders
        else:
            row[layout.SEAT + seat] = 1
        masks[place, _STAND] = masks[place, _TAKE] = progress.seat[lane] == seat


@inner
def _write_cards(
    row: Array, setup: Record, batch: Record, progress: Record, lane: int, seat: int
) -> int:
    """Write into `row` the cards and totals that the seat sees in this lane's round.

    Return the number of earlier seats that show the best total.
    """
    on_turn = progress.seat[lane] + 0  # Adding 0 widens it to `int64`, like `seat`.
    finished = min(seat, on_turn)
    first = progress.starts[lane, finished]
    if seat < on_turn:
        total, end = batch.totals[seat, lane], progress.starts[lane, seat + 1]
    elif seat == on_turn:
        total, end = setup.totals[progress.hand[lane]], batch.dealt[lane]
    else:
        total, end = setup.totals[EMPTY], first
    for place in range(0 if setup.open_cards else first, end):
        part = layout.SEEN if place < first else layout.HAND
        row[part + progress.codes[lane, place] // _SUIT_COUNT] += 1
    best = leaders = 0
    for earlier in range(finished if setup.open_cards else 0):
        shown = batch.totals[earlier, lane]
        if shown != BUST and shown >= best:
            best, leaders = shown, leaders + 1 if shown == best else 1
    row[layout.TOTAL + total] = row[layout.BEST + best] = 1
    return leaders
