"""Tracebacks as a student should see them: from the first line of their own code."""

from itertools import dropwhile
from pathlib import Path

_NOT_THE_USERS = (str(Path(__file__).parents[1] / "_").removesuffix("_"), "<frozen")
_BOTS = str(Path(__file__).parent)


def users_stack(error: BaseException | None) -> str:
    """Where `error` was raised, or without one where the program is; empty if not in their code."""
    import traceback

    everything = traceback.extract_tb(error.__traceback__) if error else traceback.extract_stack()
    frames = [
        frame
        for frame in dropwhile(lambda frame: frame.filename.startswith(_NOT_THE_USERS), everything)
        if not frame.filename.startswith((_BOTS, "<frozen"))
    ]
    if not frames and not isinstance(error, SyntaxError):
        return ""
    lines = traceback.StackSummary.from_list(frames).format()
    if error:
        lines += traceback.format_exception_only(error)
    return "Traceback (most recent call last):\n" + "".join(lines).rstrip()


def summary(error: BaseException) -> str:
    """As in `KeyError: 'ace'`, even if the error's own `__str__` fails."""
    import traceback

    text = str(traceback.TracebackException.from_exception(error, limit=0))
    return f"{type(error).__name__}: {text}" if text else type(error).__name__
