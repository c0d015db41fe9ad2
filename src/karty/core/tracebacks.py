"""Errors as a student should see them: by the lines of their own code."""

import os
from functools import cache
from itertools import dropwhile, groupby
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from traceback import FrameSummary
    from types import FrameType

_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
_LOADER = f"{_PACKAGE}bots{os.sep}"
_LONGEST_MESSAGE = 1000
_LONGEST_LINE = 200
_MOST_LINES = 40


def is_karty(file: str) -> bool:
    return file.startswith(_PACKAGE)


def is_library(path: str) -> bool:
    """Whether a file or folder belongs to Python itself or to an installed package."""
    is_installed = "site-packages" in path or "dist-packages" in path
    return is_installed or path.startswith(("<frozen", _standard_library()))


def users_lines(error: BaseException) -> str:
    """The user's own frames, innermost first; failing those, a library's. It may be empty."""
    import traceback

    outside = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not is_karty(frame.filename) and not frame.filename.startswith("<frozen")
    ]
    return describe_frames([each for each in outside if not is_library(each.filename)] or outside)


def describe_frames(frames: "Sequence[FrameSummary]") -> str:
    """Indented lines for frames that are given outermost first. A deep recursion is cut short."""
    lines: list[str] = []
    for place, repeats in groupby(map(_place, reversed(frames))):
        count = len(list(repeats))
        label = "Called from" if lines else "At"
        lines.append(f"  {label}: {place}" + (f" ({count} times)" if count > 1 else ""))
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines[half:-half] = [f"  ... and {len(lines) - _MOST_LINES} more calls ..."]
    return "\n".join(lines)


def users_stack(error: BaseException | None, frame: "FrameType | None" = None) -> str:
    """Python's own traceback from the user's first line: of an error, a frame or this moment."""
    from traceback import StackSummary, extract_stack, extract_tb, format_exception_only

    everything = extract_tb(error.__traceback__) if error else extract_stack(frame)
    frames = [
        frame
        for frame in dropwhile(lambda each: each.filename.startswith((_PACKAGE, "<fr")), everything)
        if not frame.filename.startswith((_LOADER, __file__, "<frozen"))
    ]
    if not frames and not isinstance(error, SyntaxError):
        return ""
    lines = StackSummary.from_list(frames).format()
    if error:
        lines += [shortened(line) for line in format_exception_only(error)]
    return "Traceback (most recent call last):\n" + "".join(lines).rstrip()


def summary(error: BaseException) -> str:
    """As in `KeyError: 'ace'`, even if the error's own `__str__` fails."""
    import traceback

    text = shortened(str(traceback.TracebackException.from_exception(error, limit=0)))
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def shortened(text: str, longest: int = _LONGEST_MESSAGE) -> str:
    """The text, cut in the middle if it is too long."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[: half - 5]} ... {text[-half:]}"


def _place(frame: "FrameSummary") -> str:
    source = f": {shortened(frame.line, _LONGEST_LINE)}" if frame.line else ""
    return f"{frame.filename}, line {frame.lineno}{source}"


@cache
def _standard_library() -> str:
    import sysconfig

    return sysconfig.get_path("stdlib")
