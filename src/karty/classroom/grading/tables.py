"""This module reads the cells of a spreadsheet that was saved as CSV or as an .xlsx workbook."""

import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path

from karty.classroom.grading.code_pages import decode_roster
from karty.core.errors import InputError, KartyError
from karty.core.files import MEGABYTE, read_bytes, read_text

Rows = list[list[str]]

_SEPARATOR_LINE = re.compile(r"sep=.\n")
_MOST_MEGABYTES = 5
_MOST_UNPACKED_MEGABYTES = 20
_MOST_ROWS, _MOST_COLUMNS = 10_000, 300


def read_table(path: Path) -> dict[str, Rows]:
    """Return the file's rows as split by each possible delimiter, keyed by that delimiter.

    A workbook has only one reading, which is listed under the comma.
    """
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"Cannot read the roster {path}. Save it as .xlsx or as CSV.")
    if path.suffix.lower() == ".xlsx":
        return {",": _workbook_rows(path)}
    text = read_text(path, "roster", _MOST_MEGABYTES, lambda data: decode_roster(data, path))
    text = text[mark.end() :] if (mark := _SEPARATOR_LINE.match(text)) else text
    try:
        return {each: list(csv.reader(io.StringIO(text), delimiter=each)) for each in ",;\t|"}
    except csv.Error as error:
        raise InputError(f"Cannot read the roster {path}: {error}.") from None


def _workbook_rows(path: Path) -> Rows:
    """Return the rows of the sheet that was open when the workbook was saved."""
    from openpyxl import load_workbook

    content = io.BytesIO(read_bytes(path, "roster", _MOST_MEGABYTES))
    too_large = InputError(
        f"The roster {path} is larger than the limit of {_MOST_ROWS:,} rows, {_MOST_COLUMNS} "
        f"columns or {_MOST_UNPACKED_MEGABYTES} MB unpacked."
    )
    try:
        with zipfile.ZipFile(content) as archive, warnings.catch_warnings(action="ignore"):
            size = sum(member.file_size for member in archive.infolist())
            if size > _MOST_UNPACKED_MEGABYTES * MEGABYTE:
                raise too_large
            sheet = load_workbook(content, read_only=True, data_only=True).active
            cells = sheet.iter_rows(max_col=_MOST_COLUMNS + 1, values_only=True)  # type: ignore[union-attr]
            rows = [_texts(row) for row in islice(cells, _MOST_ROWS + 1)]
    except KartyError:
        raise
    except Exception:  # What openpyxl raises depends on which part is damaged.
        raise InputError(f"The roster {path} is damaged, or is not an .xlsx workbook.") from None
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    if len(rows) > _MOST_ROWS or width > _MOST_COLUMNS:
        raise too_large
    return [row + [""] * (width - len(row)) for row in rows]


def _texts(row: tuple[object, ...]) -> list[str]:
    """Return the cells as text, without the empty ones at the end."""
    length = max((place for place, cell in enumerate(row, 1) if cell is not None), default=0)
    return [
        "" if cell is None else f"{cell:.15g}" if isinstance(cell, float) else str(cell)
        for cell in row[:length]
    ]
