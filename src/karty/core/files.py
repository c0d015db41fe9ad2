"""Reading text files as editors really save them, and naming what went wrong with a file."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from karty.core.errors import InputError

PathLike = str | os.PathLike[str]
MEGABYTE = 2**20

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {b"PK\x03\x04": "a zip archive or a Word document", b"{\\rtf": "rich text (RTF)"}


def unicode_encoding(head: bytes) -> str:
    """The encoding of a Unicode file that begins so; decoding with it drops a byte-order mark."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) >= 2 and (head[0] == 0) != (head[1] == 0):
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8-sig"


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
    encoding = unicode_encoding(data[:4])
    is_unmarked = encoding == "utf-8-sig" and not data.startswith(codecs.BOM_UTF8)
    for each in (encoding, "cp1250") if is_unmarked else (encoding,):
        try:
            return data.decode(each)
        except UnicodeDecodeError:
            continue
    return None
