"""The work that is sent to a worker, on this machine or another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.bots.process.confinement import take_turns
from karty.bots.seats import ProgramSeat, Seat, Timing
from karty.classroom.contest import Contest
from karty.classroom.intake.entrant import Entrant
from karty.classroom.play.referee import PlayedGame, play_game
from karty.classroom.play.schedule import Matchup
from karty.classroom.play.seat_cache import RunSettings, borrowed_cache
from karty.core.faults import FaultKind


@dataclass(frozen=True)
class LoadCheck:
    """Loads one entrant, to find out whether it can play at all."""

    contest: Contest
    venue: RunSettings
    number: int
    entrant: Entrant

    def run(self) -> Fault | None:
        if self.entrant.problem:
            return self.entrant.problem
        with borrowed_cache(self.contest, self.venue) as cache:
            seat = cache.seat([self.number], {self.number: self.entrant})[self.number]
            return load_fault(seat, self.contest)


def load_fault(seat: Seat, contest: Contest) -> Fault | None:
    """Return what keeps this seat's player from starting, if anything does."""
    try:
        seat.start_game(0)
        if isinstance(seat, ProgramSeat):
            seat.play(contest.practice_deal())  # Only an answer shows that a program has started.
    except FaultError as error:
        seat.close()
        is_left_for_the_games = error.kind not in (FaultKind.LOAD, FaultKind.TIMEOUT)
        return None if isinstance(seat, ProgramSeat) and is_left_for_the_games else error.fault
    seat.end_block()
    return None


class Block(NamedTuple):
    """Consecutive games of one table, which begin with fresh processes and fresh files."""

    table: Matchup
    numbers: range


class BatchResults(NamedTuple):
    blocks: Sequence[Block]
    games: dict[int, PlayedGame]
    timings: list[dict[int, Timing]]
    """For each block, by entrant."""


@dataclass(frozen=True)
class TournamentBatch:
    contest: Contest
    venue: RunSettings
    blocks: Sequence[Block]
    entrants: Mapping[int, Entrant]
    """Those who play in it, by number."""
    faults: Mapping[int, int]
    """How many faults each of them is known to have had before its first block."""

    def play(self) -> BatchResults:
        """Play all the games but those of an entrant that has reached the limit of faults."""
        take_turns()
        results, faults = BatchResults(self.blocks, {}, []), Counter(self.faults)
        with borrowed_cache(self.contest, self.venue) as cache:
            for block in self.blocks:
                seats = cache.seat(block.table.group, self.entrants)
                results.games.update(self._play_block(cache.contest, block, seats, faults))
                results.timings.append({entrant: seat.timing for entrant, seat in seats.items()})
        return results

    def _play_block(
        self, contest: Contest, block: Block, seats: Mapping[int, Seat], faults: Counter[int]
    ) -> dict[int, PlayedGame]:
        table, played = block.table, {}
        for seat in seats.values():
            seat.timing = Timing()
        for number in block.numbers:
            if any(self._is_out(each, faults[each]) for each in table.group):
                break
            order = table.seating(number, contest)
            game = play_game(contest, table.deal(number), order, [seats[at] for at in order])
            faults.update(order[seat] for seat in game.faults)
            played[number] = game._replace(number=number)
        for seat in seats.values():
            seat.timing.games = len(played)
            seat.end_block()
        return played

    def _is_out(self, entrant: int, faults: int) -> bool:
        """An entrant may also have been disqualified since this batch was sent."""
        return faults >= self.contest.limits.faults or self.venue.stop_file(entrant).exists()
