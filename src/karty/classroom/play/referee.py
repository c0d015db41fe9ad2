"""One game between seats that may fail, and what is kept of it."""

from collections.abc import Sequence
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.bots.seats import Seat
from karty.classroom.contest import Contest
from karty.core.match import Match, Shuffle
from karty.core.referee import Referee
from karty.lab import records


class PlayedGame(NamedTuple):
    """A finished game, seat by seat."""

    number: int
    entrants: tuple[int, ...]
    scores: tuple[int, ...]
    decisions: int
    moves: str
    """Seats and their actions, as in `0 7H 1 pass`. The shuffles follow from the seed."""
    faults: dict[int, Fault]
    deal: int


class _TournamentReferee(Referee):
    """A seat that commits a fault passes or stands to the end, and scores nothing."""

    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        super().__init__(match)
        self.faults: dict[int, Fault] = {}
        self._seats = seats

    def start_game(self, seeds: Sequence[int]) -> None:
        for seat, seed in enumerate(seeds):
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
            self._seats[seat].play(self.match)

    def on_fault(self, seat: int, fault: BaseException) -> None:
        if not isinstance(fault, FaultError):  # No entrant is to blame for it.
            raise fault
        self._seats[seat].close()
        position, step = str(self.match.view(seat)), len(steps_of(self.match))
        self.faults[seat] = fault.fault._replace(position=position, step=step)


def play_game(
    contest: Contest, number: int, entrants: tuple[int, ...], seats: Sequence[Seat]
) -> PlayedGame:
    """Play the deal of this number."""
    referee = _TournamentReferee(contest.deal(number), seats)
    referee.start_game([contest.seat_seed(number, seat) for seat in range(len(seats))])
    outcome, faults = referee.play(), referee.faults
    scores = tuple([0 if seat in faults else score for seat, score in enumerate(outcome.scores)])
    moves = " ".join(steps_of(referee.match))
    return PlayedGame(number, entrants, scores, outcome.decisions, moves, faults, number)


def steps_of(match: Match) -> list[str]:
    return [f"{entry[0]} {entry[1]}" for entry in match.log if not isinstance(entry, Shuffle)]


def play_again(contest: Contest, played: PlayedGame) -> Match:
    match, words = contest.deal(played.deal), played.moves.split()
    for seat, action in zip(words[::2], words[1::2], strict=True):
        match.apply(action, int(seat))
    return match


def record_of(contest: Contest, played: PlayedGame, players: Sequence[str]) -> records.Record:
    """It does not give the seed away. `players` are in seat order."""
    faults = [
        records.RecordedFault(seat, fault.kind.value, fault.step, fault.reason)
        for seat, fault in played.faults.items()
    ]
    match = play_again(contest, played)
    return records.Record.of(
        contest.game, contest.rules, players, match, number=played.number, faults=faults
    )
