"""The lines of a record file, one at a time, however an editor or a crash has left it."""

import io
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import TextIO

from karty.core.errors import InputError
from karty.core.files import MEGABYTE
from karty.lab.records.schema import Line, NotJsonError, decode

LONGEST_LINE = 10 * MEGABYTE
Warn = Callable[[str], object]

# Files that were joined have a byte-order mark inside; a cut can leave zeros or half a character.
_PADDING = " \t\n\ufeff\0\x1a\ufffd"


def as_text(data: io.BufferedReader) -> TextIO:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and any line ends."""
    encoding = json.detect_encoding(data.peek(4)[:4])
    # Bad bytes must not stop the decoder: their line is to be named, or was merely cut.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(data, encoding, errors)


def error_at(source: str, number: int, reason: object) -> InputError:
    return InputError(f"{source}, line {number}: {reason}")


def numbered_lines(text: TextIO, source: str, warn: Warn) -> Iterator[tuple[int, Line]]:
    """Each line that is not blank, decoded. A last line that was cut off is only warned of."""
    lines = _filled_lines(text, source)
    any_whole = False
    for number, line in lines:
        try:
            decoded = decode(line)
        except NotJsonError as error:
            if not error.may_be_cut or next(lines, None):
                raise error_at(source, number, error) from None
            if not any_whole:
                reason = "The file is cut off in its first line, so nothing of the game is left."
                raise error_at(source, number, reason) from None
            warn(f"{source} is cut off in line {number}; all before that line was read.")
            return
        except InputError as error:
            raise error_at(source, number, error) from None
        any_whole = True
        yield number, decoded


def _filled_lines(text: TextIO, source: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE + 1), ""), 1):
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            raise error_at(source, number, "The line is longer than the limit of 10 MB.")
        if filled := line.strip(_PADDING):
            yield number, filled
