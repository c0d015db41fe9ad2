"""This module sends a job to other processes, and plays its batches there."""

import pickle
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import cloudpickle

from karty.bots.forgetting import Memory
from karty.core.advice import option
from karty.core.errors import InputError
from karty.lab.workers.jobs import Job, LoadedJob, memory_of
from karty.lab.workers.watchdog import StallReport, StallWarning


class MoreMemoryError(Exception):
    """A player has kept more from a batch than was assumed. The argument is its `Memory`."""


@dataclass(frozen=True)
class SentJob:
    """A `SentJob` is a pickled job for other processes, each of which loads it only once."""

    pickled: bytes = field(compare=False)
    identity: UUID = field(default_factory=uuid4)

    @classmethod
    def of(cls, job: Job[Any]) -> "SentJob":
        """Pickle a job, or raise an `InputError` if its players cannot be pickled."""
        try:
            return cls(cloudpickle.dumps(job))
        except (pickle.PicklingError, TypeError, ValueError, RecursionError) as error:
            raise InputError(
                f"The players cannot be sent to other processes ({error}). "
                f"Use {option('--jobs', 1)}."
            ) from error

    def play(self, games: range, memory: Memory, reports: Path | None) -> Any:
        """Play these games in a worker, and report any stalled strategy in the `reports` folder.

        Without that folder, as on a cluster, the warning goes to the worker's log. `memory` is the
        most that the players are assumed to keep. If they keep more, raise `MoreMemoryError`.
        """
        with StallReport(reports) if reports else StallWarning():
            loaded = _loaded(self)
            for blocks in loaded.blocks:
                blocks.jump(memory)
            batch = loaded.play(games)
        if games and (kept := memory_of(loaded)) > memory:
            raise MoreMemoryError(kept)
        return batch


@lru_cache(maxsize=2)
def _loaded(sent: SentJob) -> LoadedJob[Any]:
    """Unpickle and load a job. The cache lets a worker reuse it for later batches."""
    job: Job[Any] = pickle.loads(sent.pickled)
    return job.load()
