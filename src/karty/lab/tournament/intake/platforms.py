"""Whose files are whose, in a class as Moodle, Teams or GitHub Classroom exports it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from karty.lab.tournament.intake.files import listing, plain_name

_MOODLE = re.compile(
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_"
    r"(?:(?P<plugin>file|onlinetext|comments)(?:_|$))?(?P<file>.*)",
    re.DOTALL,
)
_VERSION = re.compile(r"(?:version|wersja)[ _]?(\d{1,9})", re.IGNORECASE)
_SUBMITTED = ("submitted files", "przesłane pliki")
"""Teams keeps this folder beside the students' drafts."""


@dataclass
class Delivery:
    """What one student handed in."""

    name: str
    origin: Path
    id: str | None = None
    parts: dict[Path, str] = field(default_factory=dict)
    """Its files and folders, each with its path within the work; a whole folder has none."""
    is_loose: bool = False
    """Whether it is one file among others, some of which it may need."""

    @classmethod
    def of(cls, path: Path) -> "Delivery":
        """A file or a folder on its own."""
        name = path.absolute().name
        moodle = _MOODLE.fullmatch(name)
        if path.is_dir():
            delivery = cls(plain_name(name), path, parts={path: ""})
        else:
            delivery = cls(plain_name(path.stem), path, parts={path: name}, is_loose=not moodle)
        if moodle:
            delivery.name, delivery.id = plain_name(moodle["name"]), moodle["id"]
            if moodle["plugin"] in ("onlinetext", "comments"):
                delivery.parts.clear()
            elif not path.is_dir():
                delivery.parts[path] = moodle["file"] or name
        return delivery


def class_root(folder: Path) -> Path:
    """The folder of the students: this one, or that which an export has put inside it."""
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
    """Whether the names in it show that it holds a class."""
    entries = listing(folder)
    return folder.name.endswith("-submissions") or any(
        _MOODLE.fullmatch(entry.name) or (entry.is_dir() and any(assignments_in(entry)))
        for entry in entries
    )


def deliveries(folder: Path, entries: list[Path], titles: list[str]) -> list[Delivery]:
    """One for each student. `titles` are what the assignment may be called."""
    found: dict[object, Delivery] = {}
    for entry in entries:
        delivery = Delivery.of(entry)
        earlier = found.setdefault(delivery.id or entry, delivery)
        if not earlier.parts:
            earlier.origin = entry
        earlier.parts |= delivery.parts
    repositories = [each for each in found.values() if not each.id and each.origin.is_dir()]
    prefix = _classroom_prefix(folder, [each.origin for each in repositories], titles)
    for each in repositories:
        if prefix and each.name.startswith(prefix):
            each.name = each.id = each.name.removeprefix(prefix)
    return list(found.values())


def assignments_in(student: Path) -> dict[str, Path]:
    """The highest version of each assignment in a student's folder from Teams, by its name.

    Versions that lie in the folder itself have the empty name.
    """
    folders = {plain_name(path.name): path for path in listing(student) if _is_folder(path)}
    versions = {name: max(_versions(path), default=None) for name, path in folders.items()}
    versions[""] = max(_versions(student), default=None)
    return {name: highest[1] for name, highest in versions.items() if highest}


def _versions(folder: Path) -> Iterator[tuple[int, Path]]:
    for path in listing(folder):
        if (version := _VERSION.fullmatch(path.name)) and _is_folder(path):
            yield int(version[1]), path


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _classroom_prefix(folder: Path, repositories: list[Path], titles: list[str]) -> str:
    """GitHub Classroom calls a repository `assignment-user`, and their folder `…-submissions`."""
    names = [path.name for path in repositories]
    shared = "".join(os.path.commonprefix(names).rpartition("-")[:2])  # noqa: RUF071
    own = folder.absolute().name.removesuffix("submissions")
    if own.endswith("-") and any(name.startswith(own) for name in names):
        return own
    are_cloned = len(names) > 1 and all((path / ".git").exists() for path in repositories)
    is_titled = any(title.lower().replace(" ", "-") in shared.lower() for title in titles)
    return shared if are_cloned or (is_titled and len(names) > 1) else ""
