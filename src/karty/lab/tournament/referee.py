"""One game between seats that may fail, and what is kept of it."""

from collections.abc import Sequence
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.core.match import Match, Shuffle
from karty.core.referee import Referee
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.seats import Seat, Timing


class PlayedGame(NamedTuple):
    """A finished game, seat by seat."""

    number: int
    entrants: tuple[int, ...]
    scores: tuple[int, ...]
    decisions: int
    moves: str
    """Seats and their actions, as in `0 7H 1 pass`. The shuffles follow from the seed."""
    faults: dict[int, Fault]


class _TournamentReferee(Referee):
    """A seat that commits a fault passes or stands to the end, and scores nothing."""

    def __init__(self, match: Match, seats: Sequence[Seat], timings: Sequence[Timing]) -> None:
        super().__init__(match)
        self.faults: dict[int, Fault] = {}
        self._seats, self._timings = seats, timings

    def start_game(self, seeds: Sequence[int]) -> None:
        for seat, seed in enumerate(seeds):
            self._timings[seat].games += 1
            try:
                self._seats[seat].start_game(seed)
            except FaultError as error:
                self.on_fault(seat, error)

    def is_finished(self) -> bool:
        return self.match.is_over or len(self.faults) == len(self._seats)

    def move(self, seat: int) -> None:
        if seat in self.faults:
            self.match.apply(self.match.legal_actions()[-1])
        else:
            self._seats[seat].play(self.match, self._timings[seat])

    def on_fault(self, seat: int, fault: BaseException) -> None:
        if not isinstance(fault, FaultError):  # No entrant is to blame for it.
            raise fault
        self._seats[seat].close()
        position, step = str(self.match.view(seat)), len(_steps(self.match))
        self.faults[seat] = fault.fault._replace(position=position, step=step)


def play_game(
    contest: Contest,
    number: int,
    entrants: tuple[int, ...],
    seats: Sequence[Seat],
    timings: Sequence[Timing],
) -> PlayedGame:
    referee = _TournamentReferee(contest.deal(number), seats, timings)
    referee.start_game([contest.seat_seed(number, seat) for seat in range(len(seats))])
    outcome, faults = referee.play(), referee.faults
    scores = tuple([0 if seat in faults else score for seat, score in enumerate(outcome.scores)])
    moves = " ".join(_steps(referee.match))
    return PlayedGame(number, entrants, scores, outcome.decisions, moves, faults)


def play_again(contest: Contest, played: PlayedGame) -> Match:
    match, words = contest.deal(played.number), played.moves.split()
    for seat, action in zip(words[::2], words[1::2], strict=True):
        match.apply(action, int(seat))
    return match


def _steps(match: Match) -> list[str]:
    return [f"{entry[0]} {entry[1]}" for entry in match.log if not isinstance(entry, Shuffle)]
