"""The ranking, and how sure it is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from karty.core.version import VERSION
from karty.lab.statistics import wilson_interval
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.scoreboard import Charge, Scoreboard
from karty.lab.tournament.seats import Timing


@dataclass
class Standing:
    """One entrant's results, from the games in which nobody disqualified took part."""

    number: int
    name: str
    games: int
    wins: int
    charges: Sequence[Charge]
    timing: Timing
    disqualified: bool
    rank: int | None = None
    best_rank: int | None = None
    """Its rank if it were ahead of all that it cannot be told apart from; and if behind them."""
    worst_rank: int | None = None
    level_with_next: bool = False

    def __post_init__(self) -> None:
        self.rate = self.wins / self.games if self.games else 0.0
        self.low, self.high = wilson_interval(self.wins, self.games)

    def is_clearly_ahead_of(self, other: "Standing") -> bool:
        """Whether the intervals are apart: a cautious test, however the two rates are related."""
        return self.low > other.high

    def row(self) -> dict[str, Any]:
        """All that depends only on the games, and so is the same in each run of a seed."""
        fields = "rank name games wins rate low high best_rank worst_rank level_with_next"
        return {name: getattr(self, name) for name in fields.split()} | {
            "faults": len(self.charges),
            "disqualified": self.disqualified,
        }


class Standings:
    def __init__(
        self, contest: Contest, names: Sequence[str], scoreboard: Scoreboard, seconds: float
    ) -> None:
        self.contest, self.seconds = contest, seconds
        self.games, self.decisions = scoreboard.games, scoreboard.decisions
        self.counted_games = 0
        self._wins_against: Counter[tuple[int, int]] = Counter()
        games, wins = [0] * len(names), [0] * len(names)
        for group, score in scoreboard.counted():
            self.counted_games += score.games
            for entrant in group:
                games[entrant] += score.games
                wins[entrant] += score.wins[entrant]
            for pair in permutations(group, 2):
                self._wins_against[pair] += score.wins[pair[0]]
        everyone = [
            Standing(
                number,
                name,
                games[number],
                wins[number],
                scoreboard.charges[number],
                scoreboard.timings[number],
                number in scoreboard.disqualified,
            )
            for number, name in enumerate(names)
        ]
        everyone.sort(key=lambda each: (not each.games, each.disqualified, -each.rate))
        self.players = everyone
        self.ranked = [each for each in everyone if each.games]
        _rank(self.ranked)

    def head_to_head(self, one: Standing, other: Standing) -> tuple[int, int]:
        """What each of the two won in the games that they shared."""
        wins = self._wins_against
        return wins[one.number, other.number], wins[other.number, one.number]

    def as_dict(self) -> dict[str, Any]:
        contest = self.contest
        return {
            "version": VERSION,
            "game": contest.game.name,
            "rules": contest.rules.as_dict(),
            "seed": contest.seed,
            "table_size": contest.table_size,
            "games": self.games,
            "counted_games": self.counted_games,
            "engine": "python",
            "decisions": self.decisions,
            "seconds": self.seconds,
            "players": [player.row() for player in self.players],
            "move_seconds": {
                player.name: {"mean": player.timing.mean, "slowest": player.timing.slowest}
                for player in self.players
            },
            "fault_log": [
                {"name": player.name, "game": game, **fault._asdict()}
                for player in self.players
                for game, fault in player.charges
            ],
        }


def _rank(ranked: Sequence[Standing]) -> None:
    for place, one in enumerate(ranked):
        one.rank = 1 + sum(other.rate > one.rate for other in ranked)
        one.best_rank = 1 + sum(other.is_clearly_ahead_of(one) for other in ranked)
        one.worst_rank = len(ranked) - sum(map(one.is_clearly_ahead_of, ranked))
        one.level_with_next = any(
            not one.is_clearly_ahead_of(below) for below in ranked[place + 1 : place + 2]
        )
