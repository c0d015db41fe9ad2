"""The entrants that a worker keeps ready between batches, since starting a process is slow."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from karty.bots.specs import PlayerSpec
from karty.core.files import MEGABYTE
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.schedule import BLOCK
from karty.lab.tournament.seats import Seat, seat_for

MOST_SEATS = BLOCK + 4
_MOST_MEMORY = 800 * MEGABYTE
_IDLE_SECONDS = 3.0
"""A cluster's worker outlives the run, and may never hear that it has ended."""


class SeatCache:
    """The seats used last, within limits on their number and their memory."""

    def __init__(self, contest: Contest, scratch: str) -> None:
        self._contest = contest
        self._scratch = scratch
        self._seats: OrderedDict[int, Seat] = OrderedDict()

    def seat(self, group: Sequence[int], entrants: Mapping[int, PlayerSpec]) -> dict[int, Seat]:
        """The seats of one table, for which others make room."""
        seats = self._seats
        for number in group:
            if number not in seats:
                seats[number] = seat_for(entrants[number], self._contest, self._scratch)
            seats.move_to_end(number)
        while len(seats) > len(group) and (
            len(seats) > MOST_SEATS or sum(seat.memory for seat in seats.values()) > _MOST_MEMORY
        ):
            seats.popitem(last=False)[1].close()
        return {number: seats[number] for number in group}

    def close(self) -> None:
        while self._seats:
            self._seats.popitem()[1].close()


_lock = threading.Lock()
_idle: dict[SeatCache, tuple[str, threading.Timer]] = {}


@contextmanager
def borrowed_cache(contest: Contest, scratch: str) -> Iterator[SeatCache]:
    """A cache for this thread alone. `scratch` is a folder whose name is unique to the run."""
    with _lock:
        cache = next((each for each, (run, _) in _idle.items() if run == scratch), None)
        if cache:
            _idle.pop(cache)[1].cancel()
    cache = cache or SeatCache(contest, scratch)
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
