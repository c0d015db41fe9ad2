"""What a simulation found, as data, as a table and as a plot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from html import escape
from typing import Any

from karty.core.files import PathLike
from karty.core.tally import Tally
from karty.core.version import VERSION
from karty.lab.simulation.report import Block, range_report, table_report
from karty.lab.simulation.scores import RangeScores, Scores, TableScores
from karty.lab.text_table import TextTable


class Result(Scores, ABC):
    """Shows as a table in a terminal and in a notebook."""

    def as_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "version": VERSION,
            "game": self.lineup.game.name,
            "rules": self.lineup.rules.as_dict(),
            "seed": self.seed,
            "seating": "shuffled" if self.lineup.shuffled else "fixed",
            "games": self.games,
            "engine": self.engine,
            "decisions": self.decisions,
            "seconds": self.seconds,
            "players": [asdict(player) for player in self.players],
        }

    @abstractmethod
    def plot(self, path: PathLike) -> None:
        """Draw the rates with their intervals, as PNG or SVG."""

    @abstractmethod
    def _report(self) -> list[Block]: ...

    def __repr__(self) -> str:
        return "\n\n".join(
            block.text() if isinstance(block, TextTable) else block for block in self._report()
        )

    def _repr_html_(self) -> str:
        return "".join(
            block.html() if isinstance(block, TextTable) else f"<p>{escape(block)}</p>"
            for block in self._report()
        )


class TableResult(TableScores, Result):
    """Of one table of players."""

    def with_batch(self, tally: Tally, seconds: float) -> "TableResult":
        return TableResult(self.lineup, self.tally + tally, seconds)

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {"turns": self.tally.turns, "by_seat": self.seat_rates}

    def plot(self, path: PathLike) -> None:
        from karty.lab.simulation.plots import plot_table

        plot_table(self, path)

    def _report(self) -> list[Block]:
        return table_report(self)


class RangeResult(RangeScores, Result):
    """Of one table for each value of a range."""

    runs: Sequence[TableResult]

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {"runs": [run.as_dict() for run in self.runs]}

    def plot(self, path: PathLike) -> None:
        from karty.lab.simulation.plots import plot_range

        plot_range(self, path)

    def _report(self) -> list[Block]:
        return range_report(self)
