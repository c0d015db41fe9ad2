"""This module fills in the templates of the task and of the skeletons."""

from pathlib import Path
from textwrap import fill

from karty.core.notation import without_accents
from karty.text.words import Words

_WIDTH = 88


def render(template: str, words: Words, **values: object) -> str:
    """Return the text of this template, which may call `say` and use these `values`."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"docstring": _docstring, "comment": _comment}
    return environment.get_template(f"{template}.j2").render(say=words.say, **values)


def _docstring(text: str, depth: int) -> str:
    """Return the text as a wrapped Python docstring, indented by `depth` spaces."""
    body = _wrapped(f'"""{text}', " " * depth)
    return f'{body}\n{" " * depth}"""' if "\n" in body else f'{body}"""'


def _comment(text: str, depth: int) -> str:
    """Return the text as a wrapped comment of Java or C++, indented by `depth` spaces.

    It has no diacritics, which a compiler on Windows may refuse.
    """
    return _wrapped(without_accents(text.replace("Ł", "L")), " " * depth + "// ")


def _wrapped(text: str, margin: str) -> str:
    """Return the text without Markdown's backticks, wrapped, with `margin` before each line."""
    return fill(text.replace("`", ""), _WIDTH, initial_indent=margin, subsequent_indent=margin)
