"""This module writes the result files of a finished tournament into its folder."""

import json
import locale
import re
from pathlib import Path

from karty.classroom import file_names
from karty.classroom.grading.results import Results
from karty.classroom.grading.roster import Student
from karty.classroom.grading.worksheet import Mark, filled_worksheet
from karty.classroom.reports.feedback import feedback_archive
from karty.classroom.reports.pages import render, report_html
from karty.classroom.reports.wording import result_sentence
from karty.core.errors import KartyError
from karty.core.files import write_atomically
from karty.lab.text_table import csv_text

_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;])(?=[\s"]*[=+\-@])')


def write_results(results: Results, folder: Path) -> list[str]:
    """Write the result files into the folder, and return their names.

    Some are written only if there are students, a roster, or signs of copying.
    """
    standings = results.standings
    document = json.dumps(results.as_dict(), indent=2, ensure_ascii=False)
    files: dict[str, str | bytes] = {
        file_names.STANDINGS_JSON: f"{document}\n",
        file_names.REPORT: report_html(results, folder),
        file_names.STANDINGS_CSV: spreadsheet(results, _decimal_mark()),
    }
    if results.students:
        files[file_names.CLASS_RANKING] = render("ranking", standings, aliases=results.aliases)
        files[file_names.FEEDBACK] = feedback_archive(results)
    if results.copies or results.borrowed:
        files[file_names.COPIES] = render("copies", standings, results=results)
    if results.matching:
        files[file_names.WORKSHEET] = filled_worksheet(results.matching.roster, _marks(results))
    for name, content in files.items():
        _write(folder / name, content)
    return list(files)


def table_rows(results: Results) -> list[dict[str, object]]:
    """Return a row of the results table for each entrant, and then for all who were not entered.

    The column `left_out` gives the reason for each who was left out.
    """
    reasons, rows = dict(results.left_out), results.standings.rows()
    rows += [dict.fromkeys(rows[0]) | {"name": name} for name, _ in results.not_entered]
    return [row | {"left_out": None if row["games"] else reasons.get(row["name"])} for row in rows]


def _marks(results: Results) -> dict[Student, Mark]:
    """Return the grade and the comment for each matched student who is not excused."""
    return {
        student: Mark(player.grade, result_sentence(player, results.standings))
        for player in results.students
        for student in results.members(player)
        if not student.is_excused
    }


def spreadsheet(results: Results, decimal_mark: str) -> str:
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


def _write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, and turn a failure into a message that says what to do."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise KartyError(
            f"Cannot write {path}: {error.strerror}. The games are safe: make room or close the "
            "file, and run the same command again."
        ) from error
