"""The work that is sent to a worker, on this machine or another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.bots.seats import ProgramSeat, Timing
from karty.core.faults import FaultKind
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.intake.entrant import Entrant
from karty.lab.tournament.play.lanes import LANES, play_in_lanes
from karty.lab.tournament.play.referee import PlayedGame, play_game
from karty.lab.tournament.play.schedule import Matchup
from karty.lab.tournament.play.seat_cache import SeatCache, Venue, borrowed_cache


@dataclass(frozen=True)
class LoadCheck:
    """Loads one entrant, to find out whether it can play at all."""

    contest: Contest
    venue: Venue
    number: int
    entrant: Entrant

    def run(self) -> Fault | None:
        if self.entrant.problem:
            return self.entrant.problem
        with borrowed_cache(self.contest, self.venue) as cache:
            seat = cache.seat([self.number], {self.number: self.entrant})[self.number]
            try:
                seat.start_game(0)
                if isinstance(seat, ProgramSeat):
                    try_program(seat, self.contest)
            except FaultError as error:
                seat.close()
                return error.fault
        return None


def try_program(seat: ProgramSeat, contest: Contest) -> None:
    """Only an answer shows that a program has started. A wrong one is left for the games."""
    match = contest.practice_deal()
    try:
        seat.play(match)
    except FaultError as error:
        if error.kind in (FaultKind.LOAD, FaultKind.TIMEOUT):
            raise


class GameRange(NamedTuple):
    """Some of the games of a table."""

    table: Matchup
    numbers: range


class BatchResults(NamedTuple):
    ranges: Sequence[GameRange]
    games: dict[int, PlayedGame]
    timings: list[dict[int, Timing]]
    """For each range, by entrant."""


@dataclass(frozen=True)
class Batch:
    contest: Contest
    venue: Venue
    ranges: Sequence[GameRange]
    entrants: Mapping[int, Entrant]
    """Those who play in it, by number."""
    faults: Mapping[int, int]
    """How many each of them was known to have when the batch was made."""
    quick: frozenset[int] = frozenset()
    """Those who may play in lanes."""

    def play(self) -> BatchResults:
        """Play all the games but those of an entrant that has reached the limit of faults."""
        results, faults = BatchResults(self.ranges, {}, []), Counter(self.faults)
        with borrowed_cache(self.contest, self.venue) as cache:
            for games in self.ranges:
                results.timings.append(self._play_range(games, cache, faults, results.games))
        return results

    def _play_range(
        self,
        games: GameRange,
        cache: SeatCache,
        faults: Counter[int],
        played: dict[int, PlayedGame],
    ) -> dict[int, Timing]:
        contest, (table, numbers) = self.contest, games
        seats = cache.seat(table.group, self.entrants)
        for seat in seats.values():
            seat.timing = Timing()
        is_quick = self.quick.issuperset(seats) and not any(map(faults.__getitem__, seats))
        if is_quick and len(numbers) > 1 and all(seat.has_lanes for seat in seats.values()):
            for game in play_in_lanes(contest, table, numbers, seats, cache.relays(LANES)):
                played[game.number] = game
        for number in numbers:
            if any(faults[each] >= contest.limits.faults for each in table.group):
                break
            if number not in played:
                order = table.seating(number, contest.seed)
                game = play_game(contest, table.deal(number), order, [seats[at] for at in order])
                faults.update(order[seat] for seat in game.faults)
                played[number] = game._replace(number=number)
            for seat in seats.values():
                seat.timing.games += 1
        return {entrant: seat.timing for entrant, seat in seats.items()}
