"""These helpers surround a user's code that runs in this process: they seed it, or silence it."""

import io
import os
import random
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module

from karty.bots.specs import PlayerSpec

_lock = threading.RLock()


class GlobalGenerators:
    """`GlobalGenerators` seeds `random` and `numpy.random`, where a table's players may use them.

    Seeding takes as long as a compiled game, so it is left out where it cannot matter.
    """

    def __init__(self, players: Sequence[PlayerSpec]) -> None:
        self._seeds_random = any(player.may_use_random for player in players)
        uses_numpy = any(player.may_use_numpy for player in players)
        self._numpy = import_module("numpy.random") if uses_numpy else None

    def seed(self, seed: int, number: int) -> None:
        """Seed the generators for the game with this number, in the run with this seed."""
        if self._seeds_random:
            random.seed(seed << 64 | number)
        if self._numpy is not None:
            self._numpy.seed([*divmod(seed, 2**32), *divmod(number, 2**32)])

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Let one thread at a time use the generators, and restore their states afterwards.

        The lock is needed because a cluster's worker has several threads.
        """
        with _lock, ExitStack() as restoring:
            restoring.callback(random.setstate, random.getstate())
            if self._numpy is not None:
                restoring.callback(self._numpy.set_state, self._numpy.get_state())
            yield


@contextmanager
def silenced() -> Iterator[None]:
    """Discard what the block prints, give it no input, and let it pass any `breakpoint()`."""
    with ExitStack() as restoring:
        nowhere = restoring.enter_context(open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123
        restoring.enter_context(redirect_stdout(nowhere))
        restoring.enter_context(redirect_stderr(nowhere))
        for name, stand_in in (("stdin", io.StringIO()), ("breakpointhook", lambda *_, **__: None)):
            restoring.callback(setattr, sys, name, getattr(sys, name))
            setattr(sys, name, stand_in)
        yield
