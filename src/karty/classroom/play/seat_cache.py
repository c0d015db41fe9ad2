"""This module keeps entrants' processes alive between batches, since starting one is slow."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from karty.bots.process.sandbox import Sandbox
from karty.bots.seats import Seat, SeatSettings, seat_for
from karty.classroom.contest import Contest
from karty.classroom.intake.entrant import Entrant
from karty.classroom.play.schedule import STAYING_ENTRANTS
from karty.core.files import MEGABYTE
from karty.lab.workers.pool import job_count

MOST_SEATS = STAYING_ENTRANTS + 4
_SHARE_OF_THE_MACHINE = 0.5
_WORKER_BYTES = 200 * MEGABYTE
_USUAL_SEAT_BYTES = 25 * MEGABYTE
_CONTAINERS_LIMIT = Path("/sys/fs/cgroup/memory.max")
_IDLE_SECONDS = 3.0
"""The time after which an unused cache is closed.

A cluster's worker outlives the run, and may never hear that it has ended.
"""


class RunSettings(NamedTuple):
    """`RunSettings` say where and how one run's games are played. They change no result."""

    scratch: str
    """A folder whose name is unique to the run."""
    sandbox: Sandbox | None = None
    workers: int | None = None
    """The number of workers that share the machine's memory. None, on a cluster, is one a core."""

    def stop_file(self, entrant: int) -> Path:
        """Return the file whose presence tells the workers that this entrant is disqualified."""
        return Path(self.scratch, f"disqualified-{entrant}")


def affordable_jobs(entrants: int) -> int:
    """Return the number of workers to use: one a core, or fewer if memory is short.

    Each worker needs enough memory to keep its entrants loaded.
    """
    needed = _WORKER_BYTES + min(entrants, MOST_SEATS) * _USUAL_SEAT_BYTES
    return max(1, min(job_count(None), _memory_to_use() // needed))


def _memory_to_use() -> int:
    """Return the bytes that a run may use: a share of the machine's or container's memory."""
    memory = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        memory = min(memory, int(_CONTAINERS_LIMIT.read_text()))
    return int(memory * _SHARE_OF_THE_MACHINE)


class SeatCache:
    """A `SeatCache` keeps a worker's most recently used seats, up to a count and memory limit."""

    def __init__(self, contest: Contest, settings: RunSettings) -> None:
        """Set up an empty cache of entrants' seats, within one worker's share of the memory."""
        self.contest = contest
        """The contest to play by. Each batch brings an equal copy, but reusing one is quicker.

        Look-ups are faster when the rules are the very same object.
        """
        self._terms = SeatSettings(contest.game, contest.rules, contest.limits, *settings[:2])
        self._most_memory = _memory_to_use() // job_count(settings.workers) - _WORKER_BYTES
        self._seats: OrderedDict[int, Seat] = OrderedDict()

    def seat(self, group: Sequence[int], entrants: Mapping[int, Entrant]) -> dict[int, Seat]:
        """Return the seats of one table's entrants, closing the oldest others if room is short."""
        seats = self._seats
        for number in group:
            if number not in seats:
                spec, snapshot = entrants[number].spec, entrants[number].snapshot
                assert spec is not None
                seats[number] = seat_for(spec, self._terms, snapshot)
            seats.move_to_end(number)
        while len(seats) > len(group) and (
            len(seats) > MOST_SEATS or self._memory() > self._most_memory
        ):
            seats.popitem(last=False)[1].close()
        return {number: seats[number] for number in group}

    def _memory(self) -> int:
        """Return the memory that the cached seats' processes use, in bytes."""
        return sum(seat.child.family.memory for seat in self._seats.values() if seat.child)

    def close(self) -> None:
        """Close and forget all the cached seats, which ends their processes."""
        while self._seats:
            self._seats.popitem()[1].close()


_lock = threading.Lock()
_idle: dict[SeatCache, tuple[str, threading.Timer]] = {}


@contextmanager
def borrowed_cache(contest: Contest, settings: RunSettings) -> Iterator[SeatCache]:
    """Lend this thread an idle seat cache of the same run, or a new one, for its sole use.

    Afterwards the cache is kept for a few seconds, and then closed unless it is borrowed again.
    """
    scratch = settings.scratch
    with _lock:
        cache = next((each for each, (run, _) in _idle.items() if run == scratch), None)
        if cache:
            _idle.pop(cache)[1].cancel()
    cache = cache or SeatCache(contest, settings)
    try:
        yield cache
    except BaseException:
        cache.close()
        raise
    timer = threading.Timer(_IDLE_SECONDS, _close_if_idle, [cache])
    timer.daemon = True
    with _lock:
        _idle[cache] = scratch, timer
        timer.start()


def _close_if_idle(cache: SeatCache) -> None:
    """Close the cache if it is still idle."""
    with _lock:
        was_idle = _idle.pop(cache, None)
    if was_idle:
        cache.close()
