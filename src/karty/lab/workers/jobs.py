"""Work that can be shared out by the numbers of its games."""

from collections.abc import Callable
from typing import Protocol, TypeVar


class PlayedBatch(Protocol):
    """What came of some games."""

    @property
    def games(self) -> int:
        """How many of the numbers asked for were played."""

    @property
    def seconds(self) -> float: ...


BatchT_co = TypeVar("BatchT_co", bound=PlayedBatch, covariant=True)


class Job(Protocol[BatchT_co]):
    """All that decides some games, as data that can travel to a worker."""

    @property
    def is_interactive(self) -> bool:
        """Whether it asks a person, and so must stay in this process."""

    @property
    def needs_numba(self) -> bool: ...

    @property
    def tables(self) -> int:
        """How many games it plays for each number."""

    def load(self) -> "LoadedJob[BatchT_co]":
        """Make its strategies."""


class LoadedJob(Protocol[BatchT_co]):
    """A job with its strategies, ready to play one batch after another."""

    @property
    def job(self) -> Job[BatchT_co]: ...

    @property
    def is_all_compiled(self) -> bool:
        """Whether its games need no Python, so that threads can play them side by side."""

    @property
    def fewest_games(self) -> int:
        """In a batch. A policy that is asked for many games at once needs many."""

    def play(self, games: range, is_cancelled: Callable[[], bool] = ...) -> BatchT_co:
        """Play the games with these numbers. With none, this just gets everything ready."""
