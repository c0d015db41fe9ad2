"""What a simulation found, as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.core.tally import Tally
from karty.lab.simulation.lineup import Lineup
from karty.lab.statistics import wilson_interval


@dataclass(frozen=True)
class Standing:
    """One player's wins, or points; `low` and `high` bound the `rate` at 95%."""

    name: str
    wins: int
    rate: float
    low: float
    high: float
    mean_place: float | None
    """Only where games are played for places."""
    by_seat: list[float | None]
    """The rate in each seat; None where the player never sat."""


class Scores:
    """What one table and a range of tables both have."""

    lineup: Lineup
    games: int
    decisions: int
    seconds: float
    players: list[Standing]

    @property
    def seed(self) -> int:
        return self.lineup.seed

    @property
    def engine(self) -> str:
        return "compiled" if self.lineup.compiled else "python"


class TableScores(Scores):
    """Of one table of players."""

    def __init__(self, lineup: Lineup, tally: Tally, seconds: float) -> None:
        self.lineup, self.tally, self.seconds = lineup, tally, seconds
        self.games, self.decisions = tally.games, tally.decisions
        self.players = [self._standing(player) for player in range(len(lineup.players))]

    @property
    def seat_rates(self) -> list[float]:
        """How often each seat won, whoever sat in it."""
        return [sum(wins) / max(self.games, 1) for wins in zip(*self.tally.wins, strict=True)]

    def _standing(self, player: int) -> Standing:
        lineup, tally, games = self.lineup, self.tally, max(self.games, 1)
        wins = sum(tally.wins[player])
        seats = zip(tally.wins[player], tally.seated[player], strict=True)
        return Standing(
            lineup.players[player].name,
            wins,
            wins / games,
            *wilson_interval(wins, self.games),
            tally.places[player] / games if lineup.game.ranks_players(lineup.rules) else None,
            [won / played if played else None for won, played in seats],
        )


class RangeScores(Scores):
    """Of one table for each value of a range. Its `players` are the values, one from each run."""

    def __init__(self, runs: Sequence[TableScores], ranged: int) -> None:
        self.runs: Sequence[TableScores] = list(runs)
        self.ranged = ranged
        self.lineup, self.games = runs[0].lineup, runs[0].games
        self.decisions = sum(run.decisions for run in runs)
        self.seconds = sum(run.seconds for run in runs)
        self.players = [run.players[ranged] for run in runs]
