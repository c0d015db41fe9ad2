"""This module runs an environment's games on the Python engine.

It is used when the kernel cannot play an opponent or a custom card.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy

import numpy as np

from karty.bots.specs import GivenPlayer, PlayerSpec
from karty.catalogue.definition import GameDefinition
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.result_rows import PLACES, SCORES, SEATS, empty_rows
from karty.core.errors import InputError
from karty.core.match import Agent, Match, SeatView
from karty.core.options import HouseRules
from karty.core.referee import Referee, start_game, strategy_error
from karty.core.streams import GameStreams
from karty.env.observing import Observer

NamedAgent = tuple[str, Agent]
"""An opponent's name, and the agent that plays for that opponent at one table."""


class PythonTables:
    """`PythonTables` implements `Tables`, many games played side by side, on the Python engine.

    None in `players` stands for an outside player: the learner or a policy, whose actions the
    caller passes to `act`.
    """

    def __init__(
        self,
        game: GameDefinition,
        rules: HouseRules,
        players: Sequence[PlayerSpec | None],
        count: int,
    ) -> None:
        """Set up `count` tables, each with its own instances of the opponents in `players`.

        None in `players` stands for a player whose actions the caller passes to `act`.
        """
        self.asked, self.seats = np.full(count, NOBODY), np.zeros(count, np.int64)
        self.results = empty_rows(count, len(players))
        self._game, self._rules, self._seat_count = game, rules, len(players)
        self._observers = Observer(game, "basic"), Observer(game, "full")
        specs = {player: spec for player, spec in enumerate(players) if spec is not None}
        self._uses_random = any(spec.may_use_random for spec in specs.values())
        with self._preserving_random_state():
            self._seed_random("loading")
            self._opponents = [
                {player: _make_opponent(game, spec) for player, spec in specs.items()}
                for _ in range(count)
            ]
        self._referees: dict[int, _OpponentsReferee] = {}

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        """Start the games with these numbers, and play each until an outside player must act.

        With `shuffled`, each game's seating is drawn from its seed and number. Otherwise the
        players sit in the order in which they were given.
        """
        with self._preserving_random_state():
            for table, number in zip(tables.tolist(), games.tolist(), strict=True):
                streams = GameStreams(seed, number)
                order = (
                    streams.seating(self._seat_count) if shuffled else list(range(self._seat_count))
                )
                match = self._game.start(self._rules, self._seat_count, streams.dealing())
                self._start(table, match, order, streams)

    def resume(
        self, tables: Numbers, seed: int, games: Numbers, match: Match, order: Sequence[int]
    ) -> None:
        """Start these games from a copy of `match`, with player `order[seat]` in each seat."""
        with self._preserving_random_state():
            for table, number in zip(tables.tolist(), games.tolist(), strict=True):
                self._start(table, match.resumed(), order, GameStreams(seed, number))

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take an outside player's action at each of these tables, and then play the opponents."""
        encoding = self._observers[0].encoding
        with self._preserving_random_state():
            for table, action in zip(tables.tolist(), actions.tolist(), strict=True):
                match, streams = self._referees[table].match, self._referees[table].streams
                encoding.take(match, encoding.actions[action])
                self._seed_random(f"{streams.seed} {streams.number} {len(match.log)}")
                self._play_opponents(table)

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        """Return a batch of observations: an array row for the given seat at each of `tables`."""
        seen = [
            self._observers[is_full].observe(self._referees[table].match.view(seat))
            for table, seat in zip(tables.tolist(), seats.tolist(), strict=True)
        ]
        return {name: np.stack([each[name] for each in seen]) for name in seen[0]}

    def view(self, table: int) -> SeatView:
        """Return the view of the seat on turn at this table."""
        match = self._referees[table].match
        return match.view(match.seat)

    def _start(self, table: int, match: Match, order: Sequence[int], streams: GameStreams) -> None:
        """Seat the players of this table in `match`, and play until an outside player must act."""
        self.results[table, SEATS] = np.argsort(order)
        self._seed_random(f"{streams.seed} {streams.number}")
        self._referees[table] = _OpponentsReferee(match, order, self._opponents[table], streams)
        self._play_opponents(table)

    def _play_opponents(self, table: int) -> None:
        """Play a table's opponents, then store who must act next or, at the end, the result."""
        referee = self._referees[table]
        outcome, match, result = referee.play(), referee.match, self.results[table]
        if not match.is_over:
            self.asked[table], self.seats[table] = referee.order[match.seat], match.seat
            return
        self.asked[table] = NOBODY
        result[:3] = outcome.turns, outcome.decisions, outcome.at_limit
        result[SCORES] = np.take(outcome.scores, result[SEATS])
        result[PLACES] = np.take(outcome.places, result[SEATS])

    def _seed_random(self, seed: str) -> None:
        """Seed Python's `random` module, if any opponent may use it.

        All the tables share that module, so each one seeds it whenever its game continues.
        """
        if self._uses_random:
            random.seed(seed)

    @contextmanager
    def _preserving_random_state(self) -> Iterator[None]:
        """Restore the state of Python's `random` module when the block ends."""
        callers_state = self._uses_random and random.getstate()
        try:
            yield
        finally:
            if callers_state:
                random.setstate(callers_state)


class _OpponentsReferee(Referee):
    """An `_OpponentsReferee` plays one game's opponents until an outside player is on turn."""

    def __init__(
        self,
        match: Match,
        order: Sequence[int],
        opponents: Mapping[int, NamedAgent],
        streams: GameStreams,
    ) -> None:
        """Seat the opponents in `match`, and tell each of them that a game begins.

        `order` gives the player's number for each seat, and `opponents` is keyed by those numbers.
        `streams` holds the game's random streams.
        """
        super().__init__(match)
        self.order, self.streams = order, streams
        self._seated = {order.index(player): opponent for player, opponent in opponents.items()}
        self._rngs = {seat: streams.seat(seat) for seat in self._seated}
        for name, agent in opponents.values():
            start_game([agent], [name], streams)

    def is_finished(self) -> bool:
        """Return whether the game is over, or it is the turn of the learner or a policy."""
        return self.match.is_over or self.match.seat not in self._seated

    def move(self, seat: int) -> None:
        """Ask the opponent in this seat for its move, and make it."""
        _, agent = self._seated[seat]
        self.match.apply_move(agent.decide(self.match.view(seat, self._rngs[seat])))

    def on_fault(self, seat: int, fault: BaseException) -> None:
        """Raise a `StrategyError` that names the opponent, the game and the position."""
        (name, agent), view = self._seated[seat], self.match.view(seat)
        hook = agent.hook(view)
        raise strategy_error(name, agent.strategy, fault, hook, self.streams, view) from fault


def _make_opponent(game: GameDefinition, spec: PlayerSpec) -> NamedAgent:
    """Return an opponent's name and a new agent with its own instance of the strategy.

    A strategy may remember things about its game, so no two tables can share one.
    """
    strategy = spec.make(game)
    if isinstance(spec, GivenPlayer) and strategy is spec.strategy:
        try:
            strategy = deepcopy(strategy)
        except TypeError as error:
            raise InputError(
                f"Each environment needs its own {spec.name}, but it cannot be copied ({error}). "
                "Pass the strategy's class instead of an instance."
            ) from error
    return spec.name, game.agent(strategy)
