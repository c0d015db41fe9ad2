"""The work that is sent to a worker, on this machine or another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.bots.specs import PlayerSpec
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.referee import PlayedGame, play_game
from karty.lab.tournament.schedule import Matchup
from karty.lab.tournament.seat_cache import borrowed_cache
from karty.lab.tournament.seats import Timing


@dataclass(frozen=True)
class LoadCheck:
    """Loads one entrant, to find out whether it can play at all."""

    contest: Contest
    scratch: str
    number: int
    entrant: PlayerSpec

    def run(self) -> Fault | None:
        with borrowed_cache(self.contest, self.scratch) as cache:
            seat = cache.seat([self.number], {self.number: self.entrant})[self.number]
            try:
                seat.start_game(0)
            except FaultError as error:
                seat.close()
                return error.fault
        return None


class GameRange(NamedTuple):
    """Some of the games of a table."""

    table: Matchup
    numbers: range


@dataclass(frozen=True)
class Batch:
    contest: Contest
    scratch: str
    ranges: Sequence[GameRange]
    entrants: Mapping[int, PlayerSpec]
    """Those who play in it, by number, with their files."""
    faults: Mapping[int, int]
    """How many each of them was known to have when the batch was made."""

    def play(self) -> "BatchResults":
        """Play all the games but those of an entrant that has reached the limit of faults."""
        contest, faults = self.contest, Counter(self.faults)
        results = BatchResults(self.ranges, {}, {number: Timing() for number in self.entrants})
        with borrowed_cache(contest, self.scratch) as cache:
            for table, numbers in self.ranges:
                seats = cache.seat(table.group, self.entrants)
                for number in numbers:
                    if any(faults[each] >= contest.limits.faults for each in table.group):
                        break
                    order = table.seating(number, contest.seed)
                    timings = [results.timings[each] for each in order]
                    played = play_game(
                        contest, number, order, [*map(seats.__getitem__, order)], timings
                    )
                    faults.update(order[seat] for seat in played.faults)
                    results.games[number] = played
        return results


class BatchResults(NamedTuple):
    ranges: Sequence[GameRange]
    games: dict[int, PlayedGame]
    timings: dict[int, Timing]
