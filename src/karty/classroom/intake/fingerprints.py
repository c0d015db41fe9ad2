"""What tells whether an entrant has changed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from karty.classroom.intake.files import files_in
from karty.core.errors import InputError
from karty.core.files import naming_failure, read_text

UNUSABLE, BUILT_IN = "unusable", "built-in"


def fingerprint(snapshot: Path, entered: object = None) -> str:
    """Return a hash of every file in the snapshot, and of what was `entered` from them."""
    return "3:" + digest([entered, sorted(file_digests(snapshot).items())])


def file_digests(snapshot: Path) -> dict[str, str]:
    """Python is read as text, so the way in which it was saved does not count."""
    return {path.relative_to(snapshot).as_posix(): _content(path) for path in files_in(snapshot)}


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
