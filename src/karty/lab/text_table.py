"""This module formats rows of results as plain text, HTML and CSV.

Each format escapes the names that users chose, so that they are only ever read as text.
"""

import csv
import html
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from karty.text.plain import one_line

_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class TextTable:
    """A `TextTable` lays out headings and rows in aligned columns, as plain text or as HTML."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    """The number of leading columns that are aligned left. The others hold numbers."""

    def text(self) -> str:
        """Return the table as plain text in aligned columns, with dashes under the headings."""
        from rich.cells import cell_len

        lines = [[one_line(cell) for cell in row] for row in (self.headings, *self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])

        def padded(column: int, cell: str) -> str:
            gap = " " * (widths[column] - cell_len(cell))
            return cell + gap if column < self.text_columns else gap + cell

        return "\n".join(
            "  ".join(padded(*cell) for cell in enumerate(line)).rstrip() for line in lines
        )

    def html(self) -> str:
        """Return the table as an HTML `<table>`, with every cell escaped."""

        def line(tag: str, cells: Sequence[str]) -> str:
            sides = ["left"] * self.text_columns + ["right"] * len(cells)
            return "".join(
                f'<{tag} style="text-align: {side}">{html.escape(cell)}</{tag}>'
                for side, cell in zip(sides, cells, strict=False)
            )

        body = "".join(f"<tr>{line('td', row)}</tr>" for row in self.rows)
        return f"<table><thead><tr>{line('th', self.headings)}</tr></thead>{body}</table>"


def csv_text(rows: Iterable[Mapping[str, object]], delimiter: str = ",") -> str:
    """Return rows that have the same keys as CSV, with a header row and with formulas escaped."""
    listed = [
        {name: text_cell(value) if isinstance(value, str) else value for name, value in row.items()}
        for row in rows
    ]
    out = io.StringIO()
    names = list(listed[0]) if listed else []
    writer = csv.DictWriter(out, names, delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(listed)
    return out.getvalue()


def text_cell(value: str) -> str:
    """Return the value on one line, escaped so that no spreadsheet takes it for a formula."""
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
