"""This module gathers a class's scores on an exercise, with its grades and commonest mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import TextWrapper
from typing import Any, NamedTuple

from karty.classroom.exercises.checks import CheckOutcome, CheckResult
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.exercises.scores import ScoreSheet, terms_of
from karty.classroom.grading.class_results import Assessment, ClassResults
from karty.classroom.intake.entrant import LeftOut
from karty.classroom.phrases import counted, rules_text
from karty.classroom.reports import wording
from karty.classroom.reports.writing import table_rows
from karty.classroom.scale import Scale
from karty.lab.text_table import TextTable
from karty.text.plain import printable
from karty.text.translation import ENGLISH, translatable

_MOST_MISTAKES_PRINTED = 5
_wrapped = TextWrapper(77, subsequent_indent="    ", break_on_hyphens=False).fill


class CommonMistake(NamedTuple):
    """A `CommonMistake` is one way to fail a check, with the students who failed it so."""

    example: CheckResult
    """The first of those students' result."""
    students: list[str]


@dataclass(repr=False)
class ClassScores(ClassResults):
    """`ClassScores` hold every student's score sheet, and all else that the reports show."""

    exercise: Exercise
    sheets: Sequence[ScoreSheet]
    """The students' score sheets, best first."""
    grades: Scale | None = None
    files: list[Path] = field(default_factory=list)
    """The paths of the result files that were written."""
    measure = "score"

    @property
    def scale(self) -> Scale | None:
        """Return the scale of grades, or None if no grades were asked for."""
        return self.grades

    @property
    def assessments(self) -> list[Assessment]:
        """Return each student's grade, with the reason if their work did not start."""
        return [
            Assessment(
                sheet.entrant,
                self.grade(sheet),
                why and translatable("report.exercise.not_started", why=why),
            )
            for sheet in self.sheets
            for why in [sheet.why_not_started]
        ]

    @property
    def unloaded(self) -> list[LeftOut]:
        """Return the work that did not start, each with the reason."""
        return [
            LeftOut(each.entrant.name, why) for each in self.sheets if (why := each.why_not_started)
        ]

    @property
    def checked(self) -> list[ScoreSheet]:
        """Return the sheets of the work that started, and so has a score that can be graded."""
        return [sheet for sheet in self.sheets if not sheet.why_not_started]

    @property
    def mistakes(self) -> list[CommonMistake]:
        """Return the class's mistakes, the commonest first."""
        alike: dict[tuple[str, str], list[tuple[CheckResult, str]]] = defaultdict(list)
        for place in range(len(self.exercise.checks)):
            for sheet in self.checked:
                if (check := sheet.checks[place]).result is CheckOutcome.FAILED:
                    alike[check.name, check.mistake].append((check, sheet.entrant.name))
        found = [
            CommonMistake(each[0][0], sorted(name for _, name in each)) for each in alike.values()
        ]
        return sorted(found, key=lambda mistake: -len(mistake.students))

    def grade(self, sheet: ScoreSheet) -> str | None:
        """Return the work's grade, or None if it is below the scale or is not to be graded."""
        is_graded = not (sheet.why_not_started or sheet.entrant.doubt)
        return self.scale.grade(sheet.score) if self.scale and is_graded else None

    def rank(self, sheet: ScoreSheet) -> int | None:
        """Return the work's rank, which equal scores share, or None if it did not start."""
        better = sum(other.points > sheet.points for other in self.sheets)
        return None if sheet.why_not_started else 1 + better

    def tally(self, place: int) -> Counter[CheckOutcome]:
        """Count how the check at this place in the list ended, among the work that started."""
        return Counter(sheet.checks[place].result for sheet in self.checked)

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each student, with a column for each check."""
        return [
            {name: value for name, value in self._fields(sheet).items() if name != "checks"}
            | {check.name: str(check.result) for check in sheet.checks}
            for sheet in self.sheets
        ]

    def csv_rows(self) -> list[dict[str, object]]:
        """Return the results by student, as `--format csv` prints and `pandas.DataFrame` takes."""
        return table_rows(self)

    def as_dict(self) -> dict[str, Any]:
        """Return the results as the dictionary that is written to `standings.json`."""
        return terms_of(self.exercise) | {
            "to_decide": [each._asdict() for each in self.to_decide],
            "sandbox": self.sandboxed,
            "students": list(map(self._fields, self.sheets)),
            "mistakes": [
                {"check": example.name, "mistake": example.mistake, "students": students}
                for example, students in self.mistakes
            ],
            "left_out": [each._asdict() for each in self.left_out],
            "similar": [group.names for group in self.copies],
        }

    def __repr__(self) -> str:
        """Return the scores, the commonest mistakes and the notes as plain text, for a terminal."""
        exercise = self.exercise
        rules = rules_text(exercise.game, exercise.rules, ENGLISH)
        heading = f"{exercise.game.title}: {counted(len(self.sheets), 'student')}, {rules}"
        notes = {
            "Commonest mistakes": [
                _wrapped(f"{counted(len(students), 'student')}, {example.name}: {example.mistake}")
                for example, students in self.mistakes[:_MOST_MISTAKES_PRINTED]
            ],
            "Left out": [f"{name}: {reason}" for name, reason in self.left_out_for_sure],
            "Suspiciously alike": [", ".join(group.names) for group in self.copies],
        }
        table = [self._table().text()] if self.checked else []
        return printable(
            "\n\n".join([*wording.questions(self), heading, *table, *wording.titled_lists(notes)])
        )

    def _fields(self, sheet: ScoreSheet) -> dict[str, Any]:
        """Return one student's fields of the JSON."""
        grade = {"grade": self.grade(sheet)} if self.scale else {}
        return {"rank": self.rank(sheet)} | sheet.own_fields() | grade

    def _table(self) -> TextTable:
        """Return the table of the students whose work started."""
        sheets = self.checked
        columns = {
            "Student": [wording.shorten_name(each.entrant.name) for each in sheets],
            "File": [wording.shorten_name(each.entrant.file or "") for each in sheets],
            "First failure": [each.failures[0].name if each.failures else "" for each in sheets],
            "Points": [f"{each.points}/{self.exercise.total_points}" for each in sheets],
        }
        if self.scale:
            columns["Grade"] = [self.grade(each) or "" for each in sheets]
        return TextTable(list(columns), list(zip(*columns.values(), strict=True)), 3)
