"""What a tournament would make of one file, found out before it is handed in."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from textwrap import indent
from time import perf_counter

from karty.bots.faults import Fault, FaultError
from karty.bots.specs import PlayerSpec, read_player
from karty.core.errors import InputError
from karty.core.faults import FaultKind
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.entrants import ModuleEntrant, Submission, UnusableEntrant
from karty.lab.tournament.referee import PlayedGame, play_game
from karty.lab.tournament.seats import IsolatedSeat, LocalSeat, Seat, Timing
from karty.lab.tournament.wording import ADVICE, counted, duration

_USUAL_TABLE_SIZES = (2, 3, 4)
_MOST_SECONDS = 20.0
"""After which a slow strategy is given no further game."""
_GAMES_REPEATED = 30
_RIVAL = "random"


class SubmissionCheck:
    """Plays `contest.games_each` games against random rivals, in every seat of each table size."""

    def __init__(self, entrant: PlayerSpec, contest: Contest, sizes: Sequence[int]) -> None:
        if not isinstance(entrant, Submission | ModuleEntrant | UnusableEntrant):
            raise InputError(f"{entrant.name} is built in. Name a strategy file, ending in .py.")
        self.faults: list[tuple[PlayedGame | None, Fault]] = []
        self.warnings: list[str] = []
        self._entrant = entrant
        self._contest = contest
        self._tables = [replace(contest, table_size=size) for size in sizes]
        rival = read_player(contest.game, _RIVAL)
        self._rivals = [LocalSeat(rival, contest) for _ in range(max(sizes) - 1)]
        self._games: list[PlayedGame] = []
        self._timing = Timing()

    def run(self) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as self._scratch:
            self._try_positions()
            if not self.faults:
                self._try_repeating()

    def text(self) -> str:
        name, unit = self._entrant.name, self._contest.game.unit
        parts = [*self._fault_texts(), *(f"Warning: {warning}" for warning in self.warnings)]
        played, limit = counted(len(self._games), unit), self._contest.limits.faults
        if not self._games:
            verdict = f"{name} is not ready: it would not play at all."
        elif self.faults:
            verdict = (
                f"{name} is not ready: {counted(len(self.faults), 'fault')} in {played}. "
                f"A fault loses the {unit}, and an entrant is disqualified at {limit}."
            )
        else:
            verdict = (
                f"{name} is ready to hand in: no fault in {played}. "
                f"Its slowest move took {duration(self._timing.slowest)}, "
                f"of the {duration(self._contest.limits.move_seconds)} allowed."
            )
        return "\n\n".join([*parts, verdict])

    def _try_positions(self) -> None:
        limits = self._contest.limits
        with closing(self._new_seat()) as seat:
            try:
                seat.start_game(0)
            except FaultError as error:
                self.faults.append((None, error.fault))
                return
            for played in self._play(seat, range(self._contest.games_each), _MOST_SECONDS):
                self._games.append(played)
                self.faults += [(played, fault) for fault in played.faults.values()]
                if len(self.faults) >= limits.faults:
                    break
        if self._timing.slowest > limits.move_seconds / 2:
            self.warnings.append(
                f"a move took {duration(self._timing.slowest)}, over half of the limit. "
                "On a slower computer it may run out of time."
            )

    def _try_repeating(self) -> None:
        numbers = range(min(len(self._games), _GAMES_REPEATED))
        unit = self._contest.game.unit
        if self._differs(numbers):
            self.warnings.append(
                f"the same {unit} played twice went differently, so results cannot be repeated. "
                "If you import random or read the clock, use the view's rng instead."
            )
        elif self._differs(numbers[::-1]):
            self.warnings.append(
                f"the same {unit} went differently after other {unit}s, so results cannot be "
                f"repeated. Forget the last {unit} in start_game(), and use the view's rng."
            )

    def _differs(self, numbers: range) -> bool:
        with closing(self._new_seat()) as seat:
            again = self._play(seat, numbers, _MOST_SECONDS / 4)
            return any(played.moves != self._games[played.number].moves for played in again)

    def _new_seat(self) -> Seat:
        return IsolatedSeat(self._entrant, self._contest, self._scratch, seeds_random=False)

    def _play(self, seat: Seat, numbers: range, seconds: float) -> Iterator[PlayedGame]:
        deadline = perf_counter() + seconds
        for number in numbers:
            lap, table = divmod(number, len(self._tables))
            contest = self._tables[table]
            size = contest.table_size
            order = tuple((place - lap) % size for place in range(size))
            seats = [self._rivals[each - 1] if each else seat for each in order]
            timings = [Timing() if each else self._timing for each in order]
            yield play_game(contest, number, order, seats, timings)
            if perf_counter() > deadline:
                return

    def _fault_texts(self) -> Iterator[str]:
        """The first fault of each cause."""
        causes: dict[tuple[str, str], tuple[PlayedGame | None, Fault]] = {}
        for played, fault in self.faults:
            causes.setdefault(fault.cause, (played, fault))
        for played, fault in causes.values():
            subject = "" if fault.kind is FaultKind.LOAD else "your strategy "
            lines = [f"Fault ({fault.kind}): {subject}{fault.reason}"]
            if played:
                lines.append(f"  Position: {fault.position}")
            if fault.traceback:
                lines.append(indent(fault.traceback, "  "))
            yield "\n".join([*lines, f"  {ADVICE[fault.kind]}"])


def usual_table_sizes(contest: Contest) -> list[int]:
    """Those that the rules allow."""
    sizes = []
    for size in _USUAL_TABLE_SIZES:
        with suppress(InputError):
            contest.game.check_table(contest.rules, size)
            sizes.append(size)
    return sizes
