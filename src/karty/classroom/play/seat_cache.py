"""The entrants that a worker keeps ready between batches, since starting a process is slow."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from karty.bots.process.sandbox import Sandbox
from karty.bots.seats import Seat, SeatTerms, seat_for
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
"""A cluster's worker outlives the run, and may never hear that it has ended."""


class RunSettings(NamedTuple):
    """How one run's games are held. None of it changes a result."""

    scratch: str
    """A folder whose name is unique to the run."""
    sandbox: Sandbox | None = None
    workers: int | None = None
    """How many share the machine's memory; on a cluster, one for each core."""

    def stop_file(self, entrant: int) -> Path:
        """Return the file whose presence tells the workers that this entrant is disqualified."""
        return Path(self.scratch, f"disqualified-{entrant}")


def affordable_jobs(entrants: int) -> int:
    """One for each core, as far as the machine's memory lets each keep its entrants ready."""
    needed = _WORKER_BYTES + min(entrants, MOST_SEATS) * _USUAL_SEAT_BYTES
    return max(1, min(job_count(None), _memory_to_use() // needed))


def _memory_to_use() -> int:
    memory = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        memory = min(memory, int(_CONTAINERS_LIMIT.read_text()))
    return int(memory * _SHARE_OF_THE_MACHINE)


class SeatCache:
    """The seats used last, within limits on their number and on the worker's share of memory."""

    def __init__(self, contest: Contest, venue: RunSettings) -> None:
        self.contest = contest
        """Each batch brings an equal copy, but look-ups by the very same rules are quicker."""
        self._terms = SeatTerms(contest.game, contest.rules, contest.limits, *venue[:2])
        self._most_memory = _memory_to_use() // job_count(venue.workers) - _WORKER_BYTES
        self._seats: OrderedDict[int, Seat] = OrderedDict()

    def seat(self, group: Sequence[int], entrants: Mapping[int, Entrant]) -> dict[int, Seat]:
        """The seats of one table, for which others make room."""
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
        return sum(seat.child.family.memory for seat in self._seats.values() if seat.child)

    def close(self) -> None:
        while self._seats:
            self._seats.popitem()[1].close()


_lock = threading.Lock()
_idle: dict[SeatCache, tuple[str, threading.Timer]] = {}


@contextmanager
def borrowed_cache(contest: Contest, venue: RunSettings) -> Iterator[SeatCache]:
    """A cache for this thread alone."""
    scratch = venue.scratch
    with _lock:
        cache = next((each for each, (run, _) in _idle.items() if run == scratch), None)
        if cache:
            _idle.pop(cache)[1].cancel()
    cache = cache or SeatCache(contest, venue)
    try:
        yield cache
    except BaseException:
        cache.close()
        raise
    timer = threading.Timer(_IDLE_SECONDS, _retire, [cache])
    timer.daemon = True
    with _lock:
        _idle[cache] = scratch, timer
        timer.start()


def _retire(cache: SeatCache) -> None:
    with _lock:
        was_idle = _idle.pop(cache, None)
    if was_idle:
        cache.close()
