"""Every pair of players meets here on the same deals, from both sides of the table."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from karty.bots.ranges import player_range
from karty.bots.specs import with_distinct_names
from karty.core.errors import InputError, whole_number
from karty.core.options import HouseRules
from karty.core.referee import listed_players
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.panel import PanelRun, Scores
from karty.lab.rank.result import Ranking
from karty.lab.rank.round_robin import RoundRobin
from karty.lab.simulate.engines import EngineChoice
from karty.lab.workers.running import Progress, Workers, run_here

_MOST_PLAYERS = 32
_MOST_GAMES = 10**12
"""The most games for each pair. More could overflow the sums of a `RoundRobin`."""


def rank(
    game: str,
    players: Iterable[object],
    games: int = 10_000,
    seed: int | None = None,
    *,
    table_size: int = 2,
    rules: HouseRules | Mapping[str, object] | None = None,
    jobs: int | None = None,
    engine: str = "auto",
) -> Ranking:
    """Play `games` games between each pair of players, and rate the players on the Elo scale.

    At a larger table the two players of a pair take alternate seats. Players and `rules` are as for
    `simulate`, and a range such as "limit:12..20" enters one player for each value.
    """
    setup = ExperimentSetup.read(game, rules, seed, None)
    return run_here(lambda: RankingRun(setup, players, games, table_size, engine), jobs)


class RankingRun:
    """A `RankingRun` checks the arguments of `rank`, and plays the round robin."""

    def __init__(
        self,
        setup: ExperimentSetup,
        players: Iterable[object],
        games: int,
        table_size: int,
        engine: str,
    ) -> None:
        """Check the arguments of `rank`, and load two mirrored tables for each pair of players."""
        given: list[object] = []
        for player in listed_players(players):
            given += found.texts() if (found := player_range(player)) else [player]
        if not 2 <= len(given) <= _MOST_PLAYERS:
            raise InputError(f"A ranking takes 2 to {_MOST_PLAYERS} players, not {len(given)}.")
        games = whole_number("The number of games for each pair", games, 1, _MOST_GAMES)
        self._seats = whole_number("The table size", table_size, 2, setup.game.seats[-1])
        self._setup, self._deals = setup, range((games + 1) // 2)
        self._players = specs = with_distinct_names(map(setup.player, given))
        self._results = RoundRobin(len(specs))
        lineups = [
            setup.lineup([specs[sides[seat % 2]] for seat in range(self._seats)], shuffled=False)
            for pair in self._results.pairs
            for sides in (pair, pair[::-1])
        ]
        self._engine, self._tables = EngineChoice(engine), len(lineups)
        self._panel = PanelRun(lineups, self._engine)
        self._seconds = 0.0

    @property
    def has_result(self) -> bool:
        """Return whether at least one deal has been played by every pair."""
        return self._results.deals > 0

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Play each deal at all the tables, so that every pair has always played as many games."""
        for scores in self._panel.scores(workers, self._deals, self._games_left):
            self._results.add(_results_by_pair(scores))
            self._seconds = workers.seconds
            if progress:
                progress(self._results.deals * self._tables, len(self._deals) * self._tables)

    def result(self) -> Ranking:
        """Return the ranking on the deals played so far."""
        names = [player.name for player in self._players]
        engine = self._engine.name
        return Ranking(self._setup, names, self._results, self._seats, engine, self._seconds)

    def _games_left(self) -> int:
        """Return the number of games that are still to be played, at all the tables."""
        return (len(self._deals) - self._results.deals) * self._tables


def _results_by_pair(scores: Scores) -> NDArray[np.int64]:
    """Return the results that `RoundRobin.add` takes, from the scores of the mirrored tables.

    The player whose seats have more points wins a game. Equal points, or none, are a tie.
    """
    even_seats_lead = scores[..., ::2].sum(axis=2) - scores[..., 1::2].sum(axis=2)
    # A pair's first player has the even seats at its first table, and the odd ones at its second.
    results: NDArray[np.int64] = np.sign(even_seats_lead).reshape(len(scores), -1, 2) * [1, -1]
    return results
