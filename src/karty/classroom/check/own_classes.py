"""This module recognises a solution of an exercise that was handed in as if it were a strategy."""

import re
from contextlib import suppress
from pathlib import Path

from karty.classroom.intake.classes import strategy_classes
from karty.classroom.intake.files import files_in
from karty.classroom.intake.notebooks import PYTHON, source_of
from karty.classroom.intake.snapshots import OTHER_LANGUAGES
from karty.core.errors import InputError

_SIGN = re.compile(r"""\b(class|struct|record) +(Card|Deck|Effect|Karta|Talia)\b|["']totals\b""")


def has_own_classes(folder: Path, base: type) -> bool:
    """Return whether the files define cards or print a round's totals, and extend no `base`."""
    sources = {}
    for file in files_in(folder):
        if file.suffix.lower() in (*PYTHON, *OTHER_LANGUAGES):
            with suppress(InputError):
                sources[str(file)] = source_of(file)
    has_strategy = any(each.node for each in strategy_classes(sources, base))
    return not has_strategy and any(map(_SIGN.search, sources.values()))
