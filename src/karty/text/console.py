"""This module adapts text to the console: its user's language, its encoding and its width."""

import codecs
import io
import locale
import os
import sys
from contextlib import suppress
from itertools import groupby
from textwrap import fill

from karty.core.notation import without_accents
from karty.text.plain import printable
from karty.text.words import Words

_STAND_INS = dict(zip("♥♦♣♠łŁ“”„–−·─", 'HDCSlL"""----', strict=True)) | {"±": "+/-"}
"""The ASCII replacements for characters that a console may be unable to show."""


def console_words(language: str | None = None) -> Words:
    """Return a message formatter for this console, in `language` or else in the locale's.

    Suits are shown as symbols only if standard output can encode them.
    """
    return Words(language_of(language), symbols=_can_show("♥♦♣♠"))


def language_of(asked: str | None) -> str:
    """Return the language that was asked for, or else that of the user's locale."""
    return str(asked or locale_language())


def locale_language() -> str:
    """Return "pl" if the user's locale is Polish, and "en" otherwise."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, settings), None)
    with suppress(ValueError):  # Python raises this for a locale that it does not know.
        # Windows sets none of the variables, and names the locale like "Polish_Poland".
        chosen = chosen or locale.getlocale()[0]
    return "pl" if (chosen or "").lower().startswith(("pl", "polish")) else "en"


def print_to_stderr(text: str) -> None:
    """Print a message that is not part of a result, such as a warning, to standard error."""
    print(printable(text), file=sys.stderr, flush=True)


def console_safe(text: str) -> str:
    """Return `text` in a form that this console can show safely.

    Control characters are escaped, and characters that the console lacks are replaced by ASCII.
    """
    text = printable(text)
    if _can_show(text):
        return text
    return "".join(each if _can_show(each) else _stand_in(each) for each in text)


def use_ascii_fallbacks(stream: io.TextIOWrapper) -> None:
    """Make a text stream write ASCII replacements for characters that it cannot encode, like ♠."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(map(_stand_in, error.object[error.start : error.end])), error.end

    codecs.register_error("karty", stand_in)
    stream.reconfigure(errors="karty")


def wrap_columns(text: str, width: int = 79) -> str:
    """Wrap `text` to `width`, aligning consecutive lines that hold a tab as two columns."""
    lines = []
    for has_columns, run in groupby(text.split("\n"), key=lambda line: "\t" in line):
        rows = [line.rpartition("\t") for line in run]
        indent = min(max(len(head) for head, _, _ in rows) + 2, width // 2) if has_columns else 0
        for head, _, rest in rows:
            first = f"{head} ".ljust(indent) if has_columns else ""
            lines.append(
                fill(
                    rest,
                    width,
                    initial_indent=first,
                    subsequent_indent=" " * indent,
                    break_on_hyphens=False,
                )
            )
    return "\n".join(lines)


def _stand_in(character: str) -> str:
    """Return the closest ASCII text for a character, or "?" if there is none."""
    plain = _STAND_INS.get(character) or without_accents(character)
    return plain if plain.isascii() else "?"


def _can_show(text: str) -> bool:
    """Return whether standard output can encode this text."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True
