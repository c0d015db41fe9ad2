"""Keeping users' text from acting as anything but text."""

import re

# Control characters but for tab and line feed, the marks that reorder text, and lone surrogates.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with all that a terminal would obey written out, as in `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """A name or the like, printable and with no line break or tab."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")
