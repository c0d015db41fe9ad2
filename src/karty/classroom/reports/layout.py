"""This module renders HTML pages in one layout. A page needs no other file, network or script."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import jinja2

from karty.classroom import phrases
from karty.core.version import VERSION
from karty.text.plain import printable

_FILTERS = {
    "borrowing": phrases.borrowing_text,
    "counted": phrases.counted,
    "percent": "{:.1%}".format,
    "printable": printable,
}


class Layout:
    """A `Layout` renders the pages about one class, which share their heading and their footer."""

    def __init__(
        self,
        title: str,
        terms: str,
        limits: str,
        filters: Mapping[str, Callable[..., Any]],
        **values: object,
    ) -> None:
        """Set up pages with this title, the `terms` under it, and the `limits` at the foot.

        The templates may also use these `filters` and `values`.
        """
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.filters |= {**_FILTERS, **filters}
        footer = f"Made by karty {VERSION}. {limits}"
        self._values = {
            "title": title,
            "terms": terms,
            "footer": footer,
            "language": "en",
            **values,
        }

    def render(self, page: str, **details: object) -> str:
        """Render the template called `page`, with the values that all pages use and `details`."""
        return self._environment.get_template(f"{page}.html.j2").render(self._values | details)
