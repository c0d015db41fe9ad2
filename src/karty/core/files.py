"""Reading text as editors really save it, writing a file whole, and naming what went wrong."""

import math
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from karty.core.errors import InputError

PathLike = str | os.PathLike[str]
MEGABYTE = 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1250"]
_NOT_TEXT = {b"PK\x03\x04": "a zip archive or a Word document", b"{\\rtf": "rich text (RTF)"}


def read_bytes(path: PathLike, kind: str, most_megabytes: int = 1) -> bytes:
    with naming_failure("read", kind, path), Path(path).open("rb") as file:
        data = file.read(most_megabytes * MEGABYTE + 1)
    if len(data) > most_megabytes * MEGABYTE:
        raise InputError(f"The {kind} {path} is larger than the limit of {most_megabytes} MB.")
    return data


def read_text(path: PathLike, kind: str, most_megabytes: int = 1) -> str:
    """A whole file in Unicode or Windows-1250, with every line ended by a line feed alone."""
    data = read_bytes(path, kind, most_megabytes)
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"The {kind} {path} is {what}. Save it as plain text.")
    text = _decoded(data)
    if text is None or "\0" in text:
        raise InputError(f"The {kind} {path} is not text in UTF-8, UTF-16 or Windows-1250.")
    # A mark may be doubled by an editor, and old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def write_new(path: PathLike, kind: str, text: str | Iterable[str]) -> None:
    """Write a file that does not exist yet, in UTF-8: whole, or not at all."""
    with naming_failure("write", kind, path):
        if os.path.lexists(path):
            raise FileExistsError
        with drafted(Path(path), [text] if isinstance(text, str) else text) as draft:
            Path(path).touch(exist_ok=False)  # Another program may have made it meanwhile.
            draft.replace(path)


def replace_whole(path: Path, content: str | bytes) -> None:
    """A full disk or a kill leaves the file as it was."""
    with drafted(path, [content]) as draft:
        draft.replace(path)


@contextmanager
def drafted(path: Path, parts: Iterable[str | bytes]) -> Iterator[Path]:
    """A temporary file that holds the `parts`, safely on the disk, ready to be moved to `path`."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".karty-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
            file.flush()
            os.fsync(file.fileno())
        yield draft


@contextmanager
def naming_failure(verb: str, kind: str, path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to open a file that the user named into an `InputError`."""
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError: a null character in the path
        cause = getattr(error, "strerror", None) or str(error)
        if os.path.isdir(path):  # noqa: PTH112 (this one never raises)
            cause = "it is a folder"
        elif isinstance(error, FileNotFoundError):
            cause = "there is no such file" if verb == "read" else "its folder does not exist"
        elif isinstance(error, FileExistsError):
            cause = "it exists already, and is left as it is"
        raise InputError(f"Cannot {verb} the {kind} {path}: {cause}.") from None


def _decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    # The library's own ranking is made for prose, and takes "K♠" in UTF-8 for Windows-1250.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    return max(map(str, readings), key=_likeness_to_code, default=None)


def _likeness_to_code(text: str) -> float:
    """Code and options are mostly plain letters and spaces, and hold no null character."""
    plain = len(re.sub(r"[^A-Za-z \n]+", "", text))
    return (plain - text.count("\0")) / (len(text) or 1)
