"""This module presents the result of tuning as data, in words and as a plot."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from karty.core.files import PathLike
from karty.lab.compare.result import points_text
from karty.lab.display import Block, Code, Displayed, paragraph
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.plots import BLUE, figure_saved_as
from karty.lab.statistics import paired_interval, wilson_interval
from karty.lab.text_table import TextTable
from karty.lab.tune.search_space import Span, Values
from karty.text.plain import one_line

_PLOTS_IN_A_ROW = 3


class Trial(NamedTuple):
    """A `Trial` holds one candidate's parameter values and its win rate during the search."""

    generation: int
    values: Values
    rate: float


class RateInterval(NamedTuple):
    """A `RateInterval` is a rate, or a difference of rates, with its 95% confidence interval."""

    rate: float
    low: float
    high: float


class HoldoutTest(NamedTuple):
    """A `HoldoutTest` compares the starting and the best values on deals unseen by the search.

    Its fields count the deals won with neither set of values, with only one, and with both.
    """

    neither: int
    only_start: int
    only_best: int
    both: int

    @property
    def deals(self) -> int:
        """Return the number of deals in the test. Both sets of values played each of them."""
        return sum(self)

    @property
    def best(self) -> RateInterval:
        """Return the win rate of the best values."""
        return self._rate(self.only_best + self.both)

    @property
    def start(self) -> RateInterval:
        """Return the win rate of the starting values."""
        return self._rate(self.only_start + self.both)

    @property
    def gain(self) -> RateInterval:
        """Return the win rate of the best values minus that of the starting values."""
        interval = paired_interval(self.only_best, self.only_start, self.deals)
        return RateInterval((self.only_best - self.only_start) / self.deals, *interval)

    def _rate(self, wins: int) -> RateInterval:
        """Return `wins` as a share of the test's deals, with its 95% Wilson interval."""
        return RateInterval(wins / self.deals, *wilson_interval(wins, self.deals))


@dataclass(frozen=True, repr=False)
class Tuned(Displayed):
    """`Tuned` is the result of `tune`: the best values found, and how they did on fresh deals."""

    setup: ExperimentSetup
    spans: dict[str, Span]
    best: Values
    player: str
    """The PLAYER argument that names the strategy with the `best` values."""
    start: Values
    test: HoldoutTest
    trials: list[Trial]
    games: int
    engine: str
    seconds: float

    @property
    def rate(self) -> float:
        """Return the win rate of the `best` values, on deals that the search never saw."""
        return self.test.best.rate

    @property
    def low(self) -> float:
        """Return the lower bound of the 95% confidence interval of `rate`."""
        return self.test.best.low

    @property
    def high(self) -> float:
        """Return the upper bound of the 95% confidence interval of `rate`."""
        return self.test.best.high

    @property
    def verdict(self) -> str:
        """Return how the `best` values compare with the start: `better`, `worse` or `chance`."""
        gain = self.test.gain
        return "better" if gain.low > 0 else "worse" if gain.high < 0 else "chance"

    def as_dict(self) -> dict[str, Any]:
        """Return the best and the starting values, their rates and the verdict as data for JSON."""
        return self.setup.as_dict() | {
            "best": self.best,
            "player": self.player,
            **self.test.best._asdict(),
            "start": {"values": self.start, **self.test.start._asdict()},
            "gain": self.test.gain._asdict(),
            "verdict": self.verdict,
            "games": self.games,
            "fresh_deals": self.test.deals,
            "engine": self.engine,
            "seconds": self.seconds,
        }

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return two CSV rows: the starting and the best values, each with its win rate."""
        return [
            {"values": which, **rate._asdict(), "games": self.test.deals, "seed": self.setup.seed}
            | {f"parameter_{name}": value for name, value in values.items()}
            for which, values, rate in self._start_and_best()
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

    def _start_and_best(self) -> list[tuple[str, Values, RateInterval]]:
        """Return a label, the values and the holdout win rate, for the start and for the best."""
        return [("start", self.start, self.test.start), ("best", self.best, self.test.best)]

    def _report(self) -> list[Block]:
        """Return the report's blocks: the values, their rates, a verdict and the tuned player."""
        values = [
            [name, str(span), str(self.start[name]), str(self.best[name])]
            for name, span in self.spans.items()
        ]
        rates = [
            [which.title(), f"{rate:.2%}", f"{low:.2%} to {high:.2%}"]
            for which, _, (rate, low, high) in self._start_and_best()
        ]
        return [
            self.setup.heading(self.games, self.seconds),
            TextTable(["Parameter", "Range", "Start", "Best"], values),
            TextTable([f"On {self.test.deals:,} fresh deals", "Rate", "95% interval"], rates),
            paragraph(self._verdict_text()),
            Code(one_line(self.player)),
        ]

    def _verdict_text(self) -> str:
        """Return the report's conclusion, which introduces the tuned PLAYER argument."""
        gain = points_text(*self.test.gain, sign="+")
        if self.best == self.start:
            return "The search found nothing better than the starting values:"
        if not (self.test.only_best or self.test.only_start):
            return "Both won the very same deals. Does the strategy use these parameters?"
        if self.verdict == "better":
            return f"The gain is real: {gain}. Play these values as:"
        if self.verdict == "worse":
            return f"Keep the starting values. Those that the search found did worse, by {gain}:"
        return (
            f"The gain may be only chance: {gain}. "
            "More games (-n) may find better values than these:"
        )
