"""What tells whether an entrant has changed."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from karty.core.errors import InputError
from karty.core.files import naming_failure, read_text
from karty.lab.tournament.intake.files import files_in

UNUSABLE, BUILT_IN = "unusable", "built-in"
_PREFIX = "2:"
"""Those of format 1 have none."""
_LOG = re.compile(r".*\.log|(.*[_.-])?logs?([_.-].*|\d*)\.txt", re.IGNORECASE)


def fingerprint(snapshot: Path, *entered: object) -> str:
    """Of all the files but logs, and of what was `entered` from them.

    Python is read as text, so the way in which it was saved does not count.
    """
    files = {
        path.relative_to(snapshot).as_posix(): _content(path)
        for path in files_in(snapshot)
        if not _LOG.fullmatch(path.name) and path.suffix.lower() != ".ipynb"
    }
    return _PREFIX + digest([entered, sorted(files.items())])


def is_of_format_1(stored: str) -> bool:
    return not stored.startswith((_PREFIX, BUILT_IN, UNUSABLE))


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with naming_failure("read", "file", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _content(path: Path) -> str:
    if path.suffix.lower() == ".py":
        with suppress(InputError):
            return digest(read_text(path, "module"))
    return file_digest(path)
