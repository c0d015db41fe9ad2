"""A test that may be looked at as often as one likes, and is still wrong at most 1 time in 20.

To rule out a mean m, imagine betting a share of one's money, deal after deal, that the result will
be above m. If m is the true mean the bets are fair, and by Ville's inequality the money ever
grows 40-fold with a chance of at most 1 in 40. The means that are ruled out neither from below nor
from above are a 95% interval at every moment at once: a confidence sequence.
"""

from enum import StrEnum
from math import ceil, log, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

_GROWTH = 40
_BOLDEST_STAKE = 0.8
_FINEST_MARGIN = 0.001
_FIRST_LOOK = 200
"""In deals. A verdict before that would come with an interval too wide to be of use."""
_LOOKS_APART = 1.05
_GRIDS, _GRID_SIZE = 4, 32


class Verdict(StrEnum):
    FIRST = "first"
    SECOND = "second"
    EQUAL = "equal"
    UNDECIDED = "undecided"


class SequentialTest:
    """Of deals whose results are whole numbers from `-scale` to `scale`, in units of 1/`scale`."""

    def __init__(self, scale: int, margin: float) -> None:
        self._scale, self._margin = scale, margin
        self._results = np.arange(-scale, scale + 1) / scale
        self._counts = np.zeros(len(self._results), np.int64)
        # The best stake is about the size of the true difference, so the money is split among
        # gamblers whose stakes halve down to the margin.
        gamblers = 1 + max(0, ceil(log2(_BOLDEST_STAKE / max(margin, _FINEST_MARGIN))))
        self._stakes = _BOLDEST_STAKE / 2.0 ** np.arange(gamblers)
        self._next_look = _FIRST_LOOK
        self.deals = 0
        self.looks: list[tuple[int, float, float, float]] = []
        """The deals, the mean and its interval, at each look so far."""
        self.is_decided = False

    def add(self, results: NDArray[np.int64]) -> int:
        """Take results until one brings a verdict, and return how many were taken.

        It looks after fixed numbers of deals, so the verdict does not depend on the batches.
        """
        taken = 0
        while taken < len(results) and not self.is_decided:
            part = results[taken : taken + self._next_look - self.deals]
            self._counts += np.bincount(part + self._scale, minlength=len(self._counts))
            taken, self.deals = taken + len(part), self.deals + len(part)
            if self.deals == self._next_look:
                self._next_look = ceil(self.deals * _LOOKS_APART)
                self.looks.append((self.deals, self.mean, *self.interval()))
                self.is_decided = self._verdict(*self.looks[-1][2:]) is not Verdict.UNDECIDED
        return taken

    @property
    def mean(self) -> float:
        return float(self._counts @ self._results) / max(self.deals, 1)

    @property
    def verdict(self) -> Verdict:
        return self._verdict(*self.interval())

    @property
    def has_differed(self) -> bool:
        """Whether any deal's result was other than 0."""
        return bool(self._counts[self._scale] < self.deals)

    def interval(self) -> tuple[float, float]:
        return self._lowest_mean(self._counts), -self._lowest_mean(self._counts[::-1])

    def deals_needed(self) -> float:
        """A rough forecast, for a progress bar."""
        if not self.looks:
            return _FIRST_LOOK
        deals, mean, low, high = self.looks[-1]
        room = max(abs(mean), self._margin - abs(mean), _FINEST_MARGIN)
        return max(self._next_look, deals * ((high - low) / 2 / room) ** 2)

    def _verdict(self, low: float, high: float) -> Verdict:
        if low > 0:
            return Verdict.FIRST
        if high < 0:
            return Verdict.SECOND
        return Verdict.EQUAL if -self._margin < low and high < self._margin else Verdict.UNDECIDED

    def _lowest_mean(self, counts: NDArray[np.int64]) -> float:
        """The highest mean that is ruled out from below, found on ever finer grids."""
        low, step = -1.0, 2.0
        for _ in range(_GRIDS):
            step /= _GRID_SIZE
            means = low + step * np.arange(1, _GRID_SIZE)
            low += step * int((self._log_money(means, counts) >= log(_GROWTH)).sum())
        return low

    def _log_money(self, means: NDArray[np.floating], counts: NDArray[np.int64]) -> Any:
        """What betting against each of these means has made of 1. It falls as the mean grows."""
        # A stake is lost whole on the worst result, and just paid back on one equal to the mean.
        returns = (self._results - means[:, None]) / (1 + means[:, None])
        by_gambler = np.log1p(np.multiply.outer(self._stakes, returns)) @ counts
        return np.logaddexp.reduce(by_gambler) - log(len(self._stakes))
