"""The running account of a tournament: scores by table, faults, and who is still in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault
from karty.bots.seats import Timing
from karty.classroom.play.meetings import Group
from karty.classroom.play.referee import PlayedGame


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
        """By entrant, of all games."""
        self.timings_by_group: dict[Group, defaultdict[int, Timing]] = {}
        self.disqualified: set[int] = set()
        self.games = 0
        self.decisions = 0
        self.next_game = 0
        self._fault_limit = fault_limit
        self._scores: defaultdict[int | None, dict[Group, Score]] = defaultdict(dict)
        """By whom they count for; None stands for all at the table."""

    @property
    def remaining(self) -> list[int]:
        return [each for each in range(len(self.charges)) if each not in self.disqualified]

    def allows(self, group: Group) -> bool:
        return self.disqualified.isdisjoint(group)

    def charge(self, entrant: int, charge: Charge) -> None:
        self.charges[entrant].append(charge)
        if charge.game is None or len(self.charges[entrant]) >= self._fault_limit:
            self.disqualified.add(entrant)

    def time(self, group: Group, timings: Mapping[int, Timing]) -> None:
        of_group = self.timings_by_group.setdefault(group, defaultdict(Timing))
        for entrant, timing in timings.items():
            of_group[entrant].add(timing)
            self.timings[entrant].add(timing)

    def enter(self, played: PlayedGame, counts_for: int | None = None) -> None:
        group, scores = tuple(sorted(played.entrants)), self._scores[counts_for]
        if group not in scores:
            scores[group] = Score(0, dict.fromkeys(group, 0))
        score = scores[group]
        score.games += 1
        for entrant, points in zip(played.entrants, played.scores, strict=True):
            score.wins[entrant] += points
        for seat, fault in sorted(played.faults.items()):
            self.charge(played.entrants[seat], Charge(played.number, fault))
        self.games += 1
        self.decisions += played.decisions
        self.next_game = played.number + 1

    def counted(self, only_for: int | None = None) -> Iterator[tuple[Group, Score]]:
        """The scores of the groups in which nobody has been disqualified.

        They are those of the regular games, or of the further games that count `only_for` one.
        """
        return (item for item in self._scores[only_for].items() if self.allows(item[0]))

    def counted_by_entrant(self) -> Iterator[tuple[int, Group, Score]]:
        """Yield each score that the ranking counts, with each entrant for whom it counts."""
        for only_for in list(self._scores):
            for group, score in self.counted(only_for):
                for entrant in group if only_for is None else (only_for,):
                    yield entrant, group, score

    def totals(self) -> tuple[list[int], list[int]]:
        """Each entrant's games that count, and its wins in them."""
        games, wins = [0] * len(self.charges), [0] * len(self.charges)
        for entrant, _, score in self.counted_by_entrant():
            games[entrant] += score.games
            wins[entrant] += score.wins[entrant]
        return games, wins

    def counted_games(self) -> int:
        return sum(score.games for each in list(self._scores) for _, score in self.counted(each))

    def counted_timings(self) -> defaultdict[int, Timing]:
        timings: defaultdict[int, Timing] = defaultdict(Timing)
        for group, of_group in self.timings_by_group.items():
            for entrant, timing in of_group.items() if self.allows(group) else ():
                timings[entrant].add(timing)
        return timings
