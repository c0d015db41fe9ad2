"""These protocols describe work that can be divided among workers by game number."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from karty.bots.forgetting import Memory
from karty.lab.workers.blocks import Blocks


class PlayedBatch(Protocol):
    """A `PlayedBatch` is the result of playing one batch of games."""

    @property
    def games(self) -> int:
        """Return how many of the requested game numbers were played."""

    @property
    def seconds(self) -> float:
        """Return the time that the batch took to play."""


BatchT_co = TypeVar("BatchT_co", bound=PlayedBatch, covariant=True)


class Job(Protocol[BatchT_co]):
    """A `Job` holds all that determines a run's games, as data that can be sent to a worker."""

    @property
    def is_interactive(self) -> bool:
        """Return whether a player asks a person, which means that the job cannot be sent away."""

    @property
    def needs_numba(self) -> bool:
        """Return whether a worker has to load Numba to play this job."""

    @property
    def tables(self) -> int:
        """Return how many games the job plays for each game number."""

    def load(self) -> "LoadedJob[BatchT_co]":
        """Create the job's strategies, and return the job ready to play."""


class LoadedJob(Protocol[BatchT_co]):
    """A `LoadedJob` is a job with its strategies, ready to play one batch after another."""

    @property
    def job(self) -> Job[BatchT_co]:
        """Return the job that this was loaded from, which can be sent to a worker."""

    @property
    def is_all_compiled(self) -> bool:
        """Return whether the games run no Python code, so threads can play them in parallel."""

    @property
    def fewest_games(self) -> int:
        """Return the smallest batch size at which the job plays efficiently.

        A policy that decides for many games in one call needs large batches.
        """

    @property
    def blocks(self) -> Sequence[Blocks]:
        """Return the blocks of each of the job's tables, which all have as many seats."""

    def play(self, games: range, is_cancelled: Callable[[], bool] = ...) -> BatchT_co:
        """Play the games with these numbers. An empty range only gets the job ready."""


def memory_of(loaded: LoadedJob[PlayedBatch]) -> Memory:
    """Return the most that any of the job's players has kept from a game so far."""
    return max(blocks.memory for blocks in loaded.blocks)
