"""This module works out what each column of a roster holds, from its heading or its position."""

import re
from collections.abc import Sequence

from karty.classroom.grading.names import words_of
from karty.classroom.grading.tables import Rows
from karty.classroom.intake.entrant import Platform
from karty.core.advice import option
from karty.core.errors import InputError
from karty.text.plain import one_line

Columns = dict[str, list[int]]
"""The indexes of the columns of each kind. The kinds are the keys of `_HEADINGS`, and `own id`."""

_HEADINGS = {
    "name": "full name|name|student|student name|imie i nazwisko|nazwisko i imie|pelna nazwa|uczen",
    "first": "first name|given name|imie|imiona",
    "last": "last name|surname|family name|nazwisko",
    "id": "identifier|identyfikator|id|id number|student id|sis user id"
    "|numer id|nr albumu|numer albumu|nr indeksu|numer indeksu|indeks",
    "login": "github username|username|login|sis login id|nazwa uzytkownika",
    "group": "group|team|grupa|zespol",
    "grade": "grade|ocena",
    "maximum": "maximum grade|scale|maksymalna ocena|ocena maksymalna|skala",
    "comment": "feedback comments|komentarz zwrotny|komentarze zwrotne|informacja zwrotna",
}
_KINDS = {
    heading.replace(" ", ""): kind
    for kind, headings in _HEADINGS.items()
    for heading in headings.split("|")
}
MOODLE_ID = re.compile(r"(?P<word>[^\W\d]\D+?)\s*(?P<id>\d+)")
"""An id such as `Participant 123`, in which the word is in the teacher's language."""
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MOODLE_TIME = re.compile(r"-|(?=.*\d{4}).*\d[:.h]\s?\d\d.*")
_CANVAS_ITEM = re.compile(r"(?P<title>.+) \((?P<kind>\d+)\)")
_GRADEBOOK_ITEM = re.compile(r"[^:]+: (?P<title>.+) \((?P<kind>[^()]+)\)")
_REMARK = re.compile(r"\s[(\[].*")


def find_columns(headings: list[str], body: Rows) -> tuple[Columns, Platform | None]:
    """Return which columns hold each kind of data, and the platform that wrote the roster."""
    columns: Columns = {}
    for place, cell in enumerate(headings):
        if kind := _KINDS.get("".join(words_of(_REMARK.sub("", cell)))):
            columns.setdefault(kind, []).append(place)
    words = list(map(words_of, headings))
    has_points = any(words_of(row[0]) == ("points", "possible") for row in body[:3])
    if ("id",) in words and (has_points or ("sis", "login", "id") in words):
        return columns | {"own id": [words.index(("id",))]}, Platform.CANVAS
    cells = [[cell_at(row, place) for row in body] for place in range(len(headings))]
    if body and (moodle := _moodle_columns(cells)):
        return (moodle | columns if "name" not in columns else columns | moodle), Platform.MOODLE
    return columns, None


def gradebook_columns(
    headings: list[str], body: Rows, platform: Platform | None, assignment: str | None, game: str
) -> Columns:
    """Return the assignment's columns in a gradebook of Canvas or Moodle, which may have many."""
    pattern = _CANVAS_ITEM if platform is Platform.CANVAS else _GRADEBOOK_ITEM
    by_title: dict[str, Columns] = {}
    for place, cell in enumerate(headings):
        if item := pattern.fullmatch(cell.strip()):
            is_comment = item["kind"].lower() in ("feedback", "informacja zwrotna")
            own = by_title.setdefault(one_line(item["title"]), {})
            own.setdefault("comment" if is_comment else "grade", [place])
    if not by_title:
        return {}
    wanted = words_of(assignment or game)
    named = [title for title in by_title if assignment and words_of(title) == wanted]
    named = named or [title for title in by_title if set(wanted) <= set(words_of(title))]
    if not named and not assignment and len(by_title) == 1:
        [(title, own)] = by_title.items()
        cells = [cell_at(row, own.get("grade", [0])[0]) for row in body if row[0][:1].strip()]
        named = [] if any(map(NUMBER.fullmatch, cells)) else [title]
    if len(named) != 1:
        raise InputError(
            f"The roster has columns for {', '.join(by_title)}. Say which one is to be filled in, "
            f"with {option('--assignment', 'NAME')}."
        )
    return by_title[named[0]]


def cell_at(row: Sequence[str], place: int) -> str:
    """Return the stripped cell at this index of a roster's row, or "" if the row is too short."""
    return row[place].strip() if place < len(row) else ""


def _moodle_columns(cells: Rows) -> Columns | None:
    """Find the columns of Moodle's grading worksheet by position; return None for other tables.

    `cells` holds the table column by column. The worksheet has the same order in every language:
    the participant's id comes first, then the name. Later come the grade, the maximum or the scale,
    the times of the last changes, and the comments.
    """
    first = next((at for at, column in enumerate(cells) if _participant_word(column)), None)
    if first is None:
        return None
    columns = {"own id": [first]}
    times = [at for at, column in enumerate(cells) if all(map(_MOODLE_TIME.fullmatch, column))]
    limits = [
        place
        for place in range(first + 3, max(times, default=0))
        if len(set(cells[place])) == 1
        and (NUMBER.fullmatch(cells[place][0]) or "\n" in cells[place][0])
    ]
    if not limits:
        return columns if _participant_word(cells[first]) in ("participant", "uczestnik") else None
    grade = limits[-1] - 1
    columns |= {"grade": [grade], "maximum": [grade + 1], "group": [*range(first + 2, grade)]}
    if times[-1] < len(cells) - 1:
        columns["comment"] = [times[-1] + 1]
    if len(set(cells[first + 1])) > min(len(cells[0]) / 2, 4):  # Blind marking has a status there.
        columns["name"] = [first + 1]
    return columns


def _participant_word(column: list[str]) -> str | None:
    """Return the word that stands before a number in every cell, if there is one."""
    words = {found and found["word"].lower() for found in map(MOODLE_ID.fullmatch, column)}
    return words.pop() if len(words) == 1 else None
