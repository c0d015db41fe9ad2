"""A class list, or Moodle's grading worksheet, as a spreadsheet saves it; and who is who in it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from karty.core.errors import InputError
from karty.core.files import read_text
from karty.core.notation import without_accents
from karty.lab.tournament.intake.entrant import Entrant, LeftOut
from karty.text.plain import one_line

_HEADINGS = {
    "name": "full name|name|student|student name|imie i nazwisko|nazwisko i imie|pelna nazwa|uczen",
    "first": "first name|given name|imie|imiona",
    "last": "last name|surname|family name|nazwisko",
    "id": "identifier|identyfikator|github username|id|id number|student id|username|login"
    "|numer id|nr albumu|numer albumu|nr indeksu|numer indeksu|indeks",
    "grade": "grade|ocena",
    "comment": "feedback comments|komentarz zwrotny|komentarze zwrotne|informacja zwrotna",
}
_MOODLE_ID = re.compile(r"(?:participant|uczestnik)\s*(\d+)", re.IGNORECASE)
_REMARK = re.compile(r"\s[(\[].*")
_SEPARATOR_LINE = re.compile(r"sep=.\n")
_FORMULA = re.compile(r"\s*(?:[=+@]|-(?![\d.,]*\s*$))")
_NAMESAKES = "Several have this name, and no id tells whose work is whose."
_MOST_TITLE_ROWS = 10
_MOST_MEGABYTES = 5


class Student(NamedTuple):
    name: str
    ids: tuple[str, ...]
    row: int


@dataclass(frozen=True)
class Roster:
    rows: list[list[str]]
    delimiter: str
    heading: int | None
    """The row of the headings, unless it is a bare list of names."""
    columns: dict[str, list[int]]
    """By the keys of `_HEADINGS`."""

    @classmethod
    def read(cls, path: Path) -> Self:
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"The roster {path} is a workbook. Save it as CSV.")
        text = read_text(path, "roster", _MOST_MEGABYTES)
        text = text[mark.end() :] if (mark := _SEPARATOR_LINE.match(text)) else text
        try:
            tables = {each: list(csv.reader(io.StringIO(text), delimiter=each)) for each in ",;\t|"}
        except csv.Error as error:
            raise InputError(f"Cannot read the roster {path}: {error}.") from None
        readings = [
            cls(rows, delimiter, place, columns)
            for delimiter, rows in tables.items()
            for place, row in enumerate(rows[:_MOST_TITLE_ROWS])
            if {"name", "last", "id"} & (columns := _columns(row)).keys()
        ]
        if readings:
            roster = max(readings, key=lambda each: len(each.columns))
        elif re.search(r"[;\t|\d]|,.*,", text):
            raise InputError(
                f"The roster {path} has no column of names. Head it Full name, or head two of them "
                "First name and Last name."
            )
        else:
            roster = cls([[", ".join(row)] for row in tables[","]], ",", None, {"name": [0]})
        if not roster.students():
            raise InputError(f"The roster {path} lists nobody.")
        return roster

    def students(self) -> list[Student]:
        students, first_row = [], 0 if self.heading is None else self.heading + 1
        for place, row in enumerate(self.rows[first_row:], first_row):
            ids = [_MOODLE_ID.sub(r"\1", cell) for cell in self._cells(row, "id")]
            parts = [*self._cells(row, "first"), *self._cells(row, "last")]
            names = self._cells(row, "name")[:1]
            # Beside a surname, a column called Name holds the first name.
            names = [*names, *parts] if "first" not in self.columns else parts or names
            is_heading = self.heading is not None and row == self.rows[self.heading]
            if (names or ids) and not is_heading:
                name = " ".join(dict.fromkeys(" ".join(names or ids[:1]).split()))
                students.append(Student(one_line(name), tuple(ids), place))
        return students

    def match(self, entrants: Sequence[Entrant]) -> dict[Student, Entrant]:
        """By the platform's id; then by a name that only one student and one entrant have."""
        students, found = self.students(), {}
        by_id = {id.lower(): student for student in students for id in student.ids}
        listed = {_key(student.name) for student in students}
        for entrant in entrants:
            student = by_id.get((entrant.id or entrant.name).lower())
            # A list's own numbers may meet the platform's by chance, which the names then show.
            key = _key(entrant.name)
            if student and (key == _key(student.name) or key not in listed):
                found[student] = entrant
        free = [each for each in entrants if each not in found.values()]
        by_name = {_key(each.name): each for each in free}
        claims = Counter(_key(each.name) for each in free)
        claims.update(_key(each.name) for each in students if each not in found)
        for student in students:
            if student not in found and claims[key := _key(student.name)] == 2 and key in by_name:
                found[student] = by_name[key]
        return found

    def absentees(self, entrants: Sequence[Entrant]) -> list[LeftOut]:
        """Those on the roster whose work is not among the entrants, or cannot be told there."""
        found = self.match(entrants)
        unclaimed = {_key(each.name) for each in entrants if each not in found.values()}
        return [
            LeftOut(each.name, _NAMESAKES if _key(each.name) in unclaimed else "Handed in nothing.")
            for each in self.students()
            if each not in found
        ]

    def filled(self, marks: Mapping[int, tuple[str, str]]) -> str:
        """The same table, with a grade and a comment in these rows. "" changes nothing."""
        rows = [row.copy() for row in self.rows]
        if self.heading is None:
            rows, marks = [["Name"], *rows], {row + 1: mark for row, mark in marks.items()}
        headings = rows[self.heading or 0]
        for part, (key, title) in enumerate({"grade": "Grade", "comment": "Result"}.items()):
            if key not in self.columns:
                headings += [""] * (max(map(len, rows)) - len(headings)) + [title]
            column = self.columns[key][0] if key in self.columns else len(headings) - 1
            for place, mark in marks.items():
                rows[place] += [""] * (column + 1 - len(rows[place]))
                rows[place][column] = mark[part] or rows[place][column]
        out = io.StringIO()
        writer = csv.writer(out, delimiter=self.delimiter, lineterminator="\n")
        writer.writerows(
            [f"'{each}" if _FORMULA.match(each) else each for each in row] for row in rows
        )
        return f"\ufeff{out.getvalue()}"

    def _cells(self, row: list[str], key: str) -> list[str]:
        cells = (row[column].strip() for column in self.columns.get(key, ()) if column < len(row))
        return list(filter(None, cells))


def _columns(row: list[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for place, cell in enumerate(row):
        for key, headings in _HEADINGS.items():
            if "".join(_words(_REMARK.sub("", cell))) in headings.replace(" ", "").split("|"):
                columns.setdefault(key, []).append(place)
    return columns


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", without_accents(text.lower()))


def _key(name: str) -> tuple[str, ...]:
    """The same for `Żak, Łucja`, `lucja_zak` and `Łucja Żak#2`."""
    return tuple(sorted(_words(re.sub(r"#\d+$", "", name))))
