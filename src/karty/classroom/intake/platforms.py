"""This module sorts a Moodle, VPL, Canvas, Teams or GitHub Classroom export by student."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from karty.classroom.intake.entrant import Account, Platform
from karty.classroom.intake.files import DOCUMENT_SUFFIXES, listing, plain_name

_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_"
    r"(?:(?P<plugin>file|onlinetext|comments)(?:_|\.*$))?(?P<file>.*)",
    re.DOTALL,
)
"""The name of an entry in Moodle's export. The id is a participant's or a team's.

Moodle's default team has no id.
"""
_CANVAS = re.compile(
    r"(?P<prefix>(?P<name>(?:[^\W_][^\s_]*?)?)(?:_LATE|_late)?_(?P<id>\d+)_)"
    r"(?:(?P<attachment>\d+_)(?P<file>.+)|(?:text|link)\.html)"
)
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")
"""The number that Canvas adds to the name of a file that the student has uploaded before."""
_VPL = re.compile(r"(?P<name>.+?) (?P<id>\d+)(?: (?P<login>\S+))?")
_VPL_VERSION = re.compile(r"\d{4}(?:-\d\d){5}")
_VERSION = re.compile(r"(?:version|wersja)[ _]?(\d{1,9})", re.IGNORECASE)
_SUBMITTED = ("submitted files", "przesłane pliki")
"""The names of the folder in which Teams keeps submitted work, beside the students' drafts."""


@dataclass
class Delivery:
    """A `Delivery` lists the files and folders that one student or team handed in."""

    name: str
    origin: Path
    parts: dict[str, Path] = field(default_factory=dict)
    """The files and folders, by their paths within the work. A whole folder has the empty path."""
    account: Account | None = None
    is_loose: bool = False
    """Whether the work is a single file among others in a folder, some of which it may need."""

    @classmethod
    def of(cls, path: Path) -> "Delivery":
        """Return this file or folder as one student's submission, with any Moodle account named."""
        name = path.absolute().name
        if moodle := _MOODLE.fullmatch(name):
            account = Account(Platform.MOODLE, plain_name(moodle["name"]), moodle["id"])
            parts = {"" if path.is_dir() else moodle["file"] or name: path}
            is_text = moodle["plugin"] in ("onlinetext", "comments")
            return cls(account.name, path, {} if is_text else parts, account)
        if path.is_dir():
            return cls(plain_name(name), path, {"": path})
        return cls(plain_name(path.stem), path, {name: path}, is_loose=True)


def class_root(folder: Path) -> Path:
    """Return the folder that holds the students' work: this one, or one that is nested in it."""
    entries = listing(folder)
    for entry in entries:
        if entry.is_dir() and plain_name(entry.name).lower() in _SUBMITTED:
            return entry
    if len(entries) == 1 and entries[0].is_dir() and not is_from_platform(folder):
        inner = class_root(entries[0])
        if is_from_platform(inner) or inner != entries[0]:
            return inner
    return folder


def is_from_platform(folder: Path) -> bool:
    """Return whether the names of the folder and its entries show it to be a platform's export."""
    entries = listing(folder)
    is_named_so = folder.name.endswith("-submissions") or _is_from_canvas(entries)
    return is_named_so or any(
        _MOODLE.fullmatch(entry.name)
        or (entry.is_dir() and (_from_vpl(entry) or any(assignments_in(entry))))
        for entry in entries
    )


def deliveries(
    folder: Path, entries: list[Path], titles: list[str], *, reads_canvas_and_vpl: bool = True
) -> list[Delivery]:
    """Sort a folder's entries into one submission, a `Delivery`, for each student or team.

    `titles` are the names that the assignment may have.
    """
    special = _from_canvas if _is_from_canvas(entries) else _from_vpl
    found: dict[object, Delivery] = {}
    for entry in entries:
        delivery = (reads_canvas_and_vpl and special(entry)) or Delivery.of(entry)
        earlier = found.setdefault(delivery.account[:3] if delivery.account else entry, delivery)
        if not earlier.parts:
            earlier.origin, earlier.account = entry, delivery.account
        earlier.parts |= delivery.parts
    for each in found.values():
        if each.account and each.account.platform is Platform.CANVAS:
            each.parts = {_RESUBMITTED.sub("", n): p for n, p in each.parts.items()} | each.parts
    repositories = [each for each in found.values() if not each.account and each.origin.is_dir()]
    prefix = _classroom_prefix(folder, [each.origin for each in repositories], titles)
    for each in repositories:
        if prefix and each.name.startswith(prefix):
            each.name = user = each.name.removeprefix(prefix)
            each.account = Account(Platform.GITHUB, user, user, login=user)
    return list(found.values())


