"""A result as blocks of text, which show in a terminal and in a notebook."""

from abc import ABC, abstractmethod
from html import escape
from textwrap import fill
from typing import Any, NamedTuple

from karty.core.files import PathLike
from karty.lab.text_table import TextTable

_WIDTH = 80


class Code(NamedTuple):
    """Lines that keep their layout, to be copied."""

    lines: str

    def text(self) -> str:
        return self.lines

    def html(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(self.lines)}</pre>'


Block = str | TextTable | Code


def paragraph(text: str, indent: str = "") -> str:
    """Sentences broken into lines; a player's name stays whole."""
    whole: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return fill(text, _WIDTH, subsequent_indent=indent, **whole)


class Displayed(ABC):
    """What a command found: as text, as HTML, as data and as a plot."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""

    @abstractmethod
    def csv_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints."""

    @abstractmethod
    def plot(self, path: PathLike) -> None:
        """Draw it, as PNG or SVG."""

    @abstractmethod
    def _report(self) -> list[Block]: ...

    def __repr__(self) -> str:
        return "\n\n".join(
            block if isinstance(block, str) else block.text() for block in self._report()
        )

    def _repr_html_(self) -> str:
        return "".join(
            f"<p>{escape(block)}</p>" if isinstance(block, str) else block.html()
            for block in self._report()
        )
