"""`Tables` on the Python engine, for opponents and custom cards that the kernel cannot hold."""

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
from karty.core.match import Agent, Match
from karty.core.options import HouseRules
from karty.core.referee import Referee, start_game, strategy_error
from karty.core.streams import GameStreams
from karty.env.observing import Observer

Rival = tuple[str, Agent]
"""A name, and the agent that plays under it at one table."""


class PythonTables:
    def __init__(
        self,
        game: GameDefinition,
        rules: HouseRules,
        players: Sequence[PlayerSpec | None],
        count: int,
    ) -> None:
        self.asked, self.seats = np.full(count, NOBODY), np.zeros(count, np.int64)
        self.results = empty_rows(count, len(players))
        self._game, self._rules, self._size = game, rules, len(players)
        self._observers = Observer(game, "basic"), Observer(game, "full")
        specs = {player: spec for player, spec in enumerate(players) if spec is not None}
        self._seeds_random = any(spec.may_use_random for spec in specs.values())
        with self._borrowing_random():
            self._seed_random("loading")
            self._rivals = [
                {player: _rival(game, spec) for player, spec in specs.items()} for _ in range(count)
            ]
        self._referees: dict[int, _RivalsReferee] = {}

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        with self._borrowing_random():
            for table, number in zip(tables.tolist(), games.tolist(), strict=True):
                streams = GameStreams(seed, number)
                order = streams.seating(self._size) if shuffled else list(range(self._size))
                self.results[table, SEATS] = np.argsort(order)
                match = self._game.start(self._rules, self._size, streams.dealing())
                self._seed_random(f"{seed} {number}")
                self._referees[table] = _RivalsReferee(match, order, self._rivals[table], streams)
                self._play_on(table)

    def act(self, tables: Numbers, actions: Numbers) -> None:
        encoding = self._observers[0].encoding
        with self._borrowing_random():
            for table, action in zip(tables.tolist(), actions.tolist(), strict=True):
                match, streams = self._referees[table].match, self._referees[table].streams
                encoding.take(match, encoding.actions[action])
                self._seed_random(f"{streams.seed} {streams.number} {len(match.log)}")
                self._play_on(table)

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        seen = [
            self._observers[is_full].observe(self._referees[table].match.view(seat))
            for table, seat in zip(tables.tolist(), seats.tolist(), strict=True)
        ]
        return {name: np.stack([each[name] for each in seen]) for name in seen[0]}

    def _play_on(self, table: int) -> None:
        referee = self._referees[table]
        outcome, match, result = referee.play(), referee.match, self.results[table]
        if not match.is_over:
            self.asked[table], self.seats[table] = referee.order[match.seat], match.seat
            return
        self.asked[table] = NOBODY
        result[:3] = outcome.turns, outcome.decisions, outcome.at_limit
        result[SCORES] = np.take(outcome.scores, result[SEATS])
        result[PLACES] = np.take(outcome.places, result[SEATS])

    def _seed_random(self, moment: str) -> None:
        """Tables take turns with the `random` module, so each seeds it whenever it goes on."""
        if self._seeds_random:
            random.seed(moment)

    @contextmanager
    def _borrowing_random(self) -> Iterator[None]:
        callers_state = random.getstate()
        try:
            yield
        finally:
            random.setstate(callers_state)


class _RivalsReferee(Referee):
    """Plays one game's rivals, and stops whenever an outside player is on turn."""

    def __init__(
        self, match: Match, order: Sequence[int], rivals: Mapping[int, Rival], streams: GameStreams
    ) -> None:
        super().__init__(match)
        self.order, self.streams = order, streams
        self._seated = {order.index(player): rival for player, rival in rivals.items()}
        self._rngs = {seat: streams.seat(seat) for seat in self._seated}
        for name, agent in rivals.values():
            start_game([agent], [name], streams)

    def is_finished(self) -> bool:
        return self.match.is_over or self.match.seat not in self._seated

    def move(self, seat: int) -> None:
        _, agent = self._seated[seat]
        self.match.apply_move(agent.decide(self.match.view(seat, self._rngs[seat])))

    def on_fault(self, seat: int, fault: BaseException) -> None:
        (name, agent), view = self._seated[seat], self.match.view(seat)
        hook = agent.hook(view)
        raise strategy_error(name, agent.strategy, fault, hook, self.streams, view) from fault


def _rival(game: GameDefinition, spec: PlayerSpec) -> Rival:
    """A strategy may remember its game, so no two tables share one."""
    strategy = spec.make(game)
    if isinstance(spec, GivenPlayer) and strategy is spec.strategy:
        try:
            strategy = deepcopy(strategy)
        except TypeError as error:
            raise InputError(
                f"Each table needs its own {spec.name}, which cannot be copied ({error}). "
                "Give its class instead."
            ) from error
    return spec.name, game.agent(strategy)
