"""This sequential test may be checked any number of times, and errs at most 1 time in 20.

To reject a mean m, imagine betting a share of one's wealth, deal after deal, that the result will
be above m. If m is the true mean, the bets are fair. By Ville's inequality, the chance that the
wealth ever grows 40-fold is then at most 1 in 40. The means that are rejected neither as too low
nor as too high form a confidence sequence: a 95% interval that holds at all times at once.

A *look* is an interim analysis, at which the test computes the interval and may stop.
"""

from enum import StrEnum
from math import ceil, log, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

_REJECTION_WEALTH = 40
"""The factor by which the wealth must grow to reject a mean: 1 / 2.5%, for each side."""
_LARGEST_STAKE = 0.8
"""The largest share of the wealth that is bet on one deal."""
_SMALLEST_MARGIN = 0.001
_FIRST_LOOK = 200
"""The number of deals before the first look. An earlier interval would be too wide to be of use."""
_LOOK_SPACING = 1.05
"""The factor by which the number of deals grows from one look to the next."""
_GRIDS, _GRID_SIZE = 4, 32


class Verdict(StrEnum):
    """A `Verdict` says which player is better, or that they are equal, or that it is not known."""

    FIRST = "first"
    SECOND = "second"
    EQUAL = "equal"
    UNDECIDED = "undecided"


class SequentialTest:
    """A `SequentialTest` decides whether the deals' mean result is positive, negative or near 0.

    Each result is a whole number from `-scale` to `scale`. It is divided by `scale`, so the mean,
    its interval and the `margin` that counts as near 0 are on a scale from -1 to 1.
    """

    def __init__(self, scale: int, margin: float) -> None:
        """Start a test of results that range from `-scale` to `scale`, with no deals yet.

        The mean counts as near 0 once its whole interval is within `margin` of 0.
        """
        self._scale, self._margin = scale, margin
        self._results = np.arange(-scale, scale + 1) / scale
        self._counts = np.zeros(len(self._results), np.int64)
        # The best stake is about the size of the true difference, so the wealth is split among
        # gamblers whose stakes halve down to the margin.
        gamblers = 1 + max(0, ceil(log2(_LARGEST_STAKE / max(margin, _SMALLEST_MARGIN))))
        self._stakes = _LARGEST_STAKE / 2.0 ** np.arange(gamblers)
        self._next_look = _FIRST_LOOK
        self.deals = 0
        self.looks: list[tuple[int, float, float, float]] = []
        """The number of deals, the mean and its two bounds, at each look so far."""
        self.is_decided = False

    def add(self, results: NDArray[np.int64]) -> int:
        """Add results in order until the test reaches a verdict, and return how many were used.

        The looks come after fixed numbers of deals, so the verdict does not depend on batch sizes.
        """
        taken = 0
        while taken < len(results) and not self.is_decided:
            part = results[taken : taken + self._next_look - self.deals]
            self._counts += np.bincount(part + self._scale, minlength=len(self._counts))
            taken, self.deals = taken + len(part), self.deals + len(part)
            if self.deals == self._next_look:
                self._next_look = ceil(self.deals * _LOOK_SPACING)
                self.looks.append((self.deals, self.mean, *self.interval()))
                self.is_decided = self._verdict(*self.looks[-1][2:]) is not Verdict.UNDECIDED
        return taken

    @property
    def mean(self) -> float:
        """Return the mean result of the deals so far, on a scale from -1 to 1."""
        return float(self._counts @ self._results) / max(self.deals, 1)

    @property
    def verdict(self) -> Verdict:
        """Return the verdict that the deals so far support, which may be "undecided"."""
        return self._verdict(*self.interval())

    @property
    def has_differed(self) -> bool:
        """Return whether any deal had a result other than 0."""
        return bool(self._counts[self._scale] < self.deals)

    def interval(self) -> tuple[float, float]:
        """Return the current bounds of the 95% confidence sequence for the mean."""
        return self._lower_bound(self._counts), -self._lower_bound(self._counts[::-1])

    def deals_needed(self) -> float:
        """Return a rough forecast of the total deals that a verdict needs."""
        if not self.looks:
            return _FIRST_LOOK
        deals, mean, low, high = self.looks[-1]
        room = max(abs(mean), self._margin - abs(mean), _SMALLEST_MARGIN)
        return max(self._next_look, deals * ((high - low) / 2 / room) ** 2)

    def _verdict(self, low: float, high: float) -> Verdict:
        """Return the verdict that follows from this confidence interval and the margin."""
        if low > 0:
            return Verdict.FIRST
        if high < 0:
            return Verdict.SECOND
        return Verdict.EQUAL if -self._margin < low and high < self._margin else Verdict.UNDECIDED

    def _lower_bound(self, counts: NDArray[np.int64]) -> float:
        """Return the highest mean that is rejected as too low, by searching ever finer grids."""
        low, step = -1.0, 2.0
        for _ in range(_GRIDS):
            step /= _GRID_SIZE
            means = low + step * np.arange(1, _GRID_SIZE)
            low += step * int((self._log_wealth(means, counts) >= log(_REJECTION_WEALTH)).sum())
        return low

    def _log_wealth(self, means: NDArray[np.floating], counts: NDArray[np.int64]) -> Any:
        """Return the log of the wealth after betting against each mean, from a wealth of 1.

        The wealth falls as the mean grows.
        """
        # The worst result loses the whole stake, and a result equal to the mean breaks even.
        returns = (self._results - means[:, None]) / (1 + means[:, None])
        by_gambler = np.log1p(np.multiply.outer(self._stakes, returns)) @ counts
        return np.logaddexp.reduce(by_gambler) - log(len(self._stakes))
