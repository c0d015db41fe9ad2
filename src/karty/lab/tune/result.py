"""This module presents the result of tuning, with its test on fresh deals."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from karty.core.advice import option
from karty.lab.compare.result import points_text
from karty.lab.display import Block, paragraph
from karty.lab.statistics import paired_interval, wilson_interval
from karty.lab.text_table import TextTable
from karty.lab.tune.found import FoundValues
from karty.lab.tune.search_space import Values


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
class Tuned(FoundValues):
    """`Tuned` is the result of `tune`: the best values found, and how they did on fresh deals."""

    test: HoldoutTest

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
        return super().as_dict() | {
            **self.test.best._asdict(),
            "start": {"values": self.start, **self.test.start._asdict()},
            "gain": self.test.gain._asdict(),
            "verdict": self.verdict,
            "fresh_deals": self.test.deals,
        }

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return two CSV rows: the starting and the best values, each with its win rate."""
        return [
            {"values": which, **rate._asdict(), "games": self.test.deals, "seed": self.setup.seed}
            | {f"parameter_{name}": value for name, value in values.items()}
            for which, values, rate in self._start_and_best()
        ]

    def _start_and_best(self) -> list[tuple[str, Values, RateInterval]]:
        """Return a label, the values and the holdout win rate, for the start and for the best."""
        return [("start", self.start, self.test.start), ("best", self.best, self.test.best)]

    def _assessment(self) -> list[Block]:
        """Return the blocks that give both rates on the fresh deals, and the verdict."""
        rates = [
            [which.title(), f"{rate:.2%}", f"{low:.2%} to {high:.2%}"]
            for which, _, (rate, low, high) in self._start_and_best()
        ]
        return [
            TextTable([f"On {self.test.deals:,} fresh deals", "Rate", "95% interval"], rates),
            paragraph(self._verdict_text()),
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
            f"More games ({option('-n')}) may find better values than these:"
        )
