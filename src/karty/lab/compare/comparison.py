"""Two players are compared here on the same deals, from every seat, until there is a verdict."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from karty.bots.specs import PlayerSpec, with_distinct_names
from karty.core.errors import InputError, quoted, whole_number
from karty.core.options import HouseRules
from karty.core.streams import MAX_GAME_NUMBER
from karty.lab.compare.result import Comparison
from karty.lab.compare.sequential import SequentialTest
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.panel import PanelRun, Scores
from karty.lab.simulate.engines import EngineChoice
from karty.lab.workers.running import Progress, Workers, run_here


def compare(
    game: str,
    first: object,
    second: object,
    games: int = 1_000_000,
    seed: int | None = None,
    *,
    against: object = None,
    margin: float = 1.0,
    rules: HouseRules | Mapping[str, object] | None = None,
    jobs: int | None = None,
    engine: str = "auto",
) -> Comparison:
    """Play until one player is clearly better, or the two are within `margin` percentage points.

    At most `games` games are played. The two meet each other, or each meets the rival or the list
    of rivals `against`. Players and `rules` are as for `simulate`.
    """
    setup = ExperimentSetup.read(game, rules, seed, against)
    return run_here(lambda: ComparisonRun(setup, first, second, games, margin, engine), jobs)


class ComparisonRun:
    """A `ComparisonRun` checks the arguments of `compare`, and feeds deals to a sequential test."""

    def __init__(
        self,
        setup: ExperimentSetup,
        first: object,
        second: object,
        most: int,
        margin: float,
        engine: str,
    ) -> None:
        """Check the arguments of `compare`, and load a table for each seating of the players.

        `most` is the most games to play. `margin` is the difference, in percentage points, within
        which the two players count as equal.
        """
        if isinstance(margin, bool) or not isinstance(margin, int | float) or not 0 <= margin < 100:
            raise InputError(f"The margin is in points, from 0 to below 100, not {quoted(margin)}.")
        self._setup, self._margin = setup, margin / 100
        self._players = one, other = with_distinct_names(map(setup.player, (first, second)))
        if setup.rivals:
            tables = _rotations([one, *setup.rivals]) + _rotations([other, *setup.rivals])
        else:
            tables = _rotations([one, other])
        self._tables, self._seats = len(tables), len(tables[0])
        most = whole_number("The number of games", most, self._tables, MAX_GAME_NUMBER)
        self._deals = range(most // self._tables)
        lineups = [setup.lineup(table, shuffled=False) for table in tables]
        self._engine = EngineChoice(engine)
        self._panel = PanelRun(lineups, self._engine)
        self._test = SequentialTest(self._seats, self._margin)
        self._wins = np.zeros(2, np.int64)
        self._seconds = 0.0

    @property
    def has_result(self) -> bool:
        """Return whether at least one deal has been played at every table."""
        return self._test.deals > 0

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Play deals until the test reaches a verdict, or the limit of games is reached."""
        test = self._test
        for scores in self._panel.scores(workers, self._deals, self._games_left):
            wins = self._wins_by_deal(scores)
            taken = test.add(wins[0] - wins[1])
            self._wins += wins[:, :taken].sum(axis=1)
            self._seconds = workers.seconds
            if test.is_decided:
                return
            if progress:
                played = test.deals * self._tables
                progress(played, played + self._games_left())

    def result(self) -> Comparison:
        """Return the comparison of the players on the deals played so far."""
        test, (low, high) = self._test, self._test.interval()
        rates = (self._wins / (test.deals * self._seats)).tolist()
        return Comparison(
            self._setup,
            names=(self._players[0].name, self._players[1].name),
            rates=(rates[0], rates[1]),
            games=test.deals * self._tables,
            deals=test.deals,
            difference=test.mean,
            low=low,
            high=high,
            verdict=test.verdict,
            margin=self._margin,
            have_differed=test.has_differed,
            looks=[*test.looks, (test.deals, test.mean, low, high)],
            engine=self._engine.name,
            seconds=self._seconds,
        )

    def _games_left(self) -> int:
        """Forecast how many more games a verdict needs, at all the tables."""
        needed = min(len(self._deals), int(self._test.deals_needed()))
        return (needed - self._test.deals) * self._tables

    def _wins_by_deal(self, scores: Scores) -> NDArray[np.int64]:
        """Count the seats from which each player won each deal, indexed by player and deal."""
        seats = np.arange(self._seats)
        first = scores[:, seats, seats]
        if self._setup.rivals:
            second = scores[:, self._seats + seats, seats]
        else:
            second = scores[:, seats, 1 - seats]
        return np.stack([first, second]).sum(axis=2, dtype=np.int64)  # type: ignore[no-any-return]


def _rotations(players: Sequence[PlayerSpec]) -> list[list[PlayerSpec]]:
    """Return every rotation of the players. In rotation k, the first player holds seat k."""
    return [[*players[-seat:], *players[:-seat]] for seat in range(len(players))]
