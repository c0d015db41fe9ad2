"""This module defines what the lab asks of a kernel, and how a Python seat's fault is reported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from karty.core.match import Match, SeatView
from karty.core.tally import Tally


@dataclass(frozen=True)
class KernelBatch:
    """A `KernelBatch` names the games that a kernel is to play, and the callbacks around each."""

    seed: int
    games: range
    """The numbers of the games to play."""
    shuffled: bool
    """Whether the players' seats are shuffled for each game."""
    before_game: Callable[[int, Sequence[int]], None] = lambda number, order: None
    """A callback that is given each game's number and the player in each seat.

    It is not called if the kernel decides for every seat and there is no `after_game`.
    """
    after_game: Callable[[Match], None] | None = None
    """A callback that is given each game, replayed on the Python engine.

    It is also given a game that a fault cut short.
    """
    is_cancelled: Callable[[], bool] = lambda: False
    """A callback that returns whether to stop. The tally then holds only the finished games.

    It is called several times a second, even in the middle of a game.
    """
    rows: Any = None
    """The array from `result_rows.empty_rows` to fill, if results are wanted game by game."""
    leaves_views: bool = True
    """Whether each Python strategy must be left with its last view, which slows the last game."""


class EngineCosts(NamedTuple):
    """`EngineCosts` estimates, in seconds, what the kernel saves at one table and what it costs."""

    per_game: float
    """The time that the kernel saves in each game, apart from its decisions."""
    per_decision: float
    compiling: tuple[str, float]
    """The module that holds the table's compiled code, and the time to compile that."""
    needs_numba: bool = False
    """Whether a player loads Numba even on the Python engine."""

    def saving(self, decisions: float) -> float:
        """Return the time that the kernel saves in a game of this many decisions."""
        return self.per_game + self.per_decision * decisions


class SeatError(Exception):
    """A `SeatError` reports that a Python strategy failed in the method named by `hook`.

    Its `__cause__` is the exception that the strategy raised, or the one that refused its move.
    """

    def __init__(self, seat: int, view: SeatView, hook: str) -> None:
        """Note the seat that failed, its view, and the name of the method that was called."""
        super().__init__(seat, hook)
        self.seat, self.view, self.hook = seat, view, hook


class Kernel(Protocol):
    """A `Kernel` plays games between a fixed list of players on the compiled engine."""

    def play(self, batch: KernelBatch) -> Tally:
        """Play the batch's games and return their tally.

        Several threads may call this at once, unless the kernel has to call Python. Between
        batches, a Python strategy in the list may be replaced by a new one of the same kind.
        """
