"""All that is known when a tournament is over."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from karty.core.version import VERSION
from karty.lab.experiments.coaching.habits import Habit
from karty.lab.tournament.grading.copies import Group
from karty.lab.tournament.grading.roster import Roster, Student
from karty.lab.tournament.grading.standings import Standing, Standings
from karty.lab.tournament.intake.entrant import LeftOut
from karty.lab.tournament.phrases import brief
from karty.lab.tournament.play.referee import PlayedGame


class Review(NamedTuple):
    """For one student's page."""

    habits: list[Habit] | None
    game: PlayedGame | None


@dataclass
class Results:
    standings: Standings
    seconds: float = 0.0
    compiled: bool = False
    sandboxed: bool = False
    not_entered: list[LeftOut] = field(default_factory=list)
    copies: list[Group] = field(default_factory=list)
    reviews: dict[int, Review] = field(default_factory=dict)
    """By the entrant's number."""
    roster: Roster | None = None
    enrolled: dict[Student, str] = field(default_factory=dict)
    """The name under which each student of the roster was entered."""

    @property
    def students(self) -> list[Standing]:
        return [each for each in self.standings.players if each.entrant.is_student]

    @property
    def left_out(self) -> list[LeftOut]:
        """All who played no game, with why."""
        unloaded = [
            LeftOut(player.name, brief(player.charges[0].fault))
            for player in self.standings.players
            if player.charges and player.charges[0].game is None
        ]
        return [*unloaded, *self.not_entered]

    @property
    def borrowed(self) -> dict[str, str]:
        """Each student whose class is a built-in one under another name, with that one."""
        return {each.name: each.entrant.borrowed for each in self.students if each.entrant.borrowed}

    @property
    def unlisted(self) -> list[str]:
        """Those who handed in work, and are not on the roster."""
        listed = set(self.enrolled.values())
        return [each.name for each in self.students if self.roster and each.name not in listed]

    def as_dict(self) -> dict[str, Any]:
        standings, contest = self.standings, self.standings.contest
        return {
            "version": VERSION,
            "game": contest.game.name,
            "rules": contest.rules.as_dict(),
            "seed": contest.seed,
            "table_size": contest.table_size,
            "against": [rival.name for rival in standings.rivals],
            "games": standings.games,
            "counted_games": standings.counted_games,
            "engine": "compiled" if self.compiled else "python",
            "sandbox": self.sandboxed,
            "decisions": standings.decisions,
            "seconds": self.seconds,
            "players": standings.rows(),
            "left_out": [each._asdict() for each in self.left_out],
            "similar": [group.names for group in self.copies],
            "borrowed": self.borrowed,
            "move_seconds": {
                player.name: {"mean": player.timing.mean, "slowest": player.timing.slowest}
                for player in standings.players
            },
            "fault_log": [
                {"name": player.name, "game": game, **fault._asdict()}
                for player in (*standings.players, *standings.rivals)
                for game, fault in player.charges
            ],
        }
