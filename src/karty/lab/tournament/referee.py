"""One game between seats that may fail, and what is kept of it."""

from collections.abc import Sequence
from typing import NamedTuple

from karty.bots.faults import Fault, FaultError
from karty.core.match import Match, Shuffle
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.seats import Seat, Timing


class Played(NamedTuple):
    """A finished game, seat by seat."""

    number: int
    entrants: tuple[int, ...]
    scores: tuple[int, ...]
    decisions: int
    moves: str
    """Seats and their actions, as in `0 7H 1 pass`. The shuffles follow from the seed."""
    faults: dict[int, Fault]


def play_game(
    contest: Contest,
    number: int,
    entrants: tuple[int, ...],
    seats: Sequence[Seat],
    timings: Sequence[Timing],
) -> Played:
    """A seat that commits a fault passes or stands to the end, and scores nothing."""
    match = contest.deal(number)
    faults: dict[int, Fault] = {}

    def charge(seat: int, error: FaultError) -> None:
        seats[seat].close()
        faults[seat] = error.fault._replace(position=str(match.view(seat)), step=len(_steps(match)))

    for seat, timing in enumerate(timings):
        timing.games += 1
        try:
            seats[seat].start_game(contest.seat_seed(number, seat))
        except FaultError as error:
            charge(seat, error)
    while not match.is_over and len(faults) < len(seats):
        seat = match.seat
        if seat in faults:
            match.apply(match.legal_actions()[-1])
            continue
        try:
            seats[seat].play(match, timings[seat])
        except FaultError as error:
            charge(seat, error)
    outcome = match.outcome()
    scores = tuple([0 if seat in faults else score for seat, score in enumerate(outcome.scores)])
    return Played(number, entrants, scores, outcome.decisions, " ".join(_steps(match)), faults)


def play_again(contest: Contest, played: Played) -> Match:
    match, words = contest.deal(played.number), played.moves.split()
    for seat, action in zip(words[::2], words[1::2], strict=True):
        match.apply(action, int(seat))
    return match


def _steps(match: Match) -> list[str]:
    return [f"{entry[0]} {entry[1]}" for entry in match.log if not isinstance(entry, Shuffle)]
