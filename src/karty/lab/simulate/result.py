"""This module presents the result of a simulation as data, as a table and as a plot."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from karty.core.files import PathLike
from karty.core.version import VERSION
from karty.lab.display import Block, Displayed
from karty.lab.simulate.report import range_report, table_report
from karty.lab.simulate.scores import RangeScores, Scores, TableScores


class SimulationResult(Scores, Displayed):
    """A `SimulationResult` is what `simulate` returns. It prints as a table, also in a notebook."""

    rows: Any = None
    """A NumPy array with named columns and a row for each game, if `rows=True` was passed."""

    def as_dict(self) -> dict[str, Any]:
        """Return the run's settings, its totals and each player's score as data for JSON."""
        return {
            "version": VERSION,
            "game": self.lineup.game.name,
            "rules": self.lineup.rules.as_dict(),
            "seed": self.seed,
            "seating": "shuffled" if self.lineup.shuffled else "fixed",
            "games": self.games,
            "engine": self.engine,
            "decisions": self.decisions,
            "at_limit": self.at_limit,
            "seconds": self.seconds,
            "players": [asdict(player) for player in self.players],
        }


class TableResult(TableScores, SimulationResult):
    """A `TableResult` is the result of simulating one table of players."""

    def as_dict(self) -> dict[str, Any]:
        """Return the result as data for JSON, with the total turns and each seat's win rate."""
        return super().as_dict() | {"turns": self.tally.turns, "by_seat": self.seat_rates}

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return a CSV row for each player, with its wins, its rate and the rate's interval."""
        return [
            {name: value for name, value in asdict(player).items() if name != "by_seat"}
            | {"games": self.games, "seed": self.seed, "engine": self.engine}
            for player in self.players
        ]

    def plot(self, path: PathLike) -> None:
        """Save a bar chart of each player's win rate, with its 95% confidence interval."""
        from karty.lab.simulate.plots import plot_table

        plot_table(self, path)

    def _report(self) -> list[Block]:
        """Return the blocks of the printed report on each player's wins at this table."""
        return table_report(self)


class RangeResult(RangeScores, SimulationResult):
    """A `RangeResult` is the result of one simulation for each value of a parameter or rule."""

    runs: Sequence[TableResult]

    def as_dict(self) -> dict[str, Any]:
        """Return the result as data for JSON, with the values tried and each one's own result."""
        return super().as_dict() | {
            "range": {"name": self.sweep.name, "values": self.values},
            "runs": [run.as_dict() for run in self.runs],
        }

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return a CSV row for each value tried or, if a rule varies, each value and player."""
        if not self.sweep.is_rule:
            return [run.csv_rows()[self.sweep.player] for run in self.runs]
        return [
            row | {self.sweep.name: value}
            for run, value in zip(self.runs, self.values, strict=True)
            for row in run.csv_rows()
        ]

    def plot(self, path: PathLike) -> None:
        """Save a plot of each player's win rate against the parameter or rule that varies."""
        from karty.lab.simulate.plots import plot_range

        plot_range(self, path)

    def _report(self) -> list[Block]:
        """Return the blocks of the printed report, which compares the values that were tried."""
        return range_report(self)
