"""This module presents the charts of when each seat takes a card, as text, data and a plot."""

from collections.abc import Mapping
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING

from karty.lab.plots import figure_saved_as
from karty.text.plain import one_line
from karty.twentyone import Player, Rules
from karty.twentyone.solver.chart import Chart, charts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEGEND = """\
Columns: own total. Rows: best total so far; none if no earlier seat shows one.
T: takes a card.  .: stands.  A number: the percentage of cases in which it
takes a card, where that depends on the exact cards held or on a coin toss."""
_STAND_COLOUR, _TAKE_COLOUR = "#f1efe9", "#2f6db5"
_MOST_PANELS_PER_ROW = 3


class ChartReport:
    """A `ChartReport` shows when each player takes a card, by own total and best total so far."""

    def __init__(self, game: str, rules: Rules, players: Mapping[str, Player]) -> None:
        """Work out when each player takes a card. `players` are by name, in seat order."""
        self._title = f"{game.title()}: when to take a card"
        self._charts = dict(zip(players, charts(rules, list(players.values())), strict=True))

    def json_players(self) -> list[dict[str, object]]:
        """Return each player's name, seat and chart cells, for the JSON output."""
        return [
            {"name": name, "seat": seat, "chart": _cells(chart)}
            for seat, (name, chart) in enumerate(self._charts.items())
        ]

    def csv_rows(self) -> list[dict[str, object]]:
        """Return one CSV row for each cell of each player's chart."""
        return [
            {"name": name, "seat": seat, **cell}
            for seat, (name, chart) in enumerate(self._charts.items())
            for cell in _cells(chart)
        ]

    def text(self) -> str:
        """Return the title, each player's chart as a grid of text, and the legend."""
        grids = [
            f"{heading}\n{_grid_text(chart)}"
            for heading, chart in self._charts_by_heading().items()
        ]
        return "\n\n".join([self._title, *grids, _LEGEND])

    def plot(self, path: Path) -> None:
        """Draw every seat's chart in one picture, and save it to `path`.

        Charts with a single row go above the others, where they leave no gap.
        """
        strips = {
            head: chart for head, chart in self._charts_by_heading().items() if len(chart) == 1
        }
        grids = {head: chart for head, chart in self._charts_by_heading().items() if len(chart) > 1}
        across = min(len(grids) or 1, _MOST_PANELS_PER_ROW)
        lines = [
            list(panels.items())[start : start + across]
            for panels in (strips, grids)
            for start in range(0, len(panels), across)
        ]
        rows = [len(line[0][1]) for line in lines]
        height = 0.8 + sum(0.9 + 0.23 * count for count in rows)
        with figure_saved_as(path, 6.4 * across, height) as figure:
            layout = figure.add_gridspec(len(lines), across, height_ratios=rows)
            for down, line in enumerate(lines):
                for place, (heading, chart) in enumerate(line):
                    _draw(figure.add_subplot(layout[down, place]), heading, chart)
            figure.suptitle(self._title)
            figure.supxlabel(
                "Blue: takes a card. A number: the % of cases in which it does.", fontsize="medium"
            )

    def _charts_by_heading(self) -> dict[str, Chart]:
        """Return the charts, each under a heading such as "Seat 0: optimal"."""
        return {
            f"Seat {seat}: {one_line(name)}": chart
            for seat, (name, chart) in enumerate(self._charts.items())
        }


def _cells(chart: Chart) -> list[dict[str, object]]:
    """Flatten a chart into one dictionary for each cell: its two totals and its chance to take."""
    return [
        {"best": best, "total": total, "takes": chance}
        for best, row in chart.items()
        for total, chance in row.items()
    ]


def _grid_text(chart: Chart) -> str:
    """Return a chart as text, with a column for each own total and a row for each best total."""
    totals = list(chart[None])
    lines = [["", *map(str, totals)]]
    for best, row in chart.items():
        lines.append([_row_name(best), *[_cell_text(row.get(total)) for total in totals]])
    return "\n".join(
        name.rjust(4) + " |" + "".join(cell.rjust(3) for cell in cells) for name, *cells in lines
    )


def _draw(axes: "Axes", heading: str, chart: Chart) -> None:
    """Draw one chart on `axes` as a heat map, with a percentage in each cell that is uncertain."""
    from matplotlib.colors import LinearSegmentedColormap

    totals = list(chart[None])
    chances = [[row.get(total, nan) for total in totals] for row in chart.values()]
    colours = LinearSegmentedColormap.from_list("takes", [_STAND_COLOUR, _TAKE_COLOUR])
    axes.pcolormesh(chances, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for down, row in enumerate(chances):
        for place, chance in enumerate(row):
            if 0 < chance < 1:
                ink = "white" if chance > 0.6 else "black"
                middle = place + 0.5, down + 0.5
                axes.text(*middle, _cell_text(chance), color=ink, size=7, ha="center", va="center")
    axes.set_xticks([place + 0.5 for place in range(len(totals))], list(map(str, totals)))
    axes.set_yticks([down + 0.5 for down in range(len(chart))], list(map(_row_name, chart)))
    axes.set(title=heading, xlabel="Own total", ylim=(len(chart), 0))
    axes.set(ylabel="Best total so far" if len(chart) > 1 else "")
    axes.tick_params(length=0, labelsize=8)
    axes.spines[:].set_visible(False)


def _row_name(best: int | None) -> str:
    """Return the label of a chart's row: the best total so far, or "none" if none is visible."""
    return "none" if best is None else str(best)


def _cell_text(chance: float | None) -> str:
    """Return a cell's text: "T" for always taking a card, "." for never, or else a percentage.

    The text is empty if the chart has no such cell, for which `chance` is None.
    """
    if chance is None:
        return ""
    if 0 < chance < 1:
        return str(min(max(round(100 * chance), 1), 99))
    return "T" if chance else "."
