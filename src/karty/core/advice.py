"""Advice names what its reader can type: keywords in Python, and flags on the command line.

>>> option("--table-size"), option("--sandbox", "off"), operation("simulate")
('`table_size`', "sandbox='off'", 'karty.simulate')
>>> with naming_flags():
...     option("--table-size"), option("--sandbox", "off"), operation("simulate")
('--table-size', '--sandbox off', 'karty simulate')
"""

from collections.abc import Iterator
from contextlib import contextmanager

_names_flags = False


@contextmanager
def naming_flags() -> Iterator[None]:
    """Have all advice name commands and flags inside this block, in every thread."""
    global _names_flags
    before, _names_flags = _names_flags, True
    try:
        yield
    finally:
        _names_flags = before


def names_flags() -> bool:
    """Return whether the reader is at the command line, and not in Python."""
    return _names_flags


def option(flag: str, value: object = None) -> str:
    """Return the flag, or the keyword argument that stands for it, with its `value` if given."""
    if _names_flags:
        return flag if value is None else f"{flag} {value}"
    keyword = "games" if flag == "-n" else flag.removeprefix("--").replace("-", "_")
    return f"`{keyword}`" if value is None else f"{keyword}={value!r}"


def operation(name: str) -> str:
    """Return the command of this name, or the function that stands for it."""
    return f"karty {name}" if _names_flags else f"karty.{name}"
