"""This module presents the result of a comparison as data, in words and as a plot."""

from dataclasses import dataclass
from typing import Any

from karty.core.advice import option
from karty.core.files import PathLike
from karty.lab.compare.sequential import Verdict
from karty.lab.display import Block, Displayed, paragraph
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.plots import BLUE, figure_saved_as
from karty.lab.text_table import TextTable

_FIELDS = ("games", "deals", "difference", "low", "high", "verdict", "margin", "engine")


@dataclass(frozen=True, repr=False)
class Comparison(Displayed):
    """A `Comparison` is the result of `compare`: two win rates, their difference and a verdict."""

    setup: ExperimentSetup
    names: tuple[str, str]
    rates: tuple[float, float]
    games: int
    deals: int
    difference: float
    """The first player's rate minus the second's. `low` and `high` are its 95% interval."""
    low: float
    high: float
    verdict: Verdict
    margin: float
    have_differed: bool
    """Whether one player did better than the other on any deal."""
    looks: list[tuple[int, float, float, float]]
    """The number of deals, the difference and its two bounds, at each look of the test."""
    engine: str
    seconds: float

    def as_dict(self) -> dict[str, Any]:
        """Return the setup, both win rates, their difference and the verdict as data for JSON."""
        pairs = zip(self.names, self.rates, strict=True)
        players = [{"name": name, "rate": rate} for name, rate in pairs]
        fields = {name: getattr(self, name) for name in (*_FIELDS, "seconds")}
        return self.setup.as_dict() | {"players": players} | fields

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return a single CSV row, with the two names, their difference and the verdict."""
        fields = {name: getattr(self, name) for name in _FIELDS}
        return [
            {"first": self.names[0], "second": self.names[1], **fields, "seed": self.setup.seed}
        ]

    def plot(self, path: PathLike) -> None:
        """Save a plot of the difference and its interval against the number of games played."""
        from matplotlib.ticker import LogLocator

        deals, *lines = zip(*self.looks, strict=True)
        games = [each * self.games // self.deals for each in deals]
        means, lows, highs = ([100 * value for value in line] for line in lines)
        with figure_saved_as(path, 7, 4.2) as figure:
            axes = figure.subplots()
            axes.axhspan(-100 * self.margin, 100 * self.margin, color="0.88", label="The margin")
            axes.axhline(0, color="0.3", linewidth=0.8)
            axes.fill_between(games, lows, highs, color=BLUE, alpha=0.25, label="95% interval")
            axes.plot(games, means, color=BLUE)
            last = [[means[-1] - lows[-1]], [highs[-1] - means[-1]]]
            axes.errorbar(games[-1], means[-1], last, fmt="o", color=BLUE, capsize=4)
            axes.set(title=f"{' less '.join(self.names)}\n{self.setup.title(self.games)}")
            axes.set(xscale="log", xlabel=f"{self.setup.game.unit.title()}s played")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.minorticks_off()
            axes.set(ylabel="Difference in points")
            axes.legend(frameon=False)
            axes.spines[["top", "right"]].set_visible(False)

    def _report(self) -> list[Block]:
        """Return the report's blocks: a heading, a table of the win rates, and the verdict."""
        rows = [[name, f"{rate:.2%}"] for name, rate in zip(self.names, self.rates, strict=True)]
        heading = self.setup.heading(self.games, self.seconds)
        return [heading, TextTable(["Player", "Rate"], rows), paragraph(self._verdict_text())]

    def _verdict_text(self) -> str:
        """Return the verdict in sentences: who is better, that they are equal, or undecided."""
        first, second = self.names
        if self.verdict is Verdict.FIRST:
            return self._lead_text(first, second, self.difference, self.low, self.high)
        if self.verdict is Verdict.SECOND:
            return self._lead_text(second, first, -self.difference, -self.high, -self.low)
        figures = f"the difference is {points_text(self.difference, self.low, self.high, sign='+')}"
        same = "" if self.have_differed else " They did equally well on every deal."
        if self.verdict is Verdict.EQUAL:
            margin = f"{100 * self.margin:g} point{'' if self.margin == 0.01 else 's'}"
            return f"{first} and {second} are within {margin} of each other: {figures}.{same}"
        return (
            f"Undecided between {first} and {second}: {figures}.{same} "
            f"Allow more games with {option('-n')}, or a wider {option('--margin')}."
        )

    def _lead_text(self, better: str, worse: str, lead: float, low: float, high: float) -> str:
        """Return the sentence that says which player is better, and by how much."""
        small = " That is less than the margin." if high < self.margin else ""
        return f"{better} is better than {worse}, by {points_text(lead, low, high)}.{small}"


def points_text(difference: float, low: float, high: float, sign: str = "") -> str:
    """Format a difference of rates, as in "2.10 points (95% interval 0.30 to 3.90)"."""
    middle, start, end = (f"{100 * value:{sign}.2f}" for value in (difference, low, high))
    return f"{middle} points (95% interval {start} to {end})"