def _is_from_canvas(entries: list[Path]) -> bool:
    """Return whether most of the entries, documents aside, are named as Canvas names its files.

    One such name is not enough, since a student may give it to a file of their own.
    """
    work = [entry for entry in entries if entry.suffix.lower() not in DOCUMENT_SUFFIXES]
    return 2 * len(list(filter(_from_canvas, work))) > len(work)


def _from_canvas(path: Path) -> Delivery | None:
    """Return the submission that a file of Canvas's export stands for, or None for other paths."""
    if path.is_dir() or not (canvas := _CANVAS.fullmatch(plain_name(path.name))):
        return None
    prefix = canvas["prefix"] + canvas["attachment"] if canvas["file"] else ""
    account = Account(Platform.CANVAS, canvas["name"], canvas["id"], file_prefix=prefix)
    name = account.name or canvas["id"]  # A name in a non-Latin script may come out empty.
    return Delivery(name, path, {canvas["file"]: path} if prefix else {}, account)


def _from_vpl(path: Path) -> Delivery | None:
    """Return the latest version in a student's folder from VPL, or None for any other path.

    Each version is a folder that is named after its date and time.
    """
    if not _is_folder(path) or not (vpl := _VPL.fullmatch(plain_name(path.name))):
        return None
    dated = [each for each in listing(path) if _VPL_VERSION.fullmatch(each.name)]
    if not (versions := list(filter(_is_folder, dated))):
        return None
    account = Account(Platform.VPL, vpl["name"], vpl["id"], vpl["login"] or "")
    return Delivery(account.name, path, {"": versions[-1]}, account)


def assignments_in(student: Path) -> dict[str, Path]:
    """Return the latest version of each assignment in a student's folder from Teams, by name.

    Versions that lie directly in the student's folder are listed under the empty name.
    """
    entries = listing(student)
    if not all(_is_folder(path) or path.suffix.lower() in DOCUMENT_SUFFIXES for path in entries):
        return {}  # Code that lies beside the versions shows that the student made these folders.
    folders = {plain_name(path.name): path for path in entries if _is_folder(path)}
    versions = {name: max(_versions(path), default=None) for name, path in folders.items()}
    versions[""] = max(_versions(student), default=None)
    return {name: highest[1] for name, highest in versions.items() if highest}


def _versions(folder: Path) -> Iterator[tuple[int, Path]]:
    """Yield the number and the path of each subfolder that has a name like `Version 2`."""
    for path in listing(folder):
        if (version := _VERSION.fullmatch(path.name)) and _is_folder(path):
            yield int(version[1]), path


def _is_folder(path: Path) -> bool:
    """Return whether the path is a real folder, and not a link to one."""
    return path.is_dir() and not path.is_symlink()


def _classroom_prefix(folder: Path, repositories: list[Path], titles: list[str]) -> str:
    """Return the prefix that GitHub Classroom gave these repositories' names, or "" if none.

    Classroom names a repository `assignment-user`, and their folder `assignment-submissions`.
    """
    names = [path.name for path in repositories]
    shared = "".join(os.path.commonprefix(names).rpartition("-")[:2])  # noqa: RUF071
    own = folder.absolute().name.removesuffix("submissions")
    if own.endswith("-") and any(name.startswith(own) for name in names):
        return own
    are_cloned = len(names) > 1 and all((path / ".git").exists() for path in repositories)
    is_titled = any(title.lower().replace(" ", "-") in shared.lower() for title in titles)
    return shared if are_cloned or (is_titled and len(names) > 1) else ""
