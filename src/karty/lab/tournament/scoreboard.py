"""The running account of a tournament: scores by table, faults, and who is still in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault
from karty.lab.tournament.meetings import Group
from karty.lab.tournament.referee import PlayedGame
from karty.lab.tournament.seats import Timing


class Charge(NamedTuple):
    game: int | None
    """None if the entrant failed to load, before any game."""
    fault: Fault


@dataclass(slots=True)
class Score:
    """Of all the games of one group."""

    games: int
    wins: dict[int, int]


class Scoreboard:
    """Games are entered in the order of their numbers, so the account never depends on timing."""

    def __init__(self, entrants: int, fault_limit: int) -> None:
        self.charges: list[list[Charge]] = [[] for _ in range(entrants)]
        self.timings: defaultdict[int, Timing] = defaultdict(Timing)
        self.disqualified: set[int] = set()
        self.games = 0
        self.decisions = 0
        self.next_game = 0
        self._fault_limit = fault_limit
        self._scores: dict[Group, Score] = {}

    @property
    def remaining(self) -> list[int]:
        return [each for each in range(len(self.charges)) if each not in self.disqualified]

    def allows(self, group: Group) -> bool:
        return self.disqualified.isdisjoint(group)

    def charge(self, entrant: int, charge: Charge) -> None:
        self.charges[entrant].append(charge)
        if charge.game is None or len(self.charges[entrant]) >= self._fault_limit:
            self.disqualified.add(entrant)

    def enter(self, played: PlayedGame) -> None:
        group = tuple(sorted(played.entrants))
        if group not in self._scores:
            self._scores[group] = Score(0, dict.fromkeys(group, 0))
        score = self._scores[group]
        score.games += 1
        for entrant, points in zip(played.entrants, played.scores, strict=True):
            score.wins[entrant] += points
        for seat, fault in sorted(played.faults.items()):
            self.charge(played.entrants[seat], Charge(played.number, fault))
        self.games += 1
        self.decisions += played.decisions
        self.next_game = played.number + 1

    def counted(self) -> Iterator[tuple[Group, Score]]:
        """The scores of the groups in which nobody has been disqualified."""
        return (item for item in self._scores.items() if self.allows(item[0]))
