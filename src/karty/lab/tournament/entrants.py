"""Who is entered: built-in players, files, and folders of files as course platforms export them.

Nothing here runs an entrant's code. A file that cannot be used is entered all the same, so that
the results say why it did not play.
"""

import hashlib
import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from karty.bots.sources import Sources, find_sources, import_words
from karty.bots.specs import (
    BuiltInPlayer,
    FilePlayer,
    ImportedPlayer,
    PlayerSpec,
    expand_range,
    read_player,
    with_distinct_names,
)
from karty.core.definition import GameDefinition
from karty.core.errors import InputError
from karty.core.files import naming_failure, read_text
from karty.lab.tournament.file_names import DATABASE
from karty.text.plain import one_line

MOST_ENTRANTS = 1000
_MOST_FILES_OF_A_STUDENT = 100
_CLUTTER = re.compile(r"\..*|__\w+__(\.py)?|__MACOSX|desktop\.ini|Thumbs\.db|~\$.*|.*~")
_MOODLE_SUFFIX = re.compile(r"(?<=.)_\d+_assignsubmission_\w*$")
_QUOTED_FILE_NAME = re.compile(r"""["'](\w[\w -]{0,100}\.\w{1,10})["']""")
_SUBCLASS = re.compile(r"^class\s+\w+\s*\(\s*(?!\)|(unittest\.)?TestCase)", re.MULTILINE)


@dataclass(frozen=True)
class Submission(FilePlayer):
    """A strategy file, as a tournament keeps track of it."""

    data: tuple[tuple[str, str], ...] = ()
    """The name and hash of each other file beside it that its code mentions."""

    @property
    def helpers(self) -> dict[str, str]:
        return _plain_modules(self.source, self.modules)


@dataclass(frozen=True)
class ModuleEntrant(ImportedPlayer):
    """A class to import, from the libraries or from `folder`."""

    folder: str


@dataclass(frozen=True)
class UnusableEntrant(PlayerSpec):
    reason: str

    def make(self, game: GameDefinition) -> object:
        raise InputError(self.reason)


def read_entrants(
    game: GameDefinition, given: Iterable[str], out: Path, notify: Callable[[str], None]
) -> list[PlayerSpec]:
    """What the ENTRANT arguments stand for. The folder `out` is never among them."""
    entrants: list[PlayerSpec] = []
    for text in given:
        is_built_in = any(text == built_in.name for built_in in game.built_ins)
        if os.path.isdir(text) and not is_built_in:  # noqa: PTH112 (this one never raises)
            entrants += _class_folder(Path(text), out, notify)
        else:
            entrants += [read_entrant(game, str(each)) for (each,) in expand_range([text])[1]]
        if len(entrants) > MOST_ENTRANTS:
            raise InputError(f"A tournament has at most {MOST_ENTRANTS:,} entrants.")
    return _named_apart(entrants, notify)


def _named_apart(entrants: list[PlayerSpec], notify: Callable[[str], None]) -> list[PlayerSpec]:
    """Built-in players keep their names, and the teacher is told whose file took another."""
    order = sorted(range(len(entrants)), key=lambda at: not isinstance(entrants[at], BuiltInPlayer))
    renamed = dict(zip(order, with_distinct_names(entrants[at] for at in order), strict=True))
    shared = {entrants[at].name for at in order if renamed[at].name != entrants[at].name}
    for at, entrant in enumerate(entrants):
        if entrant.name in shared and isinstance(entrant, Submission):
            notify(f"{one_line(entrant.path)} is entered as {renamed[at].name}.")
    return [renamed[at] for at in range(len(entrants))]


def read_entrant(game: GameDefinition, text: str) -> PlayerSpec:
    """The entrant that a PLAYER argument stands for."""
    if text.lower().endswith(".py") and os.path.isfile(text):  # noqa: PTH113
        return _submission(Path(text), Path(text).stem)
    if text.endswith(("/", os.sep)) and not os.path.isdir(text):  # noqa: PTH112
        raise InputError(f"There is no folder {text}.")
    spec = read_player(game, text)
    if spec.is_interactive:
        raise InputError(f"The player {spec.name} asks a person, so it cannot be entered.")
    if isinstance(spec, FilePlayer):
        return _submission(Path(spec.path), spec.name, spec.class_name)
    if isinstance(spec, ImportedPlayer):
        return ModuleEntrant(spec.name, spec.module, spec.class_name, str(Path.cwd()))
    return spec


def fingerprint(entrant: PlayerSpec) -> str:
    """What must not change while a tournament is unfinished. Folders store it."""
    if isinstance(entrant, ModuleEntrant):
        return _hash([entrant.module, entrant.class_name, _module_text(entrant)])
    if not isinstance(entrant, Submission):
        return "unusable" if isinstance(entrant, UnusableEntrant) else "built-in"
    helpers = entrant.helpers
    files = _hash([entrant.source, entrant.class_name, sorted(helpers.items()), *entrant.data])
    others = [each for each in entrant.modules.items() if each[0][: -len(".py")] not in helpers]
    return f"{files}+{_hash(sorted(others))}" if others else files


def is_unchanged(stored: str, current: str) -> bool:
    """Compare fingerprints. Older folders lack the part after the +, which covers packages."""
    return stored in (current, current.partition("+")[0])


