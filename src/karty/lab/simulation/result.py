"""What a simulation found, as numbers, as data and as a table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from typing import Any

from karty.core.files import PathLike
from karty.core.tally import Tally
from karty.core.version import VERSION
from karty.lab.simulation.lineup import Lineup
from karty.lab.simulation.wording import Block, range_report, table_report
from karty.lab.statistics import wilson_interval
from karty.lab.text_table import TextTable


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


class Result(ABC):
    """Shows as a table in a terminal and in a notebook."""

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


class TableResult(Result):
    """Of one table of players."""

    def __init__(self, lineup: Lineup, tally: Tally, seconds: float) -> None:
        self.lineup, self.tally, self.seconds = lineup, tally, seconds
        self.games, self.decisions = tally.games, tally.decisions
        self.players = [self._standing(player) for player in range(len(lineup.players))]

    def with_batch(self, tally: Tally, seconds: float) -> "TableResult":
        return TableResult(self.lineup, self.tally + tally, seconds)

    @property
    def seat_rates(self) -> list[float]:
        """How often each seat won, whoever sat in it."""
        return [sum(wins) / max(self.games, 1) for wins in zip(*self.tally.wins, strict=True)]

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {"turns": self.tally.turns, "by_seat": self.seat_rates}

    def plot(self, path: PathLike) -> None:
        from karty.lab.simulation.pictures import plot_table

        plot_table(self, path)

    def _report(self) -> list[Block]:
        return table_report(self)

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


class RangeResult(Result):
    """Of one table for each value of a range. Its `players` are the values, one from each run."""

    def __init__(self, runs: Sequence[TableResult], ranged: int) -> None:
        self.runs, self.ranged = list(runs), ranged
        self.lineup, self.games = runs[0].lineup, runs[0].games
        self.decisions = sum(run.decisions for run in runs)
        self.seconds = sum(run.seconds for run in runs)
        self.players = [run.players[ranged] for run in runs]

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {"runs": [run.as_dict() for run in self.runs]}

    def plot(self, path: PathLike) -> None:
        from karty.lab.simulation.pictures import plot_range

        plot_range(self, path)

    def _report(self) -> list[Block]:
        return range_report(self)
