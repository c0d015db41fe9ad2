"""What the lab asks of a compiled engine, and how a Python seat's fault comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from karty.core.match import Match, SeatView
from karty.core.tally import Tally


@dataclass(frozen=True)
class KernelBatch:
    """Some games of a run, and what to call around each of them."""

    seed: int
    games: range
    shuffled: bool
    before_game: Callable[[int, Sequence[int]], None] = lambda number, order: None
    """Told the game's number, and the player in each seat. It is not called if the kernel holds
    every seat and there is no `after_game`."""
    after_game: Callable[[Match], None] | None = None
    """Given each game as the Python engine replays it, also one that a fault cut short."""
    is_cancelled: Callable[[], bool] = lambda: False
    """Asked several times a second, also within a game. The tally then holds the games finished."""
    rows: Any = None
    """The array from `result_rows.empty_rows` to fill, if results are wanted game by game."""


class SeatError(Exception):
    """A Python seat failed in its `hook`. The cause is what it raised, or the move's refusal."""

    def __init__(self, seat: int, view: SeatView, hook: str) -> None:
        super().__init__(seat, hook)
        self.seat, self.view, self.hook = seat, view, hook


class Kernel(Protocol):
    """A table of players on the compiled engine."""

    def play(self, batch: KernelBatch) -> Tally:
        """Threads may call this side by side, unless it calls Python."""
