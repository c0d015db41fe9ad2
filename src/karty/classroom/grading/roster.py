"""This module reads the students from a class list, Moodle's grading worksheet or a gradebook."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from karty.classroom.grading.columns import (
    MOODLE_ID,
    Columns,
    cell_at,
    find_columns,
    gradebook_columns,
)
from karty.classroom.grading.names import words_of
from karty.classroom.grading.tables import Rows, read_table
from karty.classroom.intake.entrant import Platform
from karty.core.errors import InputError
from karty.text.plain import one_line

_MOST_TITLE_ROWS = 10
_NAMING_A_STUDENT = {"name", "last", "id", "login", "own id"}
"""The kinds of column that can identify a student."""
_SUMMARY = re.compile(
    r"((grand|class|group) )?(total|totals|sum|average|mean|median|count|razem|suma|srednia"
    r"|lacznie|ogolem|gesamt|summe)( (\d+|students?|grade|ocen|klasy|grupy|osob))*"
)
_TEST_STUDENT = re.compile(r"[0-9a-f]{40}")
"""The login of the test student that Canvas adds to a course."""


class Student(NamedTuple):
    """A `Student` holds what one row of the roster says about one student."""

    name: str
    row: int
    own_id: str | None
    """The id that the roster's platform has for this student."""
    ids: tuple[str, ...]
    """The student's other ids and logins, in lower case."""
    login: str
    groups: tuple[str, ...]
    """The cells that may name the student's team."""
    grade: str
    """The grade that the roster already has for this student."""

    @property
    def is_excused(self) -> bool:
        """Return whether the grade is EX, Canvas's mark for a student excused from the work."""
        return self.grade.upper() == "EX"


@dataclass(frozen=True)
class Roster:
    """A `Roster` holds the cells of a class list, and knows what each column means."""

    rows: Rows
    delimiter: str
    heading: int
    """The index of the spreadsheet's row that holds the headings."""
    columns: Columns
    platform: Platform | None = None

    @classmethod
    def read(cls, path: Path, assignment: str | None = None, game: str = "") -> Self:
        """Read a roster from a CSV or .xlsx file, and find its headings and columns.

        In a gradebook, the grades go to the column of `assignment`, or else to the one that is
        named after `game`.
        """
        tables = read_table(path)
        readings = [
            cls(rows, delimiter, place, *find_columns(row, _body(rows, place)))
            for delimiter, rows in tables.items()
            for place, row in enumerate(rows[:_MOST_TITLE_ROWS])
        ]
        readings = [each for each in readings if each.columns.keys() & _NAMING_A_STUDENT]
        if readings:
            roster = max(readings, key=lambda each: len(each.columns))
        else:
            roster = cls([["Name"], *_bare_names(path, tables[","])], ",", 0, {"name": [0]})
        if "grade" not in roster.columns:
            headings, body = roster.rows[roster.heading], _body(roster.rows, roster.heading)
            found = gradebook_columns(headings, body, roster.platform, assignment, game)
            roster = replace(roster, columns=roster.columns | found)
        if not roster.students:
            raise InputError(f"The roster {path} lists nobody.")
        return roster

    @cached_property
    def students(self) -> list[Student]:
        """Return the students that the roster's rows list, below the headings."""
        places = range(self.heading + 1, len(self.rows))
        students = [student for place in places if (student := self._student(place))]
        # A column that only numbers the rows from 1 does not hold ids.
        if all(str(count) in each.ids for count, each in enumerate(students, 1)):
            numbered = enumerate(students, 1)
            return [s._replace(ids=tuple({*s.ids} - {str(count)})) for count, s in numbered]
        return students

    def cells(self, place: int, kind: str) -> list[str]:
        """Return the non-empty cells of this kind in the roster's row with the index `place`."""
        cells = [cell_at(self.rows[place], column) for column in self.columns.get(kind, ())]
        if kind in ("id", "own id"):  # Some tools save the number 3101 as 3101.0.
            cells = [re.sub(r"^(\d+)[.,]0+$", r"\1", cell) for cell in cells]
        return list(filter(None, cells))

    def _student(self, place: int) -> Student | None:
        """Return the student in this row of the roster, or None if it holds no real student."""
        own_id, login, grade = (
            "".join(self.cells(place, kind)[:1]) for kind in ("own id", "login", "grade")
        )
        ids = [*self.cells(place, "id"), *self.cells(place, "login")]
        name = self._name(place) or own_id or "".join(ids[:1])
        if not name or not _is_content(self.rows[place], self.rows[self.heading]):
            return None
        if self.platform is Platform.CANVAS:
            is_test = sorted(words_of(name)) == ["student", "test"]
            if not own_id or is_test or _TEST_STUDENT.fullmatch(login):
                return None
        own_id = MOODLE_ID.sub(r"\g<id>", own_id)
        others = tuple(each.lower() for each in ids if each != own_id)
        groups, name = tuple(self.cells(place, "group")), one_line(" ".join(name.split()))
        return Student(name, place, own_id or None, others, login, groups, grade.strip("-"))

    def _name(self, place: int) -> str:
        """Return the full name in this row of the roster, put together from its name columns.

        If there is only a first or only a last name, a column called Name holds either the other
        part or the whole name.
        """
        name = "".join(self.cells(place, "name")[:1])
        first, last = (" ".join(self.cells(place, kind)) for kind in ("first", "last"))
        if first and last:
            return f"{first} {last}"
        words, part = words_of(name), words_of(first or last)
        is_whole = set(part) <= set(words) and len(words) > len(part)
        return name if is_whole else f"{first} {name} {last}".strip()


def _body(rows: Rows, heading: int) -> Rows:
    """Return the roster's rows below the headings, except blanks, repeated headings and totals."""
    return [row for row in rows[heading + 1 :] if _is_content(row, rows[heading])]


def _is_content(row: list[str], headings: list[str]) -> bool:
    """Return whether a roster's row holds data: it is not empty, the headings again, or a total."""
    label = next((words for cell in row if (words := words_of(cell)) and words[0].isalpha()), ())
    is_empty = not any(map(words_of, row))
    return not (is_empty or row == headings or _SUMMARY.fullmatch(" ".join(label)))


def _bare_names(path: Path, rows: Rows) -> Rows:
    """Return the names in a roster with no headings, and refuse one that holds more than names."""
    names = [", ".join(filter(None, map(str.strip, row))) for row in rows if _is_content(row, [])]
    names = [re.sub(r"^\d+[.)] +", "", name) for name in names]  # A list may be numbered.
    if any(re.search(r"[;\t|\d]|,.*,", name) for name in names):
        where = " on the sheet that was open when it was saved" * (path.suffix.lower() == ".xlsx")
        raise InputError(
            f"The roster {path} has no column of names{where}. Give one column the heading "
            "Full name, or give two the headings First name and Last name."
        )
    return [[name] for name in names]
