"""What this console can show, and which language its user reads."""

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


def console_words(language: str | None = None) -> Words:
    """Words in `language`, or the locale's, with suit symbols if standard output has them."""
    return Words(language or locale_language(), symbols=_can_show("♥♦♣♠"))


def locale_language() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, settings), None)
    with suppress(ValueError):  # A locale that Python does not know.
        chosen = chosen or locale.getlocale()[0]  # Windows sets no variable: "Polish_Poland".
    return "pl" if (chosen or "").lower().startswith(("pl", "polish")) else "en"


def showable(text: str) -> str:
    """`text` with no control characters, and with plain stand-ins for what the console lacks."""
    text = printable(text)
    if _can_show(text):
        return text
    return "".join(each if _can_show(each) else _stand_in(each) for each in text)


def use_stand_ins(stream: io.TextIOWrapper) -> None:
    """Have a stream that lacks ♠ or Polish letters write the nearest plain ones."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(map(_stand_in, error.object[error.start : error.end])), error.end

    codecs.register_error("karty", stand_in)
    stream.reconfigure(errors="karty")


def laid_out(text: str, width: int = 79) -> str:
    """`text` wrapped to `width`. Lines in a row that each hold a tab become two columns."""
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
    plain = _STAND_INS.get(character) or without_accents(character)
    return plain if plain.isascii() else "?"


def _can_show(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True
