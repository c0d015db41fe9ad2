"""This module gathers all that is known when a tournament is over."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from karty.classroom.grading.class_results import Assessment, ClassResults, seed_for_json
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.intake.entrant import LeftOut
from karty.classroom.phrases import disqualification_text, short_reason
from karty.classroom.play.referee import PlayedGame
from karty.classroom.scale import Scale
from karty.core.version import VERSION
from karty.lab.coach.habits import Habit
from karty.text.translation import translatable


class StudentReview(NamedTuple):
    """A `StudentReview` holds the habits and the sample game for one student's feedback page."""

    habits: list[Habit] | None
    game: PlayedGame | None
    faulty_games: Sequence[PlayedGame] = ()
    """The first game with each distinct fault of the student's."""


@dataclass
class Results(ClassResults):
    """`Results` hold a finished tournament's standings, and all else that its reports show."""

    standings: Standings
    seconds: float = 0.0
    reviews: dict[int, StudentReview] = field(default_factory=dict)
    """Each student's review, by entrant number."""
    measure = "rate"

    @property
    def students(self) -> list[Standing]:
        """Return the standings of the students' work, without the built-in players."""
        return [each for each in self.standings.players if each.entrant.is_student]

    @property
    def scale(self) -> Scale | None:
        """Return the tournament's scale of grades, or None if it has none."""
        return self.standings.contest.scale

    @property
    def assessments(self) -> list[Assessment]:
        """Return each student's grade, best first, with the reason if they played no game."""
        return [Assessment(each.entrant, each.grade, why_unplayed(each)) for each in self.students]

    @property
    def unloaded(self) -> list[LeftOut]:
        """Return the entrants that did not load, each with the reason."""
        return [
            LeftOut(player.name, short_reason(player.charges[0].fault))
            for player in self.standings.players
            if player.charges and player.charges[0].game is None
        ]

    @property
    def borrowed(self) -> dict[str, dict[str, float]]:
        """Return, for each student who let built-in players choose moves, each player's share."""
        return {each.name: shares for each in self.students if (shares := each.timing.borrowed)}

    def rows(self) -> list[dict[str, Any]]:
        """Return a row of results for each entrant, best first."""
        return self.standings.rows()

    def as_dict(self) -> dict[str, Any]:
        """Return the results as the dictionary that is written to `standings.json`."""
        standings, contest = self.standings, self.standings.contest
        return {
            "version": VERSION,
            "to_decide": [each._asdict() for each in self.to_decide],
            "game": contest.game.name,
            "rules": contest.rules.as_dict(),
            "seed": seed_for_json(contest.seed),
            "table_size": contest.table_size,
            "against": [rival.name for rival in standings.rivals],
            "games": standings.games,
            "counted_games": standings.counted_games,
            "engine": "python",
            "sandbox": self.sandboxed,
            "decisions": standings.decisions,
            "seconds": self.seconds,
            "players": standings.rows(),
            "left_out": [each._asdict() for each in self.left_out],
            "similar": [group.names for group in self.copies],
            "borrowed": {name: next(iter(shares)) for name, shares in self.borrowed.items()},
            "borrowed_share": {name: sum(each.values()) for name, each in self.borrowed.items()},
            "head_to_head": {
                one.name: {
                    other.name: asdict(meeting)
                    for other in standings.opponents
                    if (meeting := standings.head_to_head(one, other)).games
                }
                for one in standings.ranked
            },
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


def why_unplayed(player: Standing) -> str | None:
    """Return why no game of this entrant counts, worded to follow its name, or None if any does."""
    if player.games:
        return None
    if player.disqualified:
        return disqualification_text(player.charges)
    return translatable("fault.out.alone")
