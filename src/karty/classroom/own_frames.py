"""This module cuts a traceback, in Python or in Java, down to the student's own frames."""

import re

from karty.core.tracebacks import is_karty, is_library

_PYTHON_FRAME = re.compile(r'^  File "(?P<file>[^"\n]*)", line .*\n?(?:    .*\n?)*', re.MULTILINE)
_CODE_OF_A_FRAME = re.compile(r'^  File "[^"\n]*", line .*\n {4,}(\S.*)', re.MULTILINE)
_JAVA_LIBRARY_FRAME = re.compile(r"^\s+at (java|jdk)\.[\w.]+/.*\n?", re.MULTILINE)
_UNDERLINING = re.compile(r"^ +[~^]+\n", re.MULTILINE)
_PYTHON_HEADING = "Traceback (most recent call last):\n"


def own_frames(trace: str) -> str:
    """Return the traceback without the frames of karty, of libraries and of generated code.

    The result is empty for a Python traceback with no frame of the student's. Any other text, such
    as a compiler's messages, is kept.
    """

    def if_own(frame: re.Match[str]) -> str:
        file = frame["file"]
        is_own = not (file.startswith("<") or is_karty(file) or is_library(file))
        return _UNDERLINING.sub("", frame[0]) if is_own else ""

    kept = _JAVA_LIBRARY_FRAME.sub("", _PYTHON_FRAME.sub(if_own, trace))
    is_foreign = _PYTHON_HEADING in trace and not _PYTHON_FRAME.search(kept)
    return "" if is_foreign else kept.replace(_PYTHON_HEADING, "").strip("\n")


def with_failing_line(trace: str) -> tuple[str, str, str]:
    """Split the student's own frames into the text before the failing line, that line and the rest.

    The failing line is the code in the last Python frame. Without one, all the text comes first.
    """
    kept = own_frames(trace)
    *_, last = None, *_CODE_OF_A_FRAME.finditer(kept)
    return (kept[: last.start(1)], last[1], kept[last.end() :]) if last else (kept, "", "")
