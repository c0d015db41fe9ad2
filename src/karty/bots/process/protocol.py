"""What a worker and its guest say to each other.

A guest trusts its worker, so a request is plain data in `marshal`'s form, after its length. A
worker trusts nothing: a reply is one short line of text, whose first character says what it is.
"""

import marshal
from collections.abc import Callable
from typing import Any, NamedTuple

from karty.core import tracebacks

READY = b"r"
"""The interpreter has started, or the strategy has loaded."""
MOVES = b"m"
"""Followed by the seconds of the slowest move, and then each move after a `SEPARATOR`."""
SEPARATOR = "|"
FAULT = b"f"
"""Followed by the kind, reason, traceback and output of a `Fault`, as a JSON list."""
LOADING_NUMPY, LOADING_NUMBA = b"y", b"a"
"""The guest is about to load what a search needs, and waits to be sent any compiled kernels."""
WHEREABOUTS = b"w"
"""Like `FAULT`, but only says what a slow strategy is doing, in case its time runs out."""

_LONGEST_TEXT = 4000
_LENGTH_BYTES = 4

Question = tuple[int, int | None, Any]
"""A lane, the seat's seed if a game begins there, and the view as the game's wire encodes it.

Each lane is a separately loaded copy of the strategy, which plays one game at a time.
"""


class LoadRequest(NamedTuple):
    """The first request. Each later one is a list of `Question`."""

    game: str
    rules: dict[str, Any]
    limits: tuple[Any, ...]
    origin: str
    """The path of the file, or the name of the module."""
    source: str | None
    """The text of the file; None for a module."""
    class_name: str | None
    folder: str
    """That of the file, or where the module is looked for after the libraries."""
    modules: dict[str, str]
    """The text of those that the file imports, by their paths from `folder`."""


def shortened(text: str) -> str:
    """A field of a fault, cut in the middle if it is too long."""
    return tracebacks.shortened(text, _LONGEST_TEXT)


def framed(request: Any) -> bytes:
    body = marshal.dumps(request)
    return len(body).to_bytes(_LENGTH_BYTES) + body


def read_request(read: Callable[[int], bytes]) -> Any:
    """The next request; `EOFError` once the worker has gone."""
    return marshal.loads(read(int.from_bytes(read(_LENGTH_BYTES))))
