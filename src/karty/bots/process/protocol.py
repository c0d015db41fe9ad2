"""What a worker and its guest say to each other.

A guest trusts its worker, so a request is plain data in `marshal`'s form, after its length. A
worker trusts nothing: a reply is one short line of text, whose first character says what it is.
"""

import marshal
from collections.abc import Callable
from typing import Any, NamedTuple

from karty.core import tracebacks

READY = b"r"
"""The guest has started, has imported the libraries, or has loaded the strategy."""
COPY_READY = b"k"
"""A copy of the guest waits for a block of games. After that block, another may follow."""
MOVE = b"m"
"""Followed by who chose the move, a `SEPARATOR`, and the move's actions."""
SEPARATOR = "|"
FAULT = b"f"
"""Followed by the kind, reason, traceback and output of a `Fault`, as a JSON list."""
LOADING_NUMPY, LOADING_NUMBA = b"y", b"a"
"""The guest is about to load what a search needs, and waits to be sent any compiled kernels."""
WHEREABOUTS = b"w"
"""Like `FAULT`, but only says what a slow strategy is doing, in case its time runs out."""

KILLED_BY_SIGNAL = 128
"""A sandbox or a fork server ends with this status plus the number of its child's fatal signal."""

_LONGEST_TEXT = 4000
_LENGTH_BYTES = 4

Question = tuple[int | None, Any]
"""The seat's seed if a game begins, and the view as the game's wire encodes it."""


class LoadRequest(NamedTuple):
    """The first request. Each block of games is then a seed, any `Question`s, and None."""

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
    working_folder: str = ""
    """In a private copy of some work: the folder of the strategy, from the root of the work."""
    is_sandboxed: bool = False
    loads_search: bool = False
    """Whether to load the game's search with the libraries, as the strategy is known to use it."""


def shortened(text: str) -> str:
    """A field of a fault, cut in the middle if it is too long."""
    return tracebacks.shortened(text, _LONGEST_TEXT)


def framed(request: Any) -> bytes:
    body = marshal.dumps(request)
    return len(body).to_bytes(_LENGTH_BYTES) + body


def read_request(read: Callable[[int], bytes]) -> Any:
    """The next request; `EOFError` once the worker has gone."""
    return marshal.loads(read(int.from_bytes(read(_LENGTH_BYTES))))
