"""The limits on an entrant, and the account of how it broke one."""

from typing import NamedTuple

from karty.core.faults import FaultKind, ReportedError


class Limits(NamedTuple):
    move_seconds: float = 1.0
    load_seconds: float = 10.0
    """For running the file and making the strategy; also for loading Numba, if it searches."""
    megabytes: int = 512
    printed_bytes: int = 100_000
    """In one move."""
    faults: int = 5
    """So many disqualify."""


class Fault(NamedTuple):
    kind: FaultKind
    reason: str
    """What happened, as in 'took more than 1 s over a move'."""
    traceback: str = ""
    output: str = ""
    """The end of what the entrant had printed."""
    position: str = ""
    step: int = 0
    """How many actions the game had had."""

    @property
    def cause(self) -> tuple[str, str]:
        """The kind, and the line that it came from: the same for faults that one mistake causes."""
        return self.kind, self.traceback.rpartition('File "')[2].partition("\n")[0]


class FaultError(ReportedError):
    """An entrant has committed this `fault`, and can be asked nothing more in the game."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.kind, fault.reason)
        self.fault, self.args = fault, (fault,)


def out_of_memory(limits: Limits) -> Fault:
    return Fault(FaultKind.MEMORY, f"needed more than {limits.megabytes} MB of memory")


def too_much_output(limits: Limits) -> Fault:
    return Fault(FaultKind.OUTPUT, f"printed more than {limits.printed_bytes:,} bytes at one go")