def _hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def student_folder(folder: Path) -> PlayerSpec:
    """The one strategy among a student's files, named after the folder."""
    name = _MOODLE_SUFFIX.sub("", folder.absolute().name)
    try:
        return _submission(_strategy_file(folder), name)
    except InputError as error:
        return _unusable(name, error, folder)


def _class_folder(folder: Path, out: Path, notify: Callable[[str], None]) -> list[PlayerSpec]:
    entrants, others = [], []
    for path in _listing(folder):
        if path.is_dir():
            holds_results = out.resolve().is_relative_to(path.resolve())
            if not holds_results and not os.path.exists(path / DATABASE):  # noqa: PTH110
                entrants.append(student_folder(path))
        elif path.suffix.lower() == ".py":
            entrants.append(_submission(path, path.stem))
        elif folder.resolve() != out.resolve():
            others.append(path)
        if len(entrants) > MOST_ENTRANTS:
            break
    files = [each for each in entrants if isinstance(each, Submission)]
    used = {Path(each.path).with_name(name) for each in files for name in _needed_by(each)}
    for path in others:
        if path.absolute() not in used:
            notify(f"Left out {one_line(str(path))}: its name does not end in .py.")
    helpers = [
        each for each in files if Path(each.path) in used and not _SUBCLASS.search(each.source)
    ]
    entrants = [each for each in entrants if each not in helpers]
    if not entrants:
        raise InputError(f"The folder {folder} holds no .py file, and no folder of a student's.")
    return entrants


def _needed_by(submission: Submission) -> list[str]:
    """The names of the files beside it that it uses."""
    return [*(f"{name}.py" for name in submission.helpers), *dict(submission.data)]


def _listing(folder: Path) -> list[Path]:
    """In the same order on every system, and without what tools leave behind."""
    with naming_failure("read", "folder", folder):
        paths = [path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name)]
    wanted = [path for path in paths if not os.path.exists(path / "pyvenv.cfg")]  # noqa: PTH110
    return sorted(wanted, key=lambda path: _name(path.name))


def _python_files(folder: Path, depth: int = 5) -> Iterator[Path]:
    for path in _listing(folder):
        if path.is_dir():
            yield from _python_files(path, depth - 1) if depth else ()
        elif path.suffix.lower() == ".py":
            yield path


def _strategy_file(folder: Path) -> Path:
    files = list(_python_files(folder))
    if not files:
        found = ", ".join(path.name for path in _listing(folder)[:5])
        raise InputError(f"The folder holds no .py file{f', only {found}' if found else ''}.")
    if len(files) > _MOST_FILES_OF_A_STUDENT:
        raise InputError(f"The folder holds more than {_MOST_FILES_OF_A_STUDENT} .py files.")
    if len(files) > 1:
        # Scripts and tests define no subclass, and a helper is imported by a file that does.
        sources = {path: _text(path) for path in files}
        files = [path for path in files if _SUBCLASS.search(sources[path])] or files
        imported = {name for path in files for name in import_words(sources[path]) - {path.stem}}
        files = [path for path in files if path.stem not in imported] or files
    if len(files) > 1:
        names = ", ".join(path.relative_to(folder).as_posix() for path in files[:5])
        raise InputError(f"Several files could be the strategy: {names}. Keep one.")
    return files[0]


def _submission(path: Path, name: str, class_name: str | None = None) -> PlayerSpec:
    try:
        source = _text(path)
        modules = find_sources(path, source)
        helpers = _plain_modules(source, modules)
        data = _data_files(path.parent, "".join([source, *helpers.values()]))
        return Submission(_name(name), str(path.absolute()), source, class_name, modules, data)
    except InputError as error:
        return _unusable(name, error, path.parent)


def _plain_modules(source: str, modules: Sources) -> dict[str, str]:
    """Those that it reaches through no package, by name: what a fingerprint's first part covers."""
    helpers: dict[str, str] = {}
    wanted = import_words(source)
    while wanted:
        name = wanted.pop()
        if name not in helpers and f"{name}.py" in modules:
            helpers[name] = modules[f"{name}.py"]
            wanted |= import_words(helpers[name])
    return helpers


def _data_files(folder: Path, code: str) -> tuple[tuple[str, str], ...]:
    hashes = []
    for name in sorted(set(_QUOTED_FILE_NAME.findall(code))):
        if os.path.isfile(folder / name):  # noqa: PTH113
            with naming_failure("read", "file", folder / name), (folder / name).open("rb") as file:
                hashes.append((name, hashlib.file_digest(file, "sha256").hexdigest()))
    return tuple(hashes)


def _module_text(entrant: ModuleEntrant) -> str:
    for root in (*sys.path, entrant.folder):
        base = Path(root, *entrant.module.split("."))
        for path in (base / "__init__.py", base.with_suffix(".py")):
            if path.is_file():
                return path.read_bytes().decode("latin-1")
    return ""


def _text(path: Path) -> str:
    if not path.is_file():  # Opening a named pipe would wait for ever.
        raise InputError(f"{path} is not an ordinary file.")
    return read_text(path, "strategy file")


def _unusable(name: str, error: InputError, folder: Path) -> UnusableEntrant:
    reason = str(error).replace(f"{folder}{os.sep}", "")
    return UnusableEntrant(_name(name), one_line(reason))


def _name(text: str) -> str:
    """macOS stores `ż` as two characters."""
    return one_line(unicodedata.normalize("NFC", text))
