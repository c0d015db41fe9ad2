"""This module defines the limits on an entrant, and the description of an entrant's fault."""

from typing import NamedTuple

from karty.core.errors import InputError, whole_number
from karty.core.faults import FaultKind, ReportedError

_MOST_FAULTS = 10_000
_LEAST_MEGABYTES = 64


class Limits(NamedTuple):
    """`Limits` sets how much time, memory and output an entrant may use, and how many faults."""

    move_seconds: float = 1.0
    load_seconds: float = 10.0
    """The time allowed for running the file and making the strategy.

    A strategy that searches is allowed this time again for loading Numba.
    """
    megabytes: int = 512
    printed_bytes: int = 100_000
    """The most bytes that an entrant may print in one move."""
    faults: int = 5
    """The number of faults at which an entrant is disqualified."""

    def check(self) -> None:
        """Raise `InputError` if a limit is out of range."""
        whole_number("The memory limit, in MB,", self.megabytes, _LEAST_MEGABYTES, 2**20)
        whole_number("The number of faults that disqualify", self.faults, 1, _MOST_FAULTS)
        for what, seconds in (("a move", self.move_seconds), ("loading", self.load_seconds)):
            if not 0.001 <= seconds <= 3600:
                raise InputError(
                    f"The time for {what} must be from 0.001 to 3600 seconds, not {seconds:g}."
                )


class Fault(NamedTuple):
    """A `Fault` describes one failure of a strategy, such as a crash or an illegal move."""

    kind: FaultKind
    reason: str
    """A description of what happened, such as 'took more than 1 s over a move'."""
    traceback: str = ""
    output: str = ""
    """The end of what the entrant had printed."""
    position: str = ""
    step: int = 0
    """The number of actions played in the game before the fault."""

    @property
    def cause(self) -> tuple[str, str]:
        """Return the fault's kind and line of code, which are the same for faults from one bug."""
        return self.kind, self.traceback.rpartition('File "')[2].partition("\n")[0]


class FaultError(ReportedError):
    """A `FaultError` carries an entrant's `fault`, after which it is asked no more in that game."""

    def __init__(self, fault: Fault) -> None:
        """Wrap an entrant's fault in an exception, with the same kind and reason."""
        super().__init__(fault.kind, fault.reason)
        self.fault, self.args = fault, (fault,)


def out_of_memory(limits: Limits) -> Fault:
    """Return the fault of an entrant that went over the memory limit."""
    return Fault(FaultKind.MEMORY, f"needed more than {limits.megabytes} MB of memory")


def too_much_output(limits: Limits) -> Fault:
    """Return the fault of an entrant that printed more than the limit allows."""
    return Fault(FaultKind.OUTPUT, f"printed more than {limits.printed_bytes:,} bytes at one go")
