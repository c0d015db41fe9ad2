"""This module reads a record file line by line, even after an editor or a crash has changed it."""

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

# These characters are stripped from each line. Concatenated files have a byte-order mark in the
# middle, and truncation can leave zeros or half a character.
_PADDING = " \t\n\ufeff\0\x1a\ufffd"


def as_text(data: io.BufferedReader) -> TextIO:
    """Wrap bytes as text in UTF-8, UTF-16 or UTF-32, with any byte-order mark and line endings."""
    encoding = json.detect_encoding(data.peek(4)[:4])
    # Bad bytes must not stop the decoder: the error should name their line, unless it is truncated.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(data, encoding, errors)


def error_at(source: str, number: int, reason: object) -> InputError:
    """Return an `InputError` whose message names the source and the line number."""
    return InputError(f"{source}, line {number}: {reason}")


def numbered_lines(text: TextIO, source: str, warn: Warn) -> Iterator[tuple[int, Line]]:
    """Yield each non-blank line, decoded, with its number. Warn of a truncated last line."""
    lines = _non_blank_lines(text, source)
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


def _non_blank_lines(text: TextIO, source: str) -> Iterator[tuple[int, str]]:
    """Yield each non-blank line, stripped, with its number. An overlong line raises an error."""
    for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE + 1), ""), 1):
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            raise error_at(source, number, "The line is longer than the limit of 10 MB.")
        if filled := line.strip(_PADDING):
            yield number, filled
