"""A learner's games at many tables: who its opponents are, and which game comes next."""

from collections.abc import Iterable

import numpy as np

from karty.bots.specs import PlayerSpec, ProgramPlayer, read_player
from karty.compiled.lockstep.policies import HOOK, ArrayPolicy, PolicyError, ask_policies, policy_of
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.result_rows import AT_LIMIT, SCORES, SEATS
from karty.core.errors import InputError
from karty.core.options import HouseRules
from karty.core.referee import listed_players, strategy_error
from karty.core.streams import GameStreams, seed_or_fresh
from karty.env.observing import Observer
from karty.env.python_tables import PythonTables

_SELF = "self"
_MOST_PROCESSES = 64


class Episodes:
    """Between calls, each table waits for the learner, or its game is over.

    Of n tables, table i plays games i, i + n, i + 2n and so on. The learner is player 0.
    """

    def __init__(
        self,
        observer: Observer,
        rules: HouseRules,
        opponents: Iterable[object],
        count: int,
        shuffled: bool,
    ) -> None:
        game, players = observer.game, [_SELF, *listed_players(opponents)]
        game.check_table(rules, len(players))
        self.size = len(players)
        self.seats = np.zeros(count, np.int64)
        """The seat in which the learner is asked, or was last asked."""
        self.games = np.arange(count) - count
        """The number of each table's game."""
        self._observer, self._shuffled = observer, shuffled
        self._seed = seed_or_fresh(None)
        self._policies: dict[int, ArrayPolicy] = {}
        specs: list[PlayerSpec | None] = [None] * self.size
        strategies: list[object] = [None] * self.size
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
        over: Numbers = self._tables.asked == NOBODY
        return over

    def restart(self, seed: int) -> None:
        """Make the next games the first ones of this seed."""
        self._seed = seed
        self.games = np.arange(len(self.games)) - len(self.games)

    def deal(self, tables: Numbers) -> None:
        """A game that ends before the learner is asked anything is no episode, and is left out."""
        while len(tables):
            self.games[tables] += len(self.games)
            self._tables.deal(tables, self._seed, self.games[tables], self._shuffled)
            self._wait_for_learner()
            tables = tables[self._tables.asked[tables] == NOBODY]

    def act(self, tables: Numbers, actions: Numbers) -> None:
        self._tables.act(tables, actions)
        self._wait_for_learner()

    def observe(self, tables: Numbers) -> Observation:
        return self._tables.observe(tables, self.seats[tables], self._observer.is_full)

    def outcomes(self, ended: Numbers) -> tuple[Numbers, Numbers]:
        """Each table's scores by seat, and whether the limit ended it; zeros unless `ended`."""
        results, count = self._tables.results[ended], len(self.games)
        scores, at_limit = np.zeros((count, self.size), np.float32), np.zeros(count, bool)
        scores[ended[:, None], results[:, SEATS]] = results[:, SCORES]
        at_limit[ended] = results[:, AT_LIMIT]
        return scores, at_limit

    def _wait_for_learner(self) -> None:
        try:
            while ask_policies(self._tables, self._policies):
                pass
        except PolicyError as error:
            fault, function = error.__cause__ or error, self._policies[error.player].function
            streams = GameStreams(self._seed, int(self.games[error.table]))
            name = f"Opponent {error.player}"
            raise strategy_error(name, function, fault, HOOK, streams) from fault
        np.copyto(self.seats, self._tables.seats, where=~self.are_over)
