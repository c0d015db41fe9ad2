"""This module renders HTML pages in one layout. A page needs no other file, and no network."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from karty.classroom import phrases
from karty.classroom.own_frames import with_failing_line
from karty.classroom.reports.aliases import alias_in
from karty.classroom.reports.card_faces import card_face
from karty.core.version import VERSION
from karty.text import numbers
from karty.text.plain import printable
from karty.text.translation import say, translated
from karty.text.words import Words, capitalised

_TEMPLATES = Path(__file__).with_name("templates")
_FILTERS = {
    "as_sentence": phrases.as_sentence,
    "capitalised": capitalised,
    "counted": phrases.counted,
    "printable": printable,
    "with_failing_line": with_failing_line,
}
_FILTERS_OF_A_LANGUAGE: dict[str, Callable[..., Any]] = {
    "alias": alias_in,
    "borrowing": phrases.borrowing_text,
    "duration": numbers.duration,
    "face": card_face,
    "number": numbers.number,
    "percent": numbers.percent,
    "translated": translated,
}


class Layout:
    """A `Layout` renders pages about one class in one language, with one heading and footer."""

    def __init__(
        self,
        words: Words,
        title: str,
        terms: str,
        limits: str,
        filters: Mapping[str, Callable[..., Any]] = {},
        **values: object,
    ) -> None:
        """Set up pages with this title, the `terms` under it, and the `limits` at the foot.

        The templates may also use these `values`, and these `filters`, which are given `words`.
        """
        self.words = words
        self._environment = environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_TEMPLATES),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.policies["json.dumps_kwargs"] = {
            "separators": (",", ":"),
            "ensure_ascii": False,
        }
        environment.filters |= _FILTERS
        for name, function in {**_FILTERS_OF_A_LANGUAGE, **filters}.items():
            environment.filters[name] = partial(function, words=words)
        environment.globals |= {
            "say": partial(say, words),
            "language": words.language,
            "title": title,
            "terms": terms,
            "footer": f"{words.say('feedback.made_by', version=VERSION)} {limits}",
            **values,
        }

    def render(self, page: str, *, script: str | None = None, **details: object) -> str:
        """Render the template called `page`, with the values that all pages use and `details`.

        `script` names a file among the templates, which is put into the page. The page's
        Content-Security-Policy allows that script by its hash, and no other.
        """
        code = (_TEMPLATES / script).read_text(encoding="utf-8") if script else ""
        digest = b64encode(sha256(code.encode()).digest()).decode()
        template = self._environment.get_template(f"{page}.html.j2")
        return template.render(details, script=Markup(code), script_hash=digest)
