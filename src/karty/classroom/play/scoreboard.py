"""This module keeps a tournament's running totals: scores by table, faults, and who is still in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from karty.bots.faults import Fault
from karty.bots.seats import Timing
from karty.classroom.play.meetings import Group
from karty.classroom.play.referee import PlayedGame


class Charge(NamedTuple):
    """A `Charge` is a fault that counts against an entrant, with the game in which it happened."""

    game: int | None
    """The game's number, or None if the entrant failed to load before any game."""
    fault: Fault


@dataclass(slots=True)
class Score:
    """A `Score` counts the games of the entrants who share a table, and each one's wins in them."""

    games: int
    wins: dict[int, int]


class Scoreboard:
    """A `Scoreboard` adds up a tournament's scores, faults and timings, and disqualifies entrants.

    Games are added in the order of their numbers, so the totals never depend on workers' speed.
    """

    def __init__(self, entrants: int, fault_limit: int) -> None:
        """Start an empty scoreboard for this many entrants; `fault_limit` faults disqualify one."""
        self.charges: list[list[Charge]] = [[] for _ in range(entrants)]
        self.timings: defaultdict[int, Timing] = defaultdict(Timing)
        """Each entrant's timing over all its games."""
        self.timings_by_group: dict[Group, defaultdict[int, Timing]] = {}
        self.disqualified: set[int] = set()
        self.games = 0
        self.decisions = 0
        self.next_game = 0
        self._fault_limit = fault_limit
        self._scores: defaultdict[int | None, dict[Group, Score]] = defaultdict(dict)
        """Each group's score, by the one entrant it counts for. None means the whole table."""

    @property
    def remaining(self) -> list[int]:
        """Return the numbers of the entrants that are not disqualified."""
        return [each for each in range(len(self.charges)) if each not in self.disqualified]

    def allows(self, group: Group) -> bool:
        """Return whether nobody in `group`, the entrants at one table, is disqualified."""
        return self.disqualified.isdisjoint(group)

    def charge(self, entrant: int, charge: Charge) -> None:
        """Record an entrant's fault, and disqualify it if it did not load or is at the limit."""
        self.charges[entrant].append(charge)
        if charge.game is None or len(self.charges[entrant]) >= self._fault_limit:
            self.disqualified.add(entrant)

    def add_timings(self, group: Group, timings: Mapping[int, Timing]) -> None:
        """Add the timings of some games of `group`, one table's entrants, to their totals."""
        of_group = self.timings_by_group.setdefault(group, defaultdict(Timing))
        for entrant, timing in timings.items():
            of_group[entrant].add(timing)
            self.timings[entrant].add(timing)

    def add_game(self, played: PlayedGame, counts_for: int | None = None) -> None:
        """Add a game's scores and faults. With `counts_for`, it scores for that entrant alone."""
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
        """Return each table's group of entrants, with its score, unless one is disqualified.

        The scores are those of the regular games or, with `only_for`, of the further games that
        count for that entrant alone.
        """
        return (item for item in self._scores[only_for].items() if self.allows(item[0]))

    def counted_by_entrant(self) -> Iterator[tuple[int, Group, Score]]:
        """Yield each score that the ranking counts, with each entrant for whom it counts."""
        for only_for in list(self._scores):
            for group, score in self.counted(only_for):
                for entrant in group if only_for is None else (only_for,):
                    yield entrant, group, score

    def totals(self) -> tuple[list[int], list[int]]:
        """Return two lists by entrant number: the games that count, and the wins in them."""
        games, wins = [0] * len(self.charges), [0] * len(self.charges)
        for entrant, _, score in self.counted_by_entrant():
            games[entrant] += score.games
            wins[entrant] += score.wins[entrant]
        return games, wins

    def counted_games(self) -> int:
        """Return the number of games in which no disqualified entrant took part."""
        return sum(score.games for each in list(self._scores) for _, score in self.counted(each))

    def counted_timings(self) -> defaultdict[int, Timing]:
        """Return each entrant's timing over the games with no disqualified entrant."""
        timings: defaultdict[int, Timing] = defaultdict(Timing)
        for group, of_group in self.timings_by_group.items():
            for entrant, timing in of_group.items() if self.allows(group) else ():
                timings[entrant].add(timing)
        return timings
