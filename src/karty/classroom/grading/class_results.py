"""This module holds what a tournament and an exercise both know about a class once it is graded."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from karty.classroom.grading.copies import CopyGroup, find_copies
from karty.classroom.grading.matching import ItemToDecide, Matching, old_grades_note
from karty.classroom.grading.roster import Roster, Student
from karty.classroom.intake.entrant import Entrant, LeftOut
from karty.classroom.scale import Scale
from karty.core.translatable import joined, rewritten
from karty.text.translation import translatable

_LARGEST_IN_JAVASCRIPT = 2**53 - 1


class Assessment(NamedTuple):
    """An `Assessment` holds the grade of one student's work, if it has one."""

    entrant: Entrant
    grade: str | None
    why_no_result: str | None = None
    """Why there is nothing to grade, worded to follow "The work", as in "did not load"."""


@dataclass(kw_only=True)
class ClassResults(ABC):
    """`ClassResults` say whose each work is, who is left out, and what the teacher must decide."""

    sandboxed: bool = False
    not_entered: list[LeftOut] = field(default_factory=list)
    copies: list[CopyGroup] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    matching: Matching | None = None
    """The matching of work to the roster's students, if there is a roster."""
    measure: ClassVar[str]
    """The name of the number that the scale turns into a grade, such as "rate"."""

    @property
    @abstractmethod
    def scale(self) -> Scale | None:
        """Return the scale of grades, or None if no grades were asked for."""

    @property
    @abstractmethod
    def assessments(self) -> list[Assessment]:
        """Return the assessment of each student's work."""

    @property
    @abstractmethod
    def unloaded(self) -> list[LeftOut]:
        """Return the work that did not load, each with the reason."""

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """Return a flat row of results for each entrant, best first."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """Return the results as the dictionary that is written to `standings.json`."""

    def review_class(
        self, works: Sequence[Entrant], starters: Mapping[str, str], roster: Roster | None
    ) -> None:
        """Find the copies among the students' `works`, and match the works to any roster.

        `starters` holds the code that the students were given, by file name.
        """
        self.copies = find_copies(starters, works)
        if roster:
            self.matching = Matching(roster, works, self.not_entered)
            self.not_entered = self.not_entered + self.matching.without_work

    @property
    def left_out(self) -> list[LeftOut]:
        """Return all who did not load or were not entered, each with the reason."""
        return [*self.unloaded, *self.not_entered]

    @property
    def left_out_for_sure(self) -> list[LeftOut]:
        """Return those who are left out, except any about whom the teacher has yet to decide."""
        asked = {each.name for each in self.to_decide}
        return [each for each in self.left_out if each.name not in asked]

    @property
    def alike(self) -> set[str]:
        """Return the names of the students whose work is like a classmate's."""
        return {name for group in self.copies for name in group.names}

    @property
    def borrowed(self) -> dict[str, dict[str, float]]:
        """Return, for each student who let built-in players choose moves, each player's share."""
        return {}

    def members(self, entrant: Entrant) -> list[Student]:
        """Return the students on the roster whose work this is."""
        work_of = self.matching.work_of if self.matching else {}
        return [student for student, work in work_of.items() if work.name == entrant.name]

    @property
    def to_decide(self) -> list[ItemToDecide]:
        """Return the students and the work that get no grade until the teacher has decided."""
        questions = self.matching.questions if self.matching else []
        for work in self.assessments:
            members = self.members(work.entrant)
            stays = old_grades_note(members)
            if reason := self._why_ungraded(work, has_old_grade=bool(stays)):
                questions.append(ItemToDecide(work.entrant.name, joined(reason, stays)))
            excused = translatable("roster.excused")
            questions += [ItemToDecide(each.name, excused) for each in members if each.is_excused]
        return questions

    def _why_ungraded(self, work: Assessment, *, has_old_grade: bool) -> str | None:
        """Return why the teacher must decide this work's grade, or None if there is no need."""
        if work.entrant.doubt:
            return work.entrant.doubt
        if work.why_no_result and (self.scale or has_old_grade):
            why = rewritten(work.why_no_result, lambda text: text.removesuffix("."))
            return translatable("roster.no_result", why=why)
        if self.scale and has_old_grade and work.grade is None:
            return translatable(f"roster.below_scale.{self.measure}")
        return None


def seed_for_json(seed: int) -> int | str:
    """Return the seed as it is or, if JavaScript would round it, as a string."""
    return seed if seed <= _LARGEST_IN_JAVASCRIPT else str(seed)
