"""This module displays a result as blocks of text, in a terminal or in a notebook."""

from abc import ABC, abstractmethod
from html import escape
from textwrap import fill
from typing import Any, NamedTuple

from karty.core.files import PathLike
from karty.lab.text_table import TextTable

_WIDTH = 80


class Code(NamedTuple):
    """A `Code` block holds lines that keep their layout, so that they can be copied."""

    lines: str

    def text(self) -> str:
        """Return the lines unchanged, for a terminal."""
        return self.lines

    def html(self) -> str:
        """Return the lines escaped in a `<pre>` element, for a notebook."""
        return f'<pre style="white-space: pre-wrap">{escape(self.lines)}</pre>'


Block = str | TextTable | Code


def paragraph(text: str, indent: str = "") -> str:
    """Wrap text to the report's width, without splitting long words such as players' names."""
    whole: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return fill(text, _WIDTH, subsequent_indent=indent, **whole)


class Displayed(ABC):
    """A `Displayed` result can present itself as text, as HTML, as data and as a plot."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """Return the data that `--format json` prints."""

    @abstractmethod
    def csv_rows(self) -> list[dict[str, Any]]:
        """Return the lines that `--format csv` prints, each as a dict keyed by column name."""

    @abstractmethod
    def plot(self, path: PathLike) -> None:
        """Save a plot of the result as a PNG or SVG file."""

    @abstractmethod
    def _report(self) -> list[Block]:
        """Return the blocks from which both the text and the HTML are made."""

    def __repr__(self) -> str:
        """Return the whole report as plain text, with a blank line between its blocks."""
        return "\n\n".join(
            block if isinstance(block, str) else block.text() for block in self._report()
        )

    def _repr_html_(self) -> str:
        """Return the whole report as HTML, which a Jupyter notebook displays."""
        return "".join(
            f"<p>{escape(block)}</p>" if isinstance(block, str) else block.html()
            for block in self._report()
        )
