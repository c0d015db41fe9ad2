"""Playing several games of one table at once, so that one message carries several questions.

A round trip to a process costs more than a simple strategy's thinking. Each game has a lane, with
its own copy of each strategy, and goes exactly as it would alone. Lanes never name a fault: at any
trouble they stop, and the unfinished games are played one by one.
"""

from collections.abc import Iterator, Mapping, Sequence

from karty.bots.faults import FaultError
from karty.bots.seats import Seat
from karty.core.errors import IllegalMoveError, NotationError
from karty.core.match import Relay
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.play.referee import PlayedGame
from karty.lab.tournament.play.schedule import Matchup

LANES = 16


class _Lane:
    def __init__(self, index: int, relay: Relay, contest: Contest, table: Matchup) -> None:
        self._index, self._relay, self._contest, self._table = index, relay, contest, table

    def deal(self, number: int) -> int | None:
        """Begin a game. This and `take` return the entrant on turn, or None at the end."""
        contest, self._number = self._contest, number
        self._order, deal = self._table.seating(number, contest.seed), self._table.deal(number)
        self._seeds = {seat: contest.seat_seed(deal, seat) for seat in range(len(self._order))}
        self._seat = self._relay.deal(contest.seed, deal)
        return None if self._seat is None else self._order[self._seat]

    def question(self) -> tuple[int, int | None, object]:
        return self._index, self._seeds.pop(self._seat, None), self._relay.question()  # type: ignore[arg-type]

    def take(self, move: str) -> int | None:
        self._seat = seat = self._relay.take(move)
        return None if seat is None else self._order[seat]

    def result(self) -> PlayedGame:
        outcome, moves = self._relay.outcome(), " ".join(self._relay.steps)
        deal = self._table.deal(self._number)
        return PlayedGame(
            self._number, self._order, outcome.scores, outcome.decisions, moves, {}, deal
        )


def play_in_lanes(
    contest: Contest,
    table: Matchup,
    numbers: range,
    seats: Mapping[int, Seat],
    relays: Sequence[Relay],
) -> Iterator[PlayedGame]:
    """The games as they end. A seat that makes trouble loses its lanes, and ends this early."""
    waiting: dict[int, list[_Lane]] = {entrant: [] for entrant in seats}
    idle = [_Lane(index, relay, contest, table) for index, relay in enumerate(relays)][::-1]
    left = list(reversed(numbers))
    try:
        for seat in seats.values():
            seat.start_game(0)
        if not all(each.has_lanes for each in seats.values()):  # Loading may have shown that.
            return
        while left or any(waiting.values()):
            while left and idle:
                lane = idle.pop()
                if (first := lane.deal(left.pop())) is None:
                    return
                waiting[first].append(lane)
            for entrant, seat in seats.items():
                asked, waiting[entrant] = waiting[entrant], []
                moves = seat.answer([lane.question() for lane in asked]) if asked else []
                for lane, move in zip(asked, moves, strict=True):
                    if (on_turn := lane.take(move)) is None:
                        yield lane.result()
                        idle.append(lane)
                    else:
                        waiting[on_turn].append(lane)
    except (FaultError, IllegalMoveError, NotationError):
        seat.has_lanes = False
        seat.close()
