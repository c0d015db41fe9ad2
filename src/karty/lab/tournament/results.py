"""The three files that a finished tournament leaves beside its store."""

import json
import locale
import re
from pathlib import Path

from karty.core.errors import KartyError
from karty.lab.text_table import csv_text
from karty.lab.tournament import file_names
from karty.lab.tournament.report import report_html
from karty.lab.tournament.standings import Standings

_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;])(?=[\s"]*[=+\-@])')


def write_results(standings: Standings, folder: Path) -> None:
    document = json.dumps(standings.as_dict(), indent=2, ensure_ascii=False)
    _write(folder / file_names.STANDINGS_JSON, f"{document}\n")
    _write(folder / file_names.REPORT, report_html(standings, folder))
    _write(folder / file_names.STANDINGS_CSV, spreadsheet(standings, _decimal_mark()))


def spreadsheet(standings: Standings, decimal_mark: str) -> str:
    """CSV as Excel expects it: marked as UTF-8, and with semicolons where decimals have commas."""

    def cell(value: object) -> object:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float):
            return f"{value:.4f}".replace(".", decimal_mark)
        if isinstance(value, str):  # Another country's Excel would split it there.
            return _FORMULA_AFTER_SEPARATOR.sub("'", value)
        return value

    rows = (
        {name: cell(value) for name, value in player.row().items()} for player in standings.players
    )
    return "\ufeff" + csv_text(rows, ";" if decimal_mark == "," else ",")


def _decimal_mark() -> str:
    """That of this computer's regional settings, which its Excel follows."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return "," if locale.localeconv()["decimal_point"] == "," else "."
    except locale.Error:
        return "."
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def _write(path: Path, text: str) -> None:
    """Whole or not at all."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise KartyError(
            f"Cannot write {path}: {error.strerror}. The games are safe: make room or close the "
            "file, and run the same command again."
        ) from error
