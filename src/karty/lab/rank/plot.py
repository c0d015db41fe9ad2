"""This module plots a ranking: the ratings, and beside them the score of each pair."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import PercentFormatter

from karty.core.files import PathLike
from karty.lab.plots import BLUE, figure_saved_as

_CELL_INCHES = 0.45
_LETTER_INCHES = 0.09
_DARK_FROM = 0.6
"""The share of the colour scale, from its middle, beyond which a cell needs white digits."""


def plot_ranking(
    path: PathLike,
    title: str,
    ratings: Sequence[tuple[str, float, float]],
    rates: Sequence[Sequence[float | None]],
) -> None:
    """Save the plot. `ratings` holds each name, rating and upper bound, in the order of `rates`."""
    names, elo, highs = zip(*ratings, strict=True)
    rows, scores = range(len(names)), np.array(rates, float)
    side = max(2.0, _CELL_INCHES * len(names))
    labels = _LETTER_INCHES * max(map(len, names))
    with figure_saved_as(path, 5 + labels + side, 1.3 + side) as figure:
        left, right = figure.subplots(1, 2, sharey=True, width_ratios=[3.5, side])
        left.errorbar(elo, rows, xerr=np.subtract(highs, elo), fmt="o", color=BLUE, capsize=4)
        left.set_yticks(rows, [f"{row + 1}. {name}" for row, name in enumerate(names)])
        left.set(xlabel="Elo rating, with its 95% interval")
        left.locator_params("x", nbins=6)
        left.grid(alpha=0.3)
        left.spines[["top", "right"]].set_visible(False)
        reach = max(0.05, float(np.nanmax(scores)) - 0.5)
        cells = right.imshow(scores, "RdBu", aspect="auto", vmin=0.5 - reach, vmax=0.5 + reach)
        for row, column in np.argwhere(~np.isnan(scores)):
            score = scores[row, column]
            ink = "white" if abs(score - 0.5) > _DARK_FROM * reach else "black"
            right.text(column, row, f"{100 * score:.0f}", ha="center", va="center", color=ink)
        right.set_xticks(rows, [str(row + 1) for row in rows])
        right.set(xlabel="The rival's place")
        figure.colorbar(cells, label="Score against that rival", format=PercentFormatter(1))
        figure.suptitle(title)
