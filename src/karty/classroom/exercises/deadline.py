"""This module limits the time for a whole check, which many slowish calls could drag out."""

from time import perf_counter

from karty.bots.faults import Fault, FaultError, Limits
from karty.core.faults import FaultKind

TOO_SLOW = Fault.of(FaultKind.TIMEOUT, "timeout.check")
_LOADS_IN_A_CHECK = 3


def seconds_for_a_check(limits: Limits) -> float:
    """Return the time that one check may take. Right work needs about a hundredth of it."""
    return _LOADS_IN_A_CHECK * limits.load_seconds


class Deadline:
    """A `Deadline` is the moment by which some cases must have been answered."""

    def __init__(self, seconds: float) -> None:
        """Set a deadline this many seconds from now."""
        self._due = perf_counter() + seconds

    def check(self) -> None:
        """Raise `FaultError` with the fault `TOO_SLOW` if the deadline has passed."""
        if perf_counter() > self._due:
            raise FaultError(TOO_SLOW)
