"""This module defines the tasks that are sent to a worker, on this machine or another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.bots.process.confinement import use_batch_scheduling
from karty.bots.seats import ProgramSeat, Seat, Timing
from karty.classroom.contest import Contest
from karty.classroom.intake.entrant import Entrant
from karty.classroom.play.referee import PlayedGame, play_game
from karty.classroom.play.schedule import Matchup
from karty.classroom.play.seat_cache import RunSettings, borrowed_cache
from karty.core.faults import FaultKind


@dataclass(frozen=True)
class LoadCheck:
    """A `LoadCheck` is the task of loading one entrant, to find out whether it can play at all."""

    contest: Contest
    settings: RunSettings
    number: int
    entrant: Entrant

    def run(self) -> Fault | None:
        """Load the entrant, and return the fault that stops it from playing, or None."""
        if self.entrant.problem:
            return self.entrant.problem
        with borrowed_cache(self.contest, self.settings) as cache:
            seat = cache.seat([self.number], {self.number: self.entrant})[self.number]
            return load_fault(seat, self.contest)


def load_fault(seat: Seat, contest: Contest) -> Fault | None:
    """Start this seat's player, and return the fault that keeps it from starting, or None."""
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
    """A `Block` is a run of one table's games, which begins with fresh processes and files."""

    table: Matchup
    numbers: range


class BatchResults(NamedTuple):
    """`BatchResults` hold the games that a worker played for one batch, and their timings."""

    blocks: Sequence[Block]
    games: dict[int, PlayedGame]
    timings: list[dict[int, Timing]]
    """The timings of each block, by entrant number."""


@dataclass(frozen=True)
class TournamentBatch:
    """A `TournamentBatch` is the task of playing some blocks of games on one worker."""

    contest: Contest
    settings: RunSettings
    blocks: Sequence[Block]
    entrants: Mapping[int, Entrant]
    """The entrants who play in this batch, by number."""
    faults: Mapping[int, int]
    """The number of faults that each entrant is known to have had before the first block."""

    def play(self) -> BatchResults:
        """Play the batch's games, except those of an entrant that has reached the fault limit."""
        use_batch_scheduling()
        results, faults = BatchResults(self.blocks, {}, []), Counter(self.faults)
        with borrowed_cache(self.contest, self.settings) as cache:
            for block in self.blocks:
                seats = cache.seat(block.table.group, self.entrants)
                results.games.update(self._play_block(cache.contest, block, seats, faults))
                results.timings.append({entrant: seat.timing for entrant, seat in seats.items()})
        return results

    def _play_block(
        self, contest: Contest, block: Block, seats: Mapping[int, Seat], faults: Counter[int]
    ) -> dict[int, PlayedGame]:
        """Play one block until it ends or an entrant is out, and return its games by number.

        New faults are added to the counts in `faults`.
        """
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
        """Return whether the entrant is at the fault limit, or was disqualified in the meantime."""
        return faults >= self.contest.limits.faults or self.settings.stop_file(entrant).exists()
