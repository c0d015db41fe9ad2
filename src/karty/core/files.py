"""This module reads text files in several encodings, and writes files atomically.

In its functions, `kind` is what an error message calls the file, such as "record".
"""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from karty.core.errors import InputError
from karty.core.translatable import Parameter, Translatable

PathLike = str | os.PathLike[str]
MEGABYTE = 2**20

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


def read_text(
    path: PathLike,
    kind: str,
    most_megabytes: int = 1,
    from_code_page: Callable[[bytes], str] = lambda data: data.decode("cp1250", "replace"),
) -> str:
    """Return the text of a file, with line feeds as its line endings.

    `from_code_page` decodes a file that is not in Unicode. By default that is in Windows-1250.
    """
    data = read_bytes(path, kind, most_megabytes)
    for start, what in _NON_TEXT_SIGNATURES.items():
        if data.startswith(start):
            reason = f"The {kind} {path} is {what}. Save it as plain text."
            raise _file_error(reason, "not_plain", path, what=what)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = from_code_page(data)
    if "\0" in text:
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
    draft = _unused_path(path.parent)
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def can_write_in(folder: Path) -> bool:
    """Return whether a file can be made in this folder, by trying it."""
    trial = _unused_path(folder)
    try:
        trial.touch()
        trial.unlink()
    except OSError:
        return False
    return True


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


def _unused_path(folder: Path) -> Path:
    """Return a random path for a temporary file in `folder`.

    `tempfile` does not serve here. On Windows it retries almost for ever in a folder that it may
    not write to, and a file from its folders stays closed to other users.
    """
    return folder / f".karty-{os.urandom(8).hex()}"
