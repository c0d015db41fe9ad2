"""The message catalogues: `locales/LANGUAGE/AREA.toml`, whose keys are used as `AREA.key`.

An entry is a template with `{blanks}`, or a table of plural forms chosen by the `count` parameter.
"""

from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "pl")
Entry = str | dict[str, str]

_LOCALES = Path(__file__).with_name("locales")


@cache
def catalogue(language: str, area: str) -> dict[str, Entry]:
    """Every entry of one area, by its full code."""
    import tomllib

    source = (_LOCALES / language / f"{area}.toml").read_text(encoding="utf-8")
    return _flatten(area, tomllib.loads(source))


def plural_form(language: str, count: int) -> str:
    """The name that Unicode CLDR gives to the form: 1 karta, 2 karty, 5 kart, 22 karty."""
    if count == 1:
        return "one"
    if language == "en":
        return "other"
    return "few" if count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14) else "many"


def _flatten(prefix: str, table: dict[str, Any]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for key, value in table.items():
        if isinstance(value, dict) and "one" not in value:
            entries |= _flatten(f"{prefix}.{key}", value)
        else:
            entries[f"{prefix}.{key}"] = value
    return entries
