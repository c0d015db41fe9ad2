"""This module runs the games of a vector environment, and plays the opponents in them."""

from collections.abc import Iterable

import numpy as np

from karty.bots.specs import PlayerSpec, ProgramPlayer, read_player
from karty.compiled.lockstep.policies import (
    POLICY_HOOK_NAME,
    ArrayPolicy,
    PolicyError,
    ask_policies,
    policy_of,
)
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.result_rows import AT_LIMIT, SCORES, SEATS
from karty.core.errors import InputError
from karty.core.match import Match
from karty.core.options import HouseRules
from karty.core.referee import listed_players, strategy_error
from karty.core.streams import GameStreams, seed_or_fresh
from karty.env.observing import Observer
from karty.env.python_tables import PythonTables
from karty.env.rendering import describe

_SELF = "self"
_MOST_PROCESSES = 64
"""The most sub-environments allowed if each must start a process for an opponent."""


class Episodes:
    """`Episodes` deals the games of a vector environment, and plays the opponents' moves.

    Each sub-environment is one table, and the learner (the agent being trained) is player 0.
    Between calls, each table is either waiting for the learner's action or has finished its game.

    With n tables, table i plays games i, i + n, i + 2n and so on.
    """

    def __init__(
        self,
        observer: Observer,
        rules: HouseRules,
        opponents: Iterable[object],
        count: int,
        shuffled: bool,
    ) -> None:
        """Set up `count` tables, at each of which the learner plays against `opponents`.

        An opponent is a player, a batched policy, or "self" for a further seat of the learner's.
        With `shuffled`, the seating is drawn anew for each game; otherwise the learner sits first.
        """
        game, players = observer.game, [_SELF, *listed_players(opponents)]
        game.check_table(rules, len(players))
        self.seat_count = len(players)
        self.seats = np.zeros(count, np.int64)
        """The seat for which the learner must act, or last acted, at each table."""
        self.games = np.arange(count) - count
        """The number of each table's game."""
        self._observer, self._shuffled = observer, shuffled
        self._seed = seed_or_fresh(None)
        self._policies: dict[int, ArrayPolicy] = {}
        specs: list[PlayerSpec | None] = [None] * self.seat_count
        strategies: list[object] = [None] * self.seat_count
        for player, given in enumerate(players):
            if isinstance(given, str) and given.strip().lower() == _SELF:
                continue
            if callable(given) and not isinstance(given, type | game.strategy_class):
                policy = ArrayPolicy(given, observer.actions, True, observer.is_full)
                self._policies[player] = policy
                continue
            spec = read_player(game, given)
            if spec.is_interactive:
                raise InputError("A person cannot be an opponent in a learning environment.")
            if isinstance(spec, ProgramPlayer) and count > _MOST_PROCESSES:
                raise InputError(
                    f"Each environment runs its own {spec.name}, "
                    f"so num_envs can be {_MOST_PROCESSES} at most, not {count:,}."
                )
            strategy = spec.make(game)
            if seated_policy := policy_of(strategy):
                self._policies[player] = seated_policy
            else:
                specs[player], strategies[player] = spec, strategy
        compiled = observer.encoding.tables(rules, strategies, count)
        self._tables = compiled or PythonTables(game, rules, specs, count)
        self.engine = "compiled" if compiled else "python"

    @property
    def are_over(self) -> Numbers:
        """Return a boolean array that marks the tables whose game is over."""
        over: Numbers = self._tables.asked == NOBODY
        return over

    def restart(self, seed: int) -> None:
        """Switch to this seed, so that the next deal starts again from its first games."""
        self._seed = seed
        self.games = np.arange(len(self.games)) - len(self.games)

    def deal(self, tables: Numbers) -> None:
        """Start the next game at each of these tables, and play until the learner must act.

        A game that ends before the learner's first action is not an episode, so it is skipped.
        """
        while len(tables):
            self.games[tables] += len(self.games)
            self._tables.deal(tables, self._seed, self.games[tables], self._shuffled)
            self._play_opponent_policies()
            tables = tables[self._tables.asked[tables] == NOBODY]

    def resume(self, tables: Numbers, match: Match) -> None:
        """Start the next game at each of these tables from a position, with the learner on turn.

        The opponents follow the learner round the table, in the order in which they were given.
        """
        order = [(seat - match.seat) % self.seat_count for seat in range(self.seat_count)]
        self.games[tables] += len(self.games)
        self._tables.resume(tables, self._seed, self.games[tables], match, order)
        self._play_opponent_policies()

    def describe(self) -> tuple[str, ...]:
        """Return each table's position as text."""
        return tuple(describe(self._tables, table) for table in range(len(self.games)))

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take the learner's action at each of these tables, and then play the opponents."""
        self._tables.act(tables, actions)
        self._play_opponent_policies()

    def observe(self, tables: Numbers) -> Observation:
        """Return a batch of the learner's observations: an array row for each of these tables."""
        return self._tables.observe(tables, self.seats[tables], self._observer.is_full)

    def outcomes(self, ended: Numbers) -> tuple[Numbers, Numbers]:
        """Return every table's scores by seat, and whether the limit on turns ended its game.

        Only the rows of the tables listed in `ended` are filled in. The others are zeros.
        """
        results, count = self._tables.results[ended], len(self.games)
        scores, at_limit = np.zeros((count, self.seat_count), np.float32), np.zeros(count, bool)
        scores[ended[:, None], results[:, SEATS]] = results[:, SCORES]
        at_limit[ended] = results[:, AT_LIMIT]
        return scores, at_limit

    def _play_opponent_policies(self) -> None:
        """Let the opponents' policies act until each table waits for the learner or has finished.

        A policy that fails raises `StrategyError`.
        """
        try:
            while ask_policies(self._tables, self._policies):
                pass
        except PolicyError as error:
            fault, function = error.__cause__ or error, self._policies[error.player].function
            streams = GameStreams(self._seed, int(self.games[error.table]))
            name = f"Opponent {error.player}"
            raise strategy_error(name, function, fault, POLICY_HOOK_NAME, streams) from fault
        np.copyto(self.seats, self._tables.seats, where=~self.are_over)
