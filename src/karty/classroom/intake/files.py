"""This module copies and unpacks students' files, within limits and only into a given folder."""

import errno
import os
import re
import shutil
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

from karty.classroom.file_names import DATABASE
from karty.core.errors import InputError, KartyError, quoted
from karty.core.files import MEGABYTE, explaining_file_errors
from karty.text.translation import translatable

DOCUMENT_SUFFIXES = (
    ".csv",
    ".doc",
    ".docx",
    ".html",
    ".md",
    ".pdf",
    ".toml",
    ".txt",
    ".xls",
    ".xlsx",
)
"""The suffixes of documents. A loose file with one of them is never a student's program."""
_CLUTTER = re.compile(
    r"\..*|__(?!init__\.py|main__\.py)\w+__(\.py)?|__MACOSX|node_modules|desktop\.ini|Thumbs\.db"
    r"|~\$.*|.*~"
)
"""The names of hidden files, and of what editors, tools and systems leave behind."""
_NOT_WORK = ("pyvenv.cfg", DATABASE)
"""The files that mark a folder as a virtual environment, or as a tournament's results."""
_MAX_DEPTH = 20
_MOST_NESTED_ARCHIVES = 2
_UTF_8_NAME, _UNICODE_PATH = 0x800, 0x7075


class Allowance:
    """An `Allowance` counts down the files and bytes that may still be copied or unpacked."""

    def __init__(self, what: str, files: int, megabytes: int) -> None:
        """Allow this many files and megabytes. `what` is "work" or "archive", for the refusal."""
        self._refusal = translatable(f"intake.size.{what}", count=files, megabytes=megabytes)
        self._files, self._bytes = files, megabytes * MEGABYTE

    @classmethod
    def of_student(cls) -> "Allowance":
        """Return the allowance for one student's work."""
        return cls("work", 2000, 100)

    @classmethod
    def of_class(cls) -> "Allowance":
        """Return the allowance for a whole class's archive."""
        return cls("archive", 50_000, 1024)

    def spend(self, size: int) -> None:
        """Count one file of `size` bytes, and raise `InputError` if that exceeds the allowance."""
        self._files, self._bytes = self._files - 1, self._bytes - size
        if self._files < 0 or self._bytes < 0:
            raise InputError(self._refusal)


def plain_name(text: str) -> str:
    """Return the name in Unicode's composed form, since macOS stores `ż` as two characters."""
    return unicodedata.normalize("NFC", text)


def listing(folder: Path) -> list[Path]:
    """Return a folder's entries, in the same order on every system, without tools' leftovers."""
    with explaining_file_errors("read", "folder", folder):
        paths = [path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name)]
    wanted = [path for path in paths if not any(os.path.exists(path / n) for n in _NOT_WORK)]  # noqa: PTH110
    return sorted(wanted, key=lambda path: plain_name(path.name))


def files_in(folder: Path, depth: int = _MAX_DEPTH) -> Iterator[Path]:
    """Yield the ordinary files in a folder and its subfolders, without tools' leftovers.

    Links are skipped since they could lead to the teacher's files, and named pipes since reading
    one would never end.
    """
    for path in listing(folder):
        mode = path.lstat().st_mode
        if stat.S_ISREG(mode):
            yield path
        elif stat.S_ISDIR(mode):
            if not depth:
                raise InputError(translatable("intake.size.nested", depth=_MAX_DEPTH))
            yield from files_in(path, depth - 1)


def copy_work(source: Path, target: Path, allowance: Allowance) -> None:
    """Copy a file to `target`, or a folder's files into it."""
    if not source.is_dir() and not source.is_file():
        raise InputError(translatable("intake.not_a_file", name=source.name))
    for path in files_in(source) if source.is_dir() else [source]:
        allowance.spend(path.stat().st_size)
        with explaining_file_errors("read", "file", path), path.open("rb") as content:
            _write(content, target / path.relative_to(source))


