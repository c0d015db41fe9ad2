"""This module writes the result files of a tournament, or of a class's exercise, into a folder."""

import json
import locale
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from karty.classroom import file_names
from karty.classroom.grading.class_results import ClassResults
from karty.classroom.grading.worksheet import Mark, filled_worksheet, replaced_grades
from karty.classroom.reports.archive import feedback_archive
from karty.classroom.reports.layout import Layout
from karty.core.errors import KartyError
from karty.core.files import write_atomically
from karty.lab.text_table import csv_text
from karty.text.notices import print_notice

_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;])(?=[\s"]*[=+\-@])')


class Feedback(NamedTuple):
    """`Feedback` is all that one student is told about their work."""

    comment: str
    """The sentence that goes beside their grade in the worksheet."""
    files: Mapping[str, str]
    """The text of each of their own files, by its name."""


def write_class_files(
    folder: Path,
    results: ClassResults,
    layout: Layout,
    report: str,
    ranking: str,
    feedback: Mapping[str, Feedback],
) -> list[str]:
    """Write the result files into the folder, and return their names.

    `report` and `ranking` are the pages for the teacher and for the class, and `feedback` is keyed
    by the entrants' names. `layout` is for the page about copies. Some files are written only if
    there are students, a roster, or signs of copying.
    """
    document = json.dumps(results.as_dict(), indent=2, ensure_ascii=False)
    files: dict[str, str | bytes] = {
        file_names.STANDINGS_JSON: f"{document}\n",
        file_names.REPORT: report,
        file_names.STANDINGS_CSV: spreadsheet(results, _decimal_mark()),
    }
    if feedback:
        files[file_names.CLASS_RANKING] = ranking
        own_files = {name: each.files for name, each in feedback.items()}
        files[file_names.FEEDBACK] = feedback_archive(results, own_files)
    if results.copies or results.borrowed:
        files[file_names.COPIES] = layout.render("copies", results=results)
    if results.matching:
        marks = {
            student: Mark(grade, feedback[entrant.name].comment)
            for entrant, grade, _ in results.assessments
            for student in results.members(entrant)
            if not student.is_excused
        }
        worksheet = filled_worksheet(results.matching.roster, marks)
        _keep_edited_worksheet(folder, worksheet)
        if replaced := replaced_grades(marks):
            print_notice("replaced_grades", grades="; ".join(replaced))
        files = {file_names.WORKSHEET: worksheet, **files}  # It must be older than the standings.
    for name, content in files.items():
        _write(folder / name, content)
    return list(files)


def table_rows(results: ClassResults) -> list[dict[str, object]]:
    """Return a row of the results table for each entrant, and then for all who were not entered.

    The column `left_out` gives the reason for each who was left out.
    """
    reasons, entered = dict(results.unloaded), results.rows()
    return [row | {"left_out": reasons.get(row["name"])} for row in entered] + [
        dict.fromkeys(entered[0]) | {"name": name, "left_out": reason}
        for name, reason in results.not_entered
    ]


def spreadsheet(results: ClassResults, decimal_mark: str) -> str:
    """Return the standings as CSV in the form that Excel expects.

    The text is marked as UTF-8, and has semicolons between cells if decimals have commas.
    """

    def cell(value: object) -> object:
        """Format one value for Excel, so that no part of a text can run as a formula."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float):
            return f"{value:.4f}".replace(".", decimal_mark)
        if isinstance(value, str):  # Another country's Excel may split it at , or ;
            return _FORMULA_AFTER_SEPARATOR.sub("'", value)
        return value

    rows = ({name: cell(value) for name, value in row.items()} for row in table_rows(results))
    return "\ufeff" + csv_text(rows, ";" if decimal_mark == "," else ",")


def _decimal_mark() -> str:
    """Return the decimal mark of this computer's regional settings, which its Excel follows."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return "," if locale.localeconv()["decimal_point"] == "," else "."
    except locale.Error:
        return "."
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def _keep_edited_worksheet(folder: Path, new_text: str) -> None:
    """Copy the worksheet to another name, if the teacher has changed it since the last run."""
    path, standings = folder / file_names.WORKSHEET, folder / file_names.STANDINGS_JSON
    if not path.is_file() or (content := path.read_bytes()) == new_text.encode():
        return
    if not standings.is_file() or path.stat().st_mtime > standings.stat().st_mtime:
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        _write(copy := next(name for name in names if not name.exists()), content)
        print_notice("edited_worksheet", file=str(path), copy=str(copy))


def _write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, and turn a failure into a message that says what to do."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise KartyError(
            f"Cannot write {path}: {error.strerror}. Nothing is lost: make room or close the "
            "file, and run the same command again."
        ) from error
