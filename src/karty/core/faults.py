"""This module classifies faults, which are the ways in which a strategy can fail.

A game, a simulation and a tournament all use it, so that they describe a fault alike.
"""

from enum import StrEnum

from karty.core.errors import AnswerError, IllegalMoveError, error_text
from karty.core.tracebacks import describe_user_frames, error_summary, shortened
from karty.core.translatable import Translatable, rewritten

RAISED = "error.raised"
"""The code of the reason for a crash. Its parameter `error` holds the exception's type and text."""


class FaultKind(StrEnum):
    """A `FaultKind` says how a strategy failed. Tournament folders and records store its value."""

    LOAD = "load"
    """A file that cannot be read or run, or that holds no strategy."""
    CRASH = "crash"
    TIMEOUT = "timeout"
    ILLEGAL = "illegal"
    """An illegal move or an unusable answer."""
    MEMORY = "memory"
    OUTPUT = "output"
    """More printed output than the limit allows."""
    EXIT = "exit"
    """A call of `exit()`, or a process that ended too early."""
    INPUT = "input"
    """A request for keyboard input."""


class ReportedError(Exception):
    """A `ReportedError` carries an already classified fault of a player in another process."""

    def __init__(self, kind: FaultKind, reason: str) -> None:
        """Wrap the kind and the description of a fault, as the player's process reported them."""
        super().__init__(kind, reason)
        self.kind, self.reason = kind, reason


def classify(error: BaseException) -> tuple[FaultKind, str]:
    """Return the kind of fault that a strategy's exception stands for, and a description of it.

    The description is worded to follow the strategy's name, as in "raised KeyError: 'ace'". It is
    a `Translatable`.
    """
    if isinstance(error, ReportedError):
        return error.kind, error.reason
    # If the traceback includes the user's code, the strategy was only trying the move out.
    # That counts as a crash, not as an illegal move.
    if isinstance(error, IllegalMoveError) and not describe_user_frames(error):
        return illegal_move(error)
    if isinstance(error, AnswerError):
        return _illegal("gave no usable answer", "error.no_answer", error)
    summary = error_summary(error)
    if isinstance(error, SystemExit):
        reason = f"raised {summary} (it called exit(), which ends the program)"
        return FaultKind.EXIT, Translatable(reason, "error.exited", {"error": summary})
    kind = FaultKind.MEMORY if isinstance(error, MemoryError) else FaultKind.CRASH
    return kind, Translatable(f"raised {summary}", RAISED, {"error": summary})


def illegal_move(refusal: Exception) -> tuple[FaultKind, str]:
    """Return the kind and the description of the fault of playing a move that the rules refuse."""
    return _illegal("played an illegal move", "error.illegal_move", refusal)


def _illegal(english: str, code: str, error: Exception) -> tuple[FaultKind, str]:
    """Return the kind `ILLEGAL`, and a description that ends with the error's own message."""
    why = rewritten(error_text(error), shortened)
    return FaultKind.ILLEGAL, Translatable(f"{english}: {why}", code, {"why": why})
