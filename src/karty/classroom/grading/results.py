"""This module gathers all that is known when a tournament is over."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from karty.classroom.grading.copies import CopyGroup
from karty.classroom.grading.matching import ItemToDecide, Matching, old_grades_note
from karty.classroom.grading.roster import Student
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.intake.entrant import LeftOut
from karty.classroom.phrases import disqualification_text, short_reason
from karty.classroom.play.referee import PlayedGame
from karty.core.version import VERSION
from karty.lab.coach.habits import Habit

_LARGEST_IN_JAVASCRIPT = 2**53 - 1
"""The largest integer that JavaScript keeps exactly. A larger seed is written as a string."""
_EXCUSED = "The roster says that this student is excused, and that stays. Clear it to give a grade."


class StudentReview(NamedTuple):
    """A `StudentReview` holds the habits and the sample game for one student's feedback page."""

    habits: list[Habit] | None
    game: PlayedGame | None


@dataclass
class Results:
    """`Results` hold a finished tournament's standings, and all else that its reports show."""

    standings: Standings
    seconds: float = 0.0
    sandboxed: bool = False
    not_entered: list[LeftOut] = field(default_factory=list)
    copies: list[CopyGroup] = field(default_factory=list)
    reviews: dict[int, StudentReview] = field(default_factory=dict)
    """Each student's review, by entrant number."""
    aliases: dict[str, str] = field(default_factory=dict)
    matching: Matching | None = None
    """The matching of work to the roster's students, if there is a roster."""

    @property
    def students(self) -> list[Standing]:
        """Return the standings of the students' work, without the built-in players."""
        return [each for each in self.standings.players if each.entrant.is_student]

    @property
    def left_out(self) -> list[LeftOut]:
        """Return all who did not load or were not entered, each with the reason."""
        unloaded = [
            LeftOut(player.name, short_reason(player.charges[0].fault))
            for player in self.standings.players
            if player.charges and player.charges[0].game is None
        ]
        return [*unloaded, *self.not_entered]

    @property
    def borrowed(self) -> dict[str, dict[str, float]]:
        """Return, for each student who let built-in players choose moves, each player's share."""
        return {each.name: shares for each in self.students if (shares := each.timing.borrowed)}

    def members(self, player: Standing) -> list[Student]:
        """Return the students on the roster whose work this is."""
        work_of = self.matching.work_of if self.matching else {}
        return [student for student, work in work_of.items() if work.name == player.name]

    @property
    def to_decide(self) -> list[ItemToDecide]:
        """Return the students and the work that get no grade until the teacher has decided."""
        questions = self.matching.questions if self.matching else []
        for player in self.students:
            members = self.members(player)
            stays = old_grades_note(members)
            if reason := self._why_ungraded(player, has_old_grade=bool(stays)):
                questions.append(ItemToDecide(player.name, reason + stays))
            questions += [ItemToDecide(each.name, _EXCUSED) for each in members if each.is_excused]
        return questions

    def _why_ungraded(self, player: Standing, *, has_old_grade: bool) -> str | None:
        """Return why the teacher must decide this work's grade, or None if there is no need."""
        scale = self.standings.contest.scale
        if player.entrant.doubt:
            return player.entrant.doubt
        if not player.games and (scale or has_old_grade):
            why = (
                disqualification_text(player.charges)
                if player.disqualified
                else "had nobody to play"
            )
            return f"The work {why.removesuffix('.')}. Have it fixed, or enter a grade by hand."
        if scale and has_old_grade and player.grade is None:
            return "The rate is below the scale. Add a grade for a rate of 0, or enter one by hand."
        return None

    def as_dict(self) -> dict[str, Any]:
        """Return the results as the dictionary that is written to `standings.json`."""
        standings, contest = self.standings, self.standings.contest
        return {
            "version": VERSION,
            "to_decide": [each._asdict() for each in self.to_decide],
            "game": contest.game.name,
            "rules": contest.rules.as_dict(),
            "seed": contest.seed if contest.seed <= _LARGEST_IN_JAVASCRIPT else str(contest.seed),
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
