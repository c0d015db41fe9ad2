"""The ways in which a strategy can fail, named alike in a game, a simulation and a tournament."""

from enum import StrEnum

from karty.core.errors import AnswerError, IllegalMoveError
from karty.core.tracebacks import shortened, summary, users_lines


class FaultKind(StrEnum):
    """These words are stored in folders and records."""

    LOAD = "load"
    """The file cannot be read or run, or holds no strategy."""
    CRASH = "crash"
    TIMEOUT = "timeout"
    ILLEGAL = "illegal"
    MEMORY = "memory"
    OUTPUT = "output"
    EXIT = "exit"
    INPUT = "input"


class ReportedError(Exception):
    """A fault of a player in another process, which has been given its kind and words there."""

    def __init__(self, kind: FaultKind, reason: str) -> None:
        super().__init__(kind, reason)
        self.kind, self.reason = kind, reason


def classify(error: BaseException) -> tuple[FaultKind, str]:
    """The kind of fault that ended a strategy's turn, and words to follow the strategy's name."""
    if isinstance(error, ReportedError):
        return error.kind, error.reason
    # A refusal that passed through the user's code came from a move that it only tried out.
    if isinstance(error, IllegalMoveError) and not users_lines(error):
        return illegal_move(error)
    if isinstance(error, AnswerError):
        return FaultKind.ILLEGAL, f"gave no usable answer: {shortened(str(error))}"
    if isinstance(error, SystemExit):
        return FaultKind.EXIT, f"raised {summary(error)} (it called exit(), which ends the program)"
    kind = FaultKind.MEMORY if isinstance(error, MemoryError) else FaultKind.CRASH
    return kind, f"raised {summary(error)}"


def illegal_move(refusal: Exception) -> tuple[FaultKind, str]:
    return FaultKind.ILLEGAL, f"played an illegal move: {shortened(str(refusal))}"
