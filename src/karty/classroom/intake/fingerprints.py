"""This module hashes an entrant's files, so that any change to the work can be noticed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from karty.classroom.intake.files import files_in
from karty.core.errors import InputError
from karty.core.files import explaining_file_errors, read_text

UNUSABLE, BUILT_IN = "unusable", "built-in"


def fingerprint(snapshot: Path, entered: object = None) -> str:
    """Return a hash of every file in the snapshot, and of which part of them was `entered`."""
    return "3:" + digest([entered, sorted(file_digests(snapshot).items())])


def file_digests(snapshot: Path) -> dict[str, str]:
    """Return the hash of each file in the snapshot, by its relative path."""
    return {
        path.relative_to(snapshot).as_posix(): _content_digest(path) for path in files_in(snapshot)
    }


def digest(data: object) -> str:
    """Return the SHA-256 hash of the data's JSON form."""
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """Return the SHA-256 hash of a file's bytes."""
    with explaining_file_errors("read", "file", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _content_digest(path: Path) -> str:
    """Hash one file. Python is hashed as text, so its encoding and line endings do not count."""
    if path.suffix.lower() == ".py":
        with suppress(InputError):
            return digest(read_text(path, "module"))
    return file_digest(path)
