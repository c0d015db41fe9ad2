"""This module plays one game between seats that may fail, and replays a stored game."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.bots.seats import Seat
from karty.classroom.contest import Contest
from karty.core.match import Match, Shuffle
from karty.core.referee import Referee
from karty.lab import records


class PlayedGame(NamedTuple):
    """A `PlayedGame` is a finished game. Its entrants, scores and faults are indexed by seat."""

    number: int
    entrants: tuple[int, ...]
    scores: tuple[int, ...]
    decisions: int
    moves: str
    """The seats and their actions, as in `0 7H 1 pass`. The shuffles follow from the seed."""
    faults: dict[int, Fault]
    deal: int


class _TournamentReferee(Referee):
    """This referee has a seat that commits a fault pass or stand until the game ends.

    Such a seat scores nothing.
    """

    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        """Set up a referee that plays `match` between these seats, and carries on after faults."""
        super().__init__(match)
        self.faults: dict[int, Fault] = {}
        self._seats = seats

    def start_game(self, seeds: Sequence[int]) -> None:
        """Tell each seat that a game begins, giving it its seed, and record any fault."""
        for seat, seed in enumerate(seeds):
            try:
                self._seats[seat].start_game(seed)
            except FaultError as error:
                self.on_fault(seat, error)

    def is_finished(self) -> bool:
        """Return whether the game is over, or every seat has committed a fault."""
        return self.match.is_over or len(self.faults) == len(self._seats)

    def move(self, seat: int) -> None:
        """Let the seat make its move, or pass or stand for it if it has committed a fault."""
        if seat in self.faults:
            self.match.apply(self.match.legal_actions()[-1])
        else:
            self._seats[seat].play(self.match)

    def on_fault(self, seat: int, fault: BaseException) -> None:
        """Close the seat, and record its fault with the position in which it happened."""
        if not isinstance(fault, FaultError):  # No entrant is to blame for it.
            raise fault
        self._seats[seat].close()
        position, step = str(self.match.view(seat)), len(steps_of(self.match))
        self.faults[seat] = fault.fault._replace(position=position, step=step)


def play_game(
    contest: Contest, number: int, entrants: tuple[int, ...], seats: Sequence[Seat]
) -> PlayedGame:
    """Play the deal with this number between these seats, and return the finished game."""
    referee = _TournamentReferee(contest.deal(number), seats)
    referee.start_game([contest.seat_seed(number, seat) for seat in range(len(seats))])
    outcome, faults = referee.play(), referee.faults
    scores = tuple([0 if seat in faults else score for seat, score in enumerate(outcome.scores)])
    moves = " ".join(steps_of(referee.match))
    return PlayedGame(number, entrants, scores, outcome.decisions, moves, faults, number)


def steps_of(match: Match) -> list[str]:
    """Return the actions taken so far, each as its seat and action, as in `0 7H`."""
    return [f"{entry[0]} {entry[1]}" for entry in match.log if not isinstance(entry, Shuffle)]


def play_again(contest: Contest, played: PlayedGame, steps: int | None = None) -> Match:
    """Replay a stored game's actions, or only its first `steps`, and return the resulting match."""
    match, words = contest.deal(played.deal), played.moves.split()
    for seat, action in islice(zip(words[::2], words[1::2], strict=True), steps):
        match.apply(action, int(seat))
    return match


def record_of(contest: Contest, played: PlayedGame, players: Sequence[str]) -> records.Record:
    """Return a played game as a record that does not reveal the seed.

    `players` are the names, in seat order.
    """
    faults = [
        records.RecordedFault(seat, fault.kind.value, fault.step, str(fault.reason))
        for seat, fault in played.faults.items()
    ]
    match = play_again(contest, played)
    return records.Record.of(
        contest.game, contest.rules, players, match, number=played.number, faults=faults
    )
