"""This module defines the limits on an entrant, and the description of an entrant's fault."""

from collections.abc import Mapping
from typing import NamedTuple

from karty.core.errors import InputError, whole_number
from karty.core.faults import FaultKind, ReportedError
from karty.core.translatable import Parameter, Translatable, joined
from karty.text.plain import one_line
from karty.text.translation import translatable
from karty.text.words import Words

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
    """What happened, in English, such as 'took more than 1 s over a move'.

    A reason that karty words is a `Translatable`. One that an earlier release stored is plain text.
    """
    traceback: str = ""
    output: str = ""
    """The end of what the entrant had printed."""
    position: str = ""
    step: int = 0
    """The number of actions played in the game before the fault."""

    @classmethod
    def of(cls, kind: FaultKind, name: str, /, **params: Parameter) -> "Fault":
        """Return a fault whose reason is the message `fault.<name>`, with these parameters."""
        return cls(kind, translatable(f"fault.{name}", **params))

    def parameters_of(self, code: str) -> Mapping[str, Parameter]:
        """Return the reason's parameters if it is the message with this code, and else none."""
        reason = self.reason
        return reason.params if isinstance(reason, Translatable) and reason.code == code else {}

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


class LoadError(InputError):
    """A `LoadError` means that a user's code raised an exception while it was being loaded."""

    def __init__(self, reason: str, frames: str = "") -> None:
        """Make an error whose message is the `reason`, and then the `frames` that say where."""
        super().__init__(joined(reason, "\n", frames) if frames else reason)
        self.reason = reason


def kind_name(kind: str, words: Words) -> str:
    """Return the name of a kind of fault. A record may hold an unknown kind, which is kept."""
    return words.say(f"fault.kind.{kind}") if kind in list(FaultKind) else one_line(kind)


def out_of_memory(limits: Limits) -> Fault:
    """Return the fault of an entrant that went over the memory limit."""
    return Fault.of(FaultKind.MEMORY, "memory", megabytes=limits.megabytes)


def too_much_output(limits: Limits) -> Fault:
    """Return the fault of an entrant that printed more than the limit allows."""
    return Fault.of(FaultKind.OUTPUT, "output", count=limits.printed_bytes)
