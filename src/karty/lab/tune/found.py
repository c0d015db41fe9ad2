"""This module presents the values that a search has found, as data, in words and as a plot."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from karty.core.files import PathLike
from karty.lab.display import Block, Code, Displayed, paragraph
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.plots import BLUE, figure_saved_as
from karty.lab.text_table import TextTable
from karty.lab.tune.search_space import Span, Values
from karty.text.plain import one_line

_PLOTS_IN_A_ROW = 3


class Trial(NamedTuple):
    """A `Trial` holds one candidate's parameter values and its win rate during the search."""

    generation: int
    values: Values
    rate: float


@dataclass(frozen=True, repr=False)
class FoundValues(Displayed):
    """`FoundValues` holds the best values of a search, untested. An interrupted `tune` shows it."""

    setup: ExperimentSetup
    spans: dict[str, Span]
    best: Values
    player: str
    """The PLAYER argument that names the strategy with the `best` values."""
    start: Values
    trials: list[Trial]
    generations: int
    """The number of generations in the whole search."""
    games: int
    engine: str
    seconds: float

    def as_dict(self) -> dict[str, Any]:
        """Return the best and the starting values as data for JSON."""
        return self.setup.as_dict() | {
            "best": self.best,
            "player": self.player,
            "start": {"values": self.start},
            "verdict": "untested",
            "games": self.games,
            "engine": self.engine,
            "seconds": self.seconds,
        }

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return two CSV rows: the starting and the best values."""
        return [
            {"values": which, "seed": self.setup.seed}
            | {f"parameter_{name}": value for name, value in values.items()}
            for which, values in (("start", self.start), ("best", self.best))
        ]

    def plot(self, path: PathLike) -> None:
        """Save a plot for each parameter, of each candidate's lead over its generation's mean."""
        by_generation = defaultdict(list)
        for trial in self.trials:
            by_generation[trial.generation].append(trial.rate)
        leads = [100 * (each.rate - fmean(by_generation[each.generation])) for each in self.trials]
        generations = [trial.generation + 1 for trial in self.trials]
        columns = min(len(self.spans), _PLOTS_IN_A_ROW)
        rows = -(-len(self.spans) // columns)
        with figure_saved_as(path, max(7, 3.5 * columns), 1 + 3 * rows) as figure:
            for place, name in enumerate(self.spans, 1):
                axes = figure.add_subplot(rows, columns, place)
                values = [trial.values[name] for trial in self.trials]
                dots = axes.scatter(values, leads, s=14, c=generations, cmap="viridis_r")
                axes.axvline(self.start[name], color="0.4", linestyle="--", label="Start")
                axes.axvline(self.best[name], color=BLUE, label="Best")
                axes.locator_params("x", integer=self.spans[name].is_whole)
                axes.set(xlabel=name)
                axes.spines[["top", "right"]].set_visible(False)
            figure.colorbar(dots, ax=figure.axes, label="Generation")
            figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
            figure.supylabel("Points above its generation's mean", fontsize="medium")
            figure.suptitle(self.setup.title(self.games))

    def _report(self) -> list[Block]:
        """Return the report's blocks: the values, how good they are, and the tuned player."""
        values = [
            [name, str(span), str(self.start[name]), str(self.best[name])]
            for name, span in self.spans.items()
        ]
        return [
            self.setup.heading(self.games, self.seconds),
            TextTable(["Parameter", "Range", "Start", "Best"], values),
            *self._assessment(),
            Code(one_line(self.player)),
        ]

    def _assessment(self) -> list[Block]:
        """Return the blocks that say how far the best values can be trusted."""
        done = len({trial.generation for trial in self.trials})
        return [
            paragraph(
                f"These are the best values after {done} of {self.generations} generations. They "
                "have not been tested on fresh deals, so they may be no better than the start:"
            )
        ]
