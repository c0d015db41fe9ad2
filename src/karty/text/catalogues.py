"""This module loads the message catalogues, which are the files `locales/LANGUAGE/AREA.toml`.

A message's code is `AREA.key`. Its entry is a template with `{blanks}`, or a table of plural forms
from which the `count` parameter chooses.
"""

from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "pl")
Entry = str | dict[str, str]

_LOCALES = Path(__file__).with_name("locales")


@cache
def catalogue(language: str, area: str) -> dict[str, Entry]:
    """Return all the messages of one area in this language, keyed by their full codes."""
    import tomllib

    source = (_LOCALES / language / f"{area}.toml").read_text(encoding="utf-8")
    return _flatten(area, tomllib.loads(source))


def plural_form(language: str, count: int) -> str:
    """Return the Unicode CLDR name of the plural form that this language uses for `count`.

    Polish has three forms: "one" (1 karta), "few" (2 karty, 22 karty) and "many" (5 kart).
    """
    if count == 1:
        return "one"
    if language == "en":
        return "other"
    return "few" if count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14) else "many"


def _flatten(prefix: str, table: dict[str, Any]) -> dict[str, Entry]:
    """Flatten nested TOML tables into dotted codes. A table of plural forms stays one entry."""
    entries: dict[str, Entry] = {}
    for key, value in table.items():
        if isinstance(value, dict) and "one" not in value:
            entries |= _flatten(f"{prefix}.{key}", value)
        else:
            entries[f"{prefix}.{key}"] = value
    return entries
