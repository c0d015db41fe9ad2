"""This module presents the exact odds at a table of twenty-one, as text, data and a plot."""

from collections.abc import Mapping
from pathlib import Path

from karty.lab.plots import figure_saved_as
from karty.lab.text_table import TextTable
from karty.twentyone import Player, Rules, solve
from karty.twentyone.rules import TWENTY_ONE


class OddsReport:
    """An `OddsReport` shows each seat's exact chance of a point, and of each final total."""

    def __init__(self, game: str, rules: Rules, players: Mapping[str, Player]) -> None:
        """Work out each player's exact odds in one round. `players` are by name, in seat order."""
        self._title = f"{game.title()}: exact chances in one round"
        self._odds = dict(zip(players, solve(rules, list(players.values())), strict=True))

    def json_players(self) -> list[dict[str, object]]:
        """Return each player's name, seat and odds, for the JSON output."""
        return [
            {"name": name, "seat": seat, **odds._asdict()}
            for seat, (name, odds) in enumerate(self._odds.items())
        ]

    def csv_rows(self) -> list[dict[str, object]]:
        """Return one CSV row for each player, with a column for each final total."""
        return [
            {"name": name, "seat": seat, "rate": odds.rate, "bust": odds.bust}
            | {f"total_{total}": chance for total, chance in enumerate(odds.totals)}
            for seat, (name, odds) in enumerate(self._odds.items())
        ]

    def text(self) -> str:
        """Return the title and two tables: the chances of a point, and of each final total."""
        points = [
            [str(seat), name, f"{odds.rate:.9f}"]
            for seat, (name, odds) in enumerate(self._odds.items())
        ]
        endings = [
            [ending, *[f"{chance:.4%}" if chance else "-" for chance in chances]]
            for ending, chances in self._endings().items()
        ]
        tables = (
            TextTable(["Seat", "Player", "Chance of a point"], points, text_columns=2),
            TextTable(["Ends on", *self._odds], endings),
        )
        return "\n\n".join([self._title, *[table.text() for table in tables]])

    def plot(self, path: Path) -> None:
        """Save a bar chart of each seat's chance of each final total to `path`."""
        from matplotlib.ticker import PercentFormatter

        endings = self._endings()
        width = 0.8 / len(self._odds)
        with figure_saved_as(path, 8, 4.2) as figure:
            axes = figure.subplots()
            bars = [
                axes.bar(
                    [place - 0.4 + (seat + 0.5) * width for place in range(len(endings))],
                    [chances[seat] for chances in endings.values()],
                    width,
                )
                for seat in range(len(self._odds))
            ]
            labels = [
                f"Seat {seat}, {name}: scores {odds.rate:.2%}"
                for seat, (name, odds) in enumerate(self._odds.items())
            ]
            axes.legend(bars, labels, frameon=False)
            axes.set_xticks(range(len(endings)), list(endings))
            axes.set(title=self._title, xlabel="Final total", ylabel="Chance")
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.grid(axis="y", alpha=0.3)
            axes.spines[["top", "right"]].set_visible(False)

    def _endings(self) -> dict[str, list[float]]:
        """Map each final total, and "bust", to the seats' chances of ending the round that way.

        Endings that no seat can reach are left out.
        """
        seats = self._odds.values()
        endings = {
            str(total): [odds.totals[total] for odds in seats] for total in range(TWENTY_ONE + 1)
        }
        endings["bust"] = [odds.bust for odds in seats]
        return {ending: chances for ending, chances in endings.items() if any(chances)}
