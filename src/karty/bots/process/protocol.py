"""This module defines the messages between a worker and its guest, the process of a strategy.

A guest trusts its worker, so a request is plain data in `marshal`'s form, after its length. A
worker trusts nothing: a reply is one short line of text, whose first character says what it is.
"""

import marshal
from collections.abc import Callable
from typing import Any, NamedTuple

from karty.core import tracebacks

READY = b"r"
"""The reply that the strategy's process has started, imported the libraries, or loaded the code."""
COPY_READY = b"k"
"""The reply that a fork of the strategy's process awaits a block of games. Another may follow."""
MOVE = b"m"
"""The prefix of a move. Who chose the move, a `SEPARATOR` and the move's actions follow it."""
SEPARATOR = "|"
FAULT = b"f"
"""The prefix of a fault. Its kind, reason, traceback and output follow, as a JSON list.

The reason has the form that `karty.text.translation.as_data` gives it.
"""
LOADING_NUMPY, LOADING_NUMBA = b"y", b"a"
"""The notices that the strategy's process will load a library, and awaits any compiled kernels."""
SLOW_STACK = b"w"
"""The prefix of a slow strategy's stack, sent in the form of a `FAULT` in case time runs out."""

KILLED_BY_SIGNAL = 128
"""A sandbox or a fork server ends with this status plus the number of its child's fatal signal."""

_LONGEST_TEXT = 4000
_LENGTH_BYTES = 4

Question = tuple[int | None, Any]
"""A request for a move: the seat's seed if a game begins, and the view as its `Wire` encodes it."""


class LoadRequest(NamedTuple):
    """A `LoadRequest` is the worker's first request, and says which game and strategy to load.

    After it, each block of games is sent as a seed, any number of `Question`s, and None.
    """

    game: str
    rules: dict[str, Any]
    limits: tuple[Any, ...]
    origin: str
    """The path of the file, or the name of the module."""
    source: str | None
    """The text of the file, or None for a module."""
    class_name: str | None
    folder: str
    """The file's folder, or the folder in which the module is looked for after the libraries."""
    modules: dict[str, str]
    """The text of the modules that the file imports, by their paths from `folder`."""
    working_folder: str = ""
    """The strategy's folder within the private copy of a student's work, from that copy's root."""
    is_sandboxed: bool = False
    loads_search: bool = False
    """Whether to load the game's search with the libraries, as the strategy is known to use it."""


def shortened(text: str) -> str:
    """Return the text of a fault's field, with its middle cut out if it is too long."""
    return tracebacks.shortened(text, _LONGEST_TEXT)


def framed(request: Any) -> bytes:
    """Return a request as the bytes to send: its length, and then its `marshal` form."""
    body = marshal.dumps(request)
    return len(body).to_bytes(_LENGTH_BYTES) + body


def read_request(read: Callable[[int], bytes]) -> Any:
    """Read and return the next request, or raise `EOFError` if the worker has gone."""
    return marshal.loads(read(int.from_bytes(read(_LENGTH_BYTES))))
