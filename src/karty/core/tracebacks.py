"""This module describes errors by the lines of the student's own code, rather than karty's."""

import os
from functools import cache
from itertools import dropwhile, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from karty.core.errors import translatable_message
from karty.core.translatable import Translatable, joined, rewritten

if TYPE_CHECKING:
    from collections.abc import Sequence
    from traceback import FrameSummary
    from types import FrameType

_PACKAGE_FOLDER = f"{Path(__file__).parents[1]}{os.sep}"
_LOADER_FOLDER = f"{_PACKAGE_FOLDER}bots{os.sep}"
_LONGEST_MESSAGE = 1000
_LONGEST_LINE = 200
_MOST_LINES = 40


def is_karty(file: str) -> bool:
    """Return whether the file is part of the karty package."""
    return file.startswith(_PACKAGE_FOLDER)


def is_library(path: str) -> bool:
    """Return whether a file or folder belongs to Python itself or to an installed package."""
    is_installed = "site-packages" in path or "dist-packages" in path
    return is_installed or path.startswith(("<frozen", _standard_library()))


def describe_user_frames(error: BaseException) -> str:
    """Describe the traceback's frames that are in the user's own code, innermost first.

    If there are none, describe the frames in libraries other than karty. The result may be empty.
    """
    import traceback

    outside = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not is_karty(frame.filename) and not frame.filename.startswith("<frozen")
    ]
    return describe_frames([each for each in outside if not is_library(each.filename)] or outside)


def describe_frames(frames: "Sequence[FrameSummary]") -> str:
    """Return an indented line for each frame, innermost first, cutting a deep recursion short.

    `frames` must be in Python's usual order, outermost first.
    """
    lines: list[str] = []
    for place, repeats in groupby(map(_describe_frame, reversed(frames))):
        count = len(list(repeats))
        caller = Translatable("  Called from: ", "error.frame.caller")
        line = joined("\n", caller, place) if lines else at_place(place)
        times = Translatable(f" ({count} times)", "error.frame.times", {"count": count})
        lines.append(joined(line, times) if count > 1 else line)
    if len(lines) > _MOST_LINES:
        half, more = _MOST_LINES // 2, len(lines) - _MOST_LINES
        cut = Translatable(
            f"\n  ... and {more} more calls ...", "error.frame.more", {"count": more}
        )
        lines[half:-half] = [cut]
    return joined(*lines)


def line_in(file: str, line: int) -> str:
    """Say where a line of code is, as in `bot.py, line 7`."""
    return Translatable(f"{file}, line {line}", "error.frame.line", {"file": file, "line": line})


def at_place(place: str) -> str:
    """Return the indented line that points to the place of an error in the user's code."""
    return joined(Translatable("  At: ", "error.frame.at"), place)


def user_traceback(error: BaseException | None, frame: "FrameType | None" = None) -> str:
    """Return a traceback in Python's usual format that starts at the user's first line.

    It is the traceback of `error` if one is given, or else the stack of `frame`, or else the
    current stack. The result is empty if there is nothing of the user's to show.
    """
    from traceback import StackSummary, extract_stack, extract_tb, format_exception_only

    everything = extract_tb(error.__traceback__) if error else extract_stack(frame)
    frames = [
        frame
        for frame in dropwhile(
            lambda each: each.filename.startswith((_PACKAGE_FOLDER, "<fr")), everything
        )
        if not frame.filename.startswith((_LOADER_FOLDER, __file__, "<frozen"))
    ]
    if not frames and not isinstance(error, SyntaxError):
        return ""
    lines = StackSummary.from_list(frames).format()
    if error:
        lines += [shortened(line) for line in format_exception_only(error)]
    return "Traceback (most recent call last):\n" + "".join(lines).rstrip()


def error_summary(error: BaseException) -> str:
    """Return the error's type and message, as in `KeyError: 'ace'`, even if its `__str__` fails."""
    import traceback

    text = shortened(str(traceback.TracebackException.from_exception(error, limit=0)))
    if own := translatable_message(error):
        return joined(f"{type(error).__name__}: ", rewritten(own, shortened))
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def shortened(text: str, longest: int = _LONGEST_MESSAGE) -> str:
    """Return the text, with its middle cut out if it is longer than `longest`."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[: half - 5]} ... {text[-half:]}"


def _describe_frame(frame: "FrameSummary") -> str:
    """Return a frame's file name, line number and source line as one line of text."""
    source = f": {shortened(frame.line, _LONGEST_LINE)}" if frame.line else ""
    return joined(line_in(frame.filename, frame.lineno or 0), source)


@cache
def _standard_library() -> str:
    """Return the folder that holds Python's standard library."""
    import sysconfig

    return sysconfig.get_path("stdlib")
