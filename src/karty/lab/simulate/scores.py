"""What a simulation found, as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from karty.core.tally import Tally
from karty.lab.simulate.lineup import Lineup
from karty.lab.simulate.sweep import Sweep
from karty.lab.statistics import wilson_interval

PAIRED_GAMES = 250_000
"""For so many games of a range, it is remembered which value won which."""


@dataclass(frozen=True)
class PlayerScore:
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
    at_limit: int
    """The games that the limit of turns ended."""
    seconds: float
    players: list[PlayerScore]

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
        self.games, self.decisions, self.at_limit = tally.games, tally.decisions, tally.at_limit
        self.players = [self._standing(player) for player in range(len(lineup.players))]

    @property
    def seat_rates(self) -> list[float]:
        """How often each seat won, whoever sat in it."""
        return [sum(wins) / max(self.games, 1) for wins in zip(*self.tally.wins, strict=True)]

    def _standing(self, player: int) -> PlayerScore:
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
    """Of one table for each value of a range. Its `players` are the values, one from each run."""

    def __init__(self, runs: Sequence[TableScores], sweep: Sweep, early_wins: list[int]) -> None:
        """`early_wins` has, for each run, a bit for each of its first games that was won."""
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

    def sole_wins(self, first: int, second: int) -> tuple[float, float]:
        """For two of the runs, how many deals were won in that run and not in the other."""
        games = self.runs[first].games, self.runs[second].games
        known = min(*games, PAIRED_GAMES)
        one, other = (self._early_wins[run] % (1 << known) for run in (first, second))
        if games[0] != games[1] or known == games[0]:
            return (one & ~other).bit_count(), (other & ~one).bit_count()
        # The lead is known exactly, and the first games tell how often the two runs part ways.
        lead = self.players[first].wins - self.players[second].wins
        apart = max(abs(lead), ((one ^ other).bit_count() + 1) * games[0] / known)
        return (apart + lead) / 2, (apart - lead) / 2
