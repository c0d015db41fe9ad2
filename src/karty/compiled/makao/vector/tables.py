"""This module implements the `Tables` protocol for Makao, on the compiled engine."""

from collections.abc import Sequence

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inlined, inner
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.makao.game import flow, places
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import NO_ACTION, OVER
from karty.compiled.makao.seats import table
from karty.compiled.makao.seats.seating import seat_strategies
from karty.compiled.makao.vector.positions import fill_game, position_in
from karty.compiled.makao.vector.prefetch import prefetch
from karty.compiled.makao.vector.rows import ROW, basic_rows, write_mask, write_row
from karty.compiled.result_rows import SEATS, empty_rows
from karty.compiled.result_writing import write_player
from karty.compiled.streams import Key, game_key, seat_players
from karty.core.streams import GameStreams
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules

_PREFETCH_DISTANCE = 2
"""How many tables ahead of the one in hand the next is fetched from memory."""


class MakaoTables:
    """`MakaoTables` holds `count` compiled games. A None in `players` is an outside player."""

    def __init__(self, rules: Rules, players: Sequence[Strategy | None], count: int) -> None:
        """Set up `count` tables with no game dealt. A None in `players` is played through `act`."""
        self.asked, self.seats = np.full(count, NOBODY), np.zeros(count, np.int64)
        self.results = empty_rows(count, len(players))
        self._house_rules, self._rules = rules, compile_rules(rules, len(players))
        self._tables = np.zeros(count, table.TABLE)
        self._orders = np.zeros((count, len(players)), np.uint8)
        self._players = np.zeros(len(players), table.SEAT)
        self._players["holder"] = table.OUTSIDE
        self._plug_ins = [
            seat_strategies(self._players[player:], [strategy])
            for player, strategy in enumerate(players)
            if strategy is not None
        ]

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        """Start these games at these tables, and play each until an outside player must decide.

        If `shuffled` is true, each game's players are seated in a random order.
        """
        kept = self._tables, self._rules, self._orders, self.results
        _deal(*kept, self._players, tables, np.uint64(seed), games, shuffled)
        self.act(tables, np.full(len(tables), NO_ACTION))

    def resume(
        self, tables: Numbers, seed: int, games: Numbers, match: State, order: Sequence[int]
    ) -> None:
        """Start these games from a copy of `match`, with player `order[seat]` in each seat."""
        start, seats = np.zeros(1, table.TABLE)[0], range(len(order))
        fill_game(start["game"], match.resumed())
        start["seats"][seats] = self._players[list(order)]
        self._tables[tables], self._orders[tables] = start, order
        self.results[tables, SEATS] = np.argsort(order)
        streams = self._tables["game"]["memories"]["rng"]
        for number, game in zip(tables.tolist(), games.tolist(), strict=True):
            streams[number, seats] = [GameStreams(seed, game).seat(seat).state for seat in seats]
        self.act(tables, np.full(len(tables), NO_ACTION))

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take one legal action at each table, and play on until an outside player must decide."""
        kept = self._tables, self._rules, self._orders, self.results
        _act(*kept, self.asked, self.seats, tables, actions)

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        """Return new arrays of these seats' observations and action masks."""
        rows = np.empty((len(tables), ROW.itemsize), np.int8)
        masks = np.empty((len(tables), NO_ACTION), np.int8)
        _observe(self._tables, self._rules, tables, seats, rows, rows.ravel().view(ROW), masks)
        shown = rows if is_full else basic_rows(rows, len(self._players))
        return {"observation": shown, "action_mask": masks}

    def view(self, table: int) -> View:
        """Return the position of the seat on turn at this table, without the game's history."""
        seen = self._tables[table]["game"]["seen"]
        return position_in(seen, self._house_rules, len(self._players))


@entry_point
def _deal(
    tables: Array,
    rules_array: Array,
    orders: Array,
    results: Array,
    players: Array,
    chosen: Array,
    seed: Key,
    games: Array,
    shuffled: bool,
) -> None:
    """Seat the players and deal a game at each `chosen` table. `games` has the games' numbers.

    If `shuffled` is true, each game's players are seated in a random order.
    """
    rules = rules_array[0]
    for place in range(len(chosen)):
        number, key = chosen[place], game_key(seed, games[place])
        seated, order = tables[number], orders[number]
        seat_players(order, rules.seats, key, shuffled)
        for seat in range(rules.seats):
            seated.seats[seat] = players[order[seat]]
            write_player(results[number], 0, order[seat], seat, 0, 0)
        seated.game.keeps_knowledge = True
        flow.deal(seated.game, rules, key)


@entry_point
def _act(
    tables: Array,
    rules_array: Array,
    orders: Array,
    results: Array,
    asked: Array,
    seats: Array,
    chosen: Array,
    actions: Array,
) -> None:
    """Take an action at each `chosen` table, and play on until a question or the game's end.

    Then write who must decide to `asked` and `seats`, or write the game's result to `results`.
    """
    rules = rules_array[0]
    for place in range(len(chosen)):
        prefetch(tables[chosen[min(place + _PREFETCH_DISTANCE, len(chosen) - 1)]])
        number, action = chosen[place], actions[place]
        seated = tables[number]
        while True:
            stop, action = table.play_until_question(seated, rules, action), NO_ACTION
            if stop != table.PAUSED:
                break
        if stop == table.QUESTION:
            seats[number] = seat = seated.game.seen.seat
            asked[number] = orders[number, seat]
        else:
            asked[number] = NOBODY
            places.write_result(results[number], 0, seated.game, rules, orders[number])


@entry_point
def _observe(
    tables: Array,
    rules_array: Array,
    chosen: Array,
    seats: Array,
    numbers: Array,
    rows: Array,
    masks: Array,
) -> None:
    """Write each `chosen` table's full observation to `rows`, and its action mask to `masks`.

    `numbers` is the same memory as `rows`, seen as plain bytes. Clearing it here, row by row, saves
    a separate pass through it.
    """
    rules = rules_array[0]
    for place in range(len(chosen)):
        prefetch(tables[chosen[min(place + _PREFETCH_DISTANCE, len(chosen) - 1)]].game.seen)
        game = tables[chosen[place]].game
        seen = game.seen
        on_turn, phase = seen.seat, seen.phase
        _look_from(game, seats[place], phase if seats[place] == on_turn else OVER)
        _clear(numbers[place])
        _clear(masks[place])
        write_row(rows[place], seen, rules)
        write_mask(masks[place], seen, rules)
        _look_from(game, on_turn, phase)


@inlined
def _look_from(game: Record, seat: int, phase: int) -> None:
    """Make `game.seen` the observation of this seat. `OVER` is the phase of one not on turn."""
    seen = game.seen
    seen.seat, seen.phase = seat, phase
    seen.hand, seen.doubles, seen.jokers = game.hands[seat], game.doubles[seat], game.jokers[seat]


@inner
def _clear(numbers: Array) -> None:
    """Set every element of the array to 0."""
    for place in range(len(numbers)):
        numbers[place] = 0
