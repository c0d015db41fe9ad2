"""This module fills in a roster's grades, in the form in which its platform imports them."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from karty.classroom.grading.columns import NUMBER
from karty.classroom.grading.comments import without_own_sentences
from karty.classroom.grading.roster import Roster, Student
from karty.classroom.intake.entrant import Platform
from karty.classroom.scale import Scale
from karty.core.advice import option
from karty.core.errors import InputError
from karty.text.plain import one_line

_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d\s.,()-]*$))")
"""The start of a spreadsheet formula. A signed number, such as a phone number, is not one."""


class Mark(NamedTuple):
    """A `Mark` is the grade and the comment to be written in one student's row of the roster."""

    grade: str | None
    comment: str


def roster_for_grades(
    path: Path | None, assignment: str | None, game: str, scale: Scale | None
) -> Roster | None:
    """Read the roster, if one is given, and check that its platform accepts the scale's grades."""
    roster = None if path is None else Roster.read(path, assignment, game)
    if roster and scale:
        check_scale(roster, scale)
    return roster


def check_scale(roster: Roster, scale: Scale) -> None:
    """Raise `InputError` if the scale has a grade that Moodle would silently skip on import."""
    if not (limit := _maximum_or_scale(roster)):
        return
    options = [line.strip() for line in limit.split("\n")]
    for grade, _ in scale.steps:
        if NUMBER.fullmatch(limit):
            is_taken = NUMBER.fullmatch(grade) and _number(grade) <= _number(limit)
            allowed = f"numbers from 0 to {limit}"
        else:
            is_taken, allowed = grade in options, f"only {one_line(', '.join(options))}"
        if not is_taken:
            raise InputError(
                f"Moodle would skip the grade {grade}, since this assignment takes {allowed}. "
                f"Change {option('--grades')}, or the assignment's settings."
            )


def filled_worksheet(roster: Roster, marks: Mapping[Student, Mark]) -> str:
    """Return the roster as CSV with these marks filled in. The teacher's own comments are kept."""
    width = max(map(len, roster.rows))
    rows = [row.copy() for row in roster.rows]
    places = {kind: own[0] for kind, own in roster.columns.items() if own}
    for kind, title in {"grade": "Grade", "comment": "Result"}.items():
        # Canvas would take a column of comments for a new assignment.
        if kind not in places and (kind == "grade" or roster.platform is not Platform.CANVAS):
            places[kind], width = width, width + 1
            rows[roster.heading] = [*_padded(rows[roster.heading], width - 1), title]
    for student in roster.students:
        rows[student.row] = _padded(rows[student.row], width)
        if roster.platform is Platform.CANVAS and student.own_id:
            rows[student.row][places["own id"]] = student.own_id
    for student, (grade, comment) in marks.items():
        row = rows[student.row]
        if grade:
            row[places["grade"]] = _as_the_platform_writes(grade, roster)
        if "comment" in places:
            own = without_own_sentences(row[places["comment"]].replace(comment, ""))
            row[places["comment"]] = f"{own.strip()} {comment}".strip()
    out = io.StringIO()
    delimiter = "," if roster.platform is Platform.MOODLE else roster.delimiter
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(
        [
            _escape_formula(cell, is_comment=at == places.get("comment"))
            for at, cell in enumerate(row)
        ]
        for row in rows
    )
    return f"\ufeff{out.getvalue()}"


def replaced_grades(marks: Mapping[Student, Mark]) -> list[str]:
    """Return each student whose grade on the roster these marks change, with both grades."""

    def value(grade: str) -> object:
        return _number(grade) if NUMBER.fullmatch(grade) else grade

    return [
        one_line(f"{student.name}: {student.grade} → {mark.grade}")
        for student, mark in marks.items()
        if student.grade.strip("- ")  # Moodle writes a dash for no grade.
        if mark.grade and value(student.grade) != value(mark.grade)
    ]


def _maximum_or_scale(roster: Roster) -> str:
    """Return the highest grade of Moodle's assignment, or its scale with a grade on each line."""
    cells = roster.cells(roster.students[0].row, "maximum")
    return cells[0] if cells and roster.platform is Platform.MOODLE else ""


def _as_the_platform_writes(grade: str, roster: Roster) -> str:
    """Return the grade with the decimal mark that Moodle expects, as seen in the maximum grade."""
    if NUMBER.fullmatch(limit := _maximum_or_scale(roster)):
        return re.sub("[.,]", "," if "," in limit else ".", grade)
    return grade


def _number(text: str) -> float:
    """Parse a number that has a decimal point or a decimal comma."""
    return float(text.replace(",", "."))


def _padded(row: list[str], width: int) -> list[str]:
    """Return a spreadsheet's row with empty cells added, so that it has at least `width` cells."""
    return row + [""] * (width - len(row))


def _escape_formula(cell: str, *, is_comment: bool) -> str:
    """Put an apostrophe before a cell that a spreadsheet would otherwise run as a formula.

    A comment that begins with a plus or a dash and a space is the teacher's own, and is left alone.
    """
    is_formula = _FORMULA.match(cell) and not (is_comment and cell[:2] in ("+ ", "- "))
    return f"'{cell}" if is_formula else cell
