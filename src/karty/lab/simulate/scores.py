"""This module computes the figures of a simulation: wins, rates and confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from karty.core.tally import Tally
from karty.lab.simulate.lineup import Lineup
from karty.lab.simulate.sweep import Sweep
from karty.lab.statistics import wilson_interval

PAIRED_GAMES = 250_000
"""The number of games at the start of a range's runs whose wins are kept for a paired test."""


@dataclass(frozen=True)
class PlayerScore:
    """A `PlayerScore` holds a player's wins or points, and their rate with its 95% interval."""

    name: str
    wins: int
    rate: float
    low: float
    high: float
    mean_place: float | None
    """The player's mean finishing place, or None if the game is not played for places."""
    by_seat: list[float | None]
    """The player's rate in each seat, or None for a seat in which it never sat."""


class Scores:
    """`Scores` declares the figures that every simulation's result has.

    A simulation plays either one table, or a table for each value of a parameter or rule.
    """

    lineup: Lineup
    games: int
    decisions: int
    at_limit: int
    """The number of games that the limit of turns ended."""
    seconds: float
    players: list[PlayerScore]

    @property
    def seed(self) -> int:
        """Return the seed from which the simulation's games were dealt."""
        return self.lineup.seed

    @property
    def engine(self) -> str:
        """Return the name of the engine that finished the run: "compiled" or "python"."""
        return "compiled" if self.lineup.compiled else "python"


class TableScores(Scores):
    """`TableScores` computes the figures of one table of players from its tally."""

    def __init__(self, lineup: Lineup, tally: Tally, seconds: float) -> None:
        """Compute each player's score from the tally of games that took `seconds` to play."""
        self.lineup, self.tally, self.seconds = lineup, tally, seconds
        self.games, self.decisions, self.at_limit = tally.games, tally.decisions, tally.at_limit
        self.players = [self._standing(player) for player in range(len(lineup.players))]

    @property
    def seat_rates(self) -> list[float]:
        """Return the win rate of each seat, whoever sat in it."""
        return [sum(wins) / max(self.games, 1) for wins in zip(*self.tally.wins, strict=True)]

    def _standing(self, player: int) -> PlayerScore:
        """Compute the score of the player with this index in the lineup."""
        lineup, tally, games = self.lineup, self.tally, max(self.games, 1)
        wins = sum(tally.wins[player])
        seats = zip(tally.wins[player], tally.seated[player], strict=True)
        return PlayerScore(
            lineup.players[player].name,
            wins,
            wins / games,
            *wilson_interval(wins, self.games),
            tally.places[player] / games if lineup.game.ranks_players(lineup.rules) else None,
            [won / played if played else None for won, played in seats],
        )


class RangeScores(Scores):
    """`RangeScores` combines the figures of one run for each value of a parameter or rule.

    Its `players` hold one score from each run, which stands for that run's value.
    """

    def __init__(self, runs: Sequence[TableScores], sweep: Sweep, early_wins: list[int]) -> None:
        """Combine the runs. `early_wins` has a bit mask of each run's wins in its first games."""
        self.runs: Sequence[TableScores] = list(runs)
        self.sweep, self.ranged, self._early_wins = sweep, sweep.player, early_wins
        self.values = list(sweep.values[: len(runs)])
        self.lineup, self.games = runs[0].lineup, runs[0].games
        self.decisions = sum(run.decisions for run in runs)
        self.at_limit = sum(run.at_limit for run in runs)
        self.seconds = sum(run.seconds for run in runs)
        self.players = [run.players[sweep.player] for run in runs]
        if sweep.is_rule:
            self.players = [
                replace(player, name=f"{sweep.name}={value}")
                for player, value in zip(self.players, self.values, strict=True)
            ]

    @property
    def engine(self) -> str:
        """Return the name of the engine that played the last games: "compiled" or "python"."""
        return self.runs[-1].engine

    def discordant_wins(self, first: int, second: int) -> tuple[float, float]:
        """Return how many deals were won only in the `first` run, and only in the `second`.

        If the runs are equally long and exceed `PAIRED_GAMES`, the two counts are estimates.
        """
        games = self.runs[first].games, self.runs[second].games
        known = min(*games, PAIRED_GAMES)
        one, other = (self._early_wins[run] % (1 << known) for run in (first, second))
        if games[0] != games[1] or known == games[0]:
            return (one & ~other).bit_count(), (other & ~one).bit_count()
        # The lead is known exactly, and the first games estimate how often the two runs differ.
        lead = self.players[first].wins - self.players[second].wins
        apart = max(abs(lead), ((one ^ other).bit_count() + 1) * games[0] / known)
        return (apart + lead) / 2, (apart - lead) / 2