def unpack_inner_archives(
    folder: Path, allowance: Allowance, stays: Callable[[Path], bool]
) -> None:
    """Replace the zips among a student's copied files with folders of the same name and content.

    Unpacking stays within the size that `allowance` leaves, and stops at `_MOST_NESTED_ARCHIVES`
    levels. An archive for which `stays` returns true is left packed.
    """
    for _ in range(_MOST_NESTED_ARCHIVES):
        for archive in [path for path in files_in(folder) if is_archive(path) and not stays(path)]:
            packed = archive.rename(archive.with_name(f".{archive.name}"))
            unpack(packed, archive, allowance, archive.name)
            packed.unlink()


def is_archive(path: Path) -> bool:
    """Return whether the path is an existing file whose name ends in `.zip`."""
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 (never raises)


def unpack(archive: Path, target: Path, allowance: Allowance, name: str) -> None:
    """Unpack a zip into the new folder `target`. Error messages call the archive `name`.

    The declared sizes are checked before any file is written, and `zipfile` reads no more than they
    declare.
    """
    target.mkdir(parents=True)
    try:
        with zipfile.ZipFile(archive) as opened:
            members = _wanted_members(opened, name)
            for member in members.values():
                allowance.spend(member.file_size)
            for path, member in members.items():
                with opened.open(member) as content:
                    _write(content, target / path)
    except KartyError:
        raise
    except Exception as error:  # Each kind of damage and of compression raises its own.
        cause = getattr(error, "strerror", None) or str(error)
        if "password" in str(error):
            cause = translatable("intake.zip.password")
        raise InputError(translatable("intake.zip.unpack", name=name, cause=cause)) from None


def _wanted_members(archive: zipfile.ZipFile, name: str) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Return the files of a zip that are worth unpacking, by path, and refuse unsafe paths."""
    members = {}
    for member in archive.infolist():
        written = _member_name(member).replace("\\", "/")
        path = PurePosixPath(written)
        if path.is_absolute() or ".." in path.parts or re.search(r"(^|/)[A-Za-z]:", written):
            raise InputError(translatable("intake.zip.outside", name=name, entry=quoted(written)))
        if len(path.parts) > _MAX_DEPTH:
            raise InputError(translatable("intake.zip.nested", name=name, depth=_MAX_DEPTH))
        if not written.endswith("/") and not stat.S_ISLNK(member.external_attr >> 16):
            members[path] = member
    not_work = {path.parent for path in members if path.name in _NOT_WORK}
    return {
        path: member
        for path, member in members.items()
        if not_work.isdisjoint(path.parents) and not any(map(_CLUTTER.fullmatch, path.parts))
    }


def _member_name(member: zipfile.ZipInfo) -> str:
    """Return a zip member's name, decoded in the encoding that it most likely has.

    A name that is not marked as UTF-8 is tried as UTF-8 anyway, since macOS writes such names.
    Failing that, it is read in the code page of Polish Windows.
    """
    if member.flag_bits & _UTF_8_NAME:
        return member.orig_filename
    stored = member.orig_filename.encode("cp437")
    with suppress(UnicodeDecodeError):
        return (_unicode_path(member.extra, stored) or stored).decode()
    return stored.decode("cp852")


def _unicode_path(extra: bytes, stored_name: bytes) -> bytes | None:
    """Return the name in a member's Unicode Path field, which `zipfile` reads only from 3.12 on."""
    start = struct.pack("<BL", 1, zlib.crc32(stored_name))  # Otherwise the field is out of date.
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        content, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and content.startswith(start):
            return content.removeprefix(start)
    return None


def _write(content: IO[bytes], path: Path) -> None:
    """Write `content` to `path`, with permissions that let the sandbox's user read and run it."""
    new_folders = [folder for folder in path.parents if not folder.exists()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # No student is to blame.
            raise KartyError(f"Cannot write {path}: {error.strerror}. Is the disk full?") from None
        raise
    for each in (path, *new_folders):
        each.chmod(0o755)
