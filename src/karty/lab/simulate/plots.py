"""This module plots the result of a simulation."""

from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator, PercentFormatter

from karty.core.files import PathLike
from karty.lab.plots import BLUE, figure_saved_as
from karty.lab.simulate.report import score_word, title
from karty.lab.simulate.scores import PlayerScore, RangeScores, Scores, TableScores


def plot_table(result: TableScores, path: PathLike) -> None:
    """Save a bar chart of each player's win rate, with its 95% confidence interval."""
    players = result.players
    rows = range(len(players))
    with figure_saved_as(path, 7, 1.4 + 0.4 * len(players)) as figure:
        axes = figure.subplots()
        rates = [player.rate for player in players]
        bars = axes.barh(rows, rates, 0.6, xerr=_error_bars(players), color=BLUE, capsize=4)
        axes.bar_label(bars, [f"{rate:.1%}" for rate in rates], padding=5)
        axes.set_yticks(rows, [player.name for player in players])
        axes.set(title=title(result), xlabel=_rate_label(result))
        axes.set(xlim=(0, 1.15 * max(player.high for player in players)))
        axes.set(ylim=(len(players) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)


def plot_range(result: RangeScores, path: PathLike) -> None:
    """Save a plot of each player's win rate against the value that the range varies."""
    sweep, values = result.sweep, result.values
    varied = result.lineup.players[sweep.player].name.partition(":")[0]
    with figure_saved_as(path, 7, 4.2) as figure:
        axes = figure.subplots()
        for place in range(len(result.lineup.players)):
            line = [run.players[place] for run in result.runs]
            is_ranged = place == sweep.player and not sweep.is_rule
            axes.errorbar(
                values,
                [player.rate for player in line],
                _error_bars(line),
                fmt="o-" if is_ranged else ".--",
                color=BLUE if is_ranged else f"C{1 + place % 9}",
                label=f"{varied}:{sweep.name}" if is_ranged else line[0].name.partition("#")[0],
                capsize=3,
            )
        labelled = dict(zip(*reversed(axes.get_legend_handles_labels()), strict=True))
        axes.legend(labelled.values(), labelled.keys(), frameon=False)
        axes.set(title=title(result), xlabel=sweep.name, ylabel=_rate_label(result))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)


def _rate_label(result: Scores) -> str:
    """Return the label of the axis of rates, such as "Wins per game, with 95% intervals"."""
    return f"{score_word(result)} per {result.lineup.game.unit}, with 95% intervals"


def _error_bars(players: Sequence[PlayerScore]) -> list[list[float]]:
    """Return how far each player's interval reaches below and above its rate, for Matplotlib."""
    return [
        [player.rate - player.low for player in players],
        [player.high - player.rate for player in players],
    ]
