"""Whole runs of games on the kernel."""

from collections.abc import Sequence

import numpy as np

from karty.core.kernel.batch import KernelBatch
from karty.core.kernel.jit import Array, Record, entry_point, inlined
from karty.core.kernel.streams import Key, derive, game_key, seat_players
from karty.core.streams import DEALING, FIRST_SEAT
from karty.core.tally import Tally
from karty.makao.kernel import flow, heuristic, random
from karty.makao.kernel.compile_rules import compile_rules
from karty.makao.kernel.layout import GAME, MOST_SEATS, OVER
from karty.makao.rules import Rules

_RUN = np.dtype(
    [
        ("turns", np.int64),
        ("decisions", np.int64),
        ("seated", np.int64, (MOST_SEATS, MOST_SEATS)),
        ("wins", np.int64, (MOST_SEATS, MOST_SEATS)),
        ("places", np.int64, MOST_SEATS),
        ("order", np.int64, MOST_SEATS),
    ],
    align=True,
)


class MakaoKernel:
    def __init__(self, rules: Rules, skilled: Sequence[bool]) -> None:
        """`skilled` says for each player whether it is `heuristic`, or else `random`."""
        self._players = len(skilled)
        self._rules = compile_rules(rules, self._players)
        self._skilled = sum(is_skilled << player for player, is_skilled in enumerate(skilled))

    def play(self, batch: KernelBatch) -> Tally:
        seed, games, shuffled = batch.seed, batch.games, batch.shuffled
        runs, players = np.zeros(1, _RUN), self._players
        _play_games(
            np.zeros(1, GAME),
            self._rules,
            runs,
            self._skilled,
            np.uint64(seed),
            games.start,
            games.start + len(games),
            shuffled,
        )
        run, tally = runs[0], Tally.empty(players)
        tally.games, tally.turns = len(games), int(run["turns"])
        tally.decisions = int(run["decisions"])
        tally.seated = run["seated"][:players, :players].tolist()
        tally.wins = run["wins"][:players, :players].tolist()
        tally.places = run["places"][:players].tolist()
        return tally


@entry_point
def _play_games(
    games: Array,
    rule_books: Array,
    runs: Array,
    skilled: int,
    seed: Key,
    first: int,
    stop: int,
    shuffled: bool,
) -> None:
    game, rules, run = games[0], rule_books[0], runs[0]
    for number in range(first, stop):
        key = game_key(seed, number)
        seat_players(run.order, rules.seats, key, shuffled)
        skilled_seats = 0
        for seat in range(rules.seats):
            game.rngs[seat] = derive(key, FIRST_SEAT + seat)
            skilled_seats |= (skilled >> run.order[seat] & 1) << seat
        game.dealing = derive(key, DEALING)
        flow.deal(game, rules)
        while game.phase != OVER:
            is_skilled = skilled_seats >> game.seat & 1
            action = heuristic.choose(game, rules) if is_skilled else random.choose(game, rules)
            flow.apply(game, rules, action)
        _count(game, rules, run)


@inlined
def _count(game: Record, rules: Record, run: Record) -> None:
    run.turns += game.turns
    run.decisions += game.decisions
    winner = flow.winner(game, rules)
    for seat in range(rules.seats):
        player = run.order[seat]
        run.seated[player, seat] += 1
        run.wins[player, seat] += seat == winner
        if rules.play_on:
            run.places[player] += flow.place_of(game, rules, seat)
