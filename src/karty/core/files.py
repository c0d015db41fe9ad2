"""This module reads text files in several encodings, and writes files atomically.

In its functions, `kind` is what an error message calls the file, such as "record".
"""

import math
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from karty.core.errors import InputError
from karty.core.translatable import Parameter, Translatable

PathLike = str | os.PathLike[str]
MEGABYTE = 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1250"]
_NON_TEXT_SIGNATURES = {
    b"PK\x03\x04": Translatable("a zip archive or a Word document", "error.file.zip"),
    b"{\\rtf": Translatable("rich text (RTF)", "error.file.rtf"),
}
"""The first bytes of formats that people mistake for plain text, with each format's name."""


def read_bytes(path: PathLike, kind: str, most_megabytes: int = 1) -> bytes:
    """Return a file's bytes, or raise `InputError` if it is unreadable or too large."""
    with explaining_file_errors("read", kind, path), Path(path).open("rb") as file:
        data = file.read(most_megabytes * MEGABYTE + 1)
    if len(data) > most_megabytes * MEGABYTE:
        reason = f"The {kind} {path} is larger than the limit of {most_megabytes} MB."
        raise _file_error(reason, "too_large", path, megabytes=most_megabytes)
    return data


def read_text(path: PathLike, kind: str, most_megabytes: int = 1) -> str:
    """Return the text of a file in Unicode or Windows-1250, with line feeds as its line endings."""
    data = read_bytes(path, kind, most_megabytes)
    for start, what in _NON_TEXT_SIGNATURES.items():
        if data.startswith(start):
            reason = f"The {kind} {path} is {what}. Save it as plain text."
            raise _file_error(reason, "not_plain", path, what=what)
    text = _decode(data)
    if text is None or "\0" in text:
        reason = f"The {kind} {path} is not text in UTF-8, UTF-16 or Windows-1250."
        raise _file_error(reason, "not_text", path)
    # An editor may double the byte order mark, and old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def write_new(path: PathLike, kind: str, text: str | Iterable[str]) -> None:
    """Write a new file in UTF-8, either whole or not at all. An existing file is an error."""
    with explaining_file_errors("write", kind, path):
        if os.path.lexists(path):
            raise FileExistsError
        with temporary_draft(Path(path), [text] if isinstance(text, str) else text) as draft:
            Path(path).touch(exist_ok=False)  # Another program may have made it meanwhile.
            draft.replace(path)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write a file atomically, so that a full disk or a killed process leaves it as it was."""
    with temporary_draft(path, [content]) as draft:
        draft.replace(path)


@contextmanager
def temporary_draft(path: Path, parts: Iterable[str | bytes]) -> Iterator[Path]:
    """Write `parts` to a temporary file, flush it to the disk, and yield its path.

    The caller can then move the file to `path`. Otherwise it is deleted when the block ends.
    """
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".karty-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
            file.flush()
            os.fsync(file.fileno())
        yield draft


@contextmanager
def explaining_file_errors(verb: str, kind: str, path: PathLike) -> Iterator[None]:
    """Turn a failure to use `path` in the block into an `InputError` that names the cause."""
    try:
        yield
    except (OSError, ValueError) as error:  # A null byte in a path raises ValueError.
        cause = getattr(error, "strerror", None) or str(error)
        if os.path.isdir(path):  # noqa: PTH112 (Unlike `Path.is_dir`, this never raises.)
            cause = Translatable("it is a folder", "error.file.folder")
        elif isinstance(error, FileNotFoundError) and verb == "read":
            cause = Translatable("there is no such file", "error.file.missing")
        elif isinstance(error, FileNotFoundError):
            cause = "its folder does not exist"
        elif isinstance(error, FileExistsError):
            cause = "it exists already, and is left as it is"
        reason = f"Cannot {verb} the {kind} {path}: {cause}."
        raise _file_error(reason, "unusable", path, cause=cause) from None


def _file_error(english: str, code: str, path: PathLike, **params: Parameter) -> InputError:
    """Return an error about a file, whose translation is the message `error.file.<code>`."""
    return InputError(Translatable(english, f"error.file.{code}", {"path": str(path), **params}))


def _decode(data: bytes) -> str | None:
    """Decode `data` in the encoding whose result looks most like code. Return None if none fits."""
    # This library is slow to import, and most commands read no file.
    from charset_normalizer import from_bytes

    # The library's own ranking is made for prose, and takes "K♠" in UTF-8 for Windows-1250.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    return max(map(str, readings), key=_likeness_to_code, default=None)


def _likeness_to_code(text: str) -> float:
    """Score how much a decoded text looks like source code or options. Higher is more alike.

    Such files consist mostly of ASCII letters and spaces, and hold no null character.
    """
    plain = len(re.sub(r"[^A-Za-z \n]+", "", text))
    return (plain - text.count("\0")) / (len(text) or 1)
