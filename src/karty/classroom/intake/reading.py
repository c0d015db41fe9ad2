"""This module turns the ENTRANT arguments (players, files and whole classes) into entrants."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from karty.bots import specs
from karty.catalogue.definition import GameDefinition
from karty.classroom.file_names import DATABASE, RESULTS
from karty.classroom.intake import files, platforms
from karty.classroom.intake.entrant import Entrant, IntakeOptions, LeftOut
from karty.classroom.intake.fingerprints import BUILT_IN
from karty.classroom.intake.neighbours import is_data
from karty.classroom.intake.platforms import Delivery
from karty.classroom.intake.snapshots import (
    FILE_MARK,
    OTHER_LANGUAGES,
    Snapshots,
    with_advice_on_programs,
)
from karty.core.advice import option
from karty.core.errors import InputError, quoted
from karty.text.plain import one_line
from karty.text.translation import translatable

MOST_ENTRANTS = 1000
_PROJECT_FOLDERS = ("src", "test", "tests", "testy")


class Intake:
    """An `Intake` finds the entrants in what it is given, and copies their files to `workspace`."""

    def __init__(
        self,
        game: GameDefinition,
        options: IntakeOptions,
        workspace: Path,
        private: Sequence[Path] = (),
        snapshots: Callable[[GameDefinition, IntakeOptions, Path], Snapshots] = Snapshots,
    ) -> None:
        """Prepare to read work. `private` lists the teacher's own paths, which are never work.

        `snapshots` makes the object that chooses what to enter from each student's files.
        """
        if options.build and not options.run:
            raise InputError(
                f"{option('--build')} needs {option('--run')}, "
                "the command that starts what was built."
            )
        self.left_out: list[LeftOut] = []
        self.has_class = False
        """Whether a class's work has been read. Such code is trusted less than the user's own."""
        self._game, self._options, self._workspace = game, options, workspace
        self._private = [path.resolve() for path in private]
        self._snapshots = snapshots(game, options, workspace)

    def read(
        self, given: Iterable[object], notify: Callable[[str], None], *, is_check: bool = False
    ) -> list[Entrant]:
        """Return the entrants, with unique names, that these players, files and folders hold.

        A folder is read as a whole class. A zip, or a folder if `is_check` is true, may instead be
        one student's work.
        """
        entrants: list[Entrant] = []
        for each in given:
            text = path_text(each)
            if files.is_archive(Path(text)) or (is_check and self._is_folder(text)):
                entrants += self._class_or_student(text, notify if is_check else None)
            elif self._is_folder(text):
                entrants += self._read_class(platforms.class_root(Path(text)), text)
            else:
                entrants += [self.player(str(one)) for (one,) in specs.expand_range([text])[1]]
            _check_count(len(entrants))
        self.has_class |= len({each.origin for each in entrants if each.origin}) > 1
        return _rename_namesakes(entrants, notify)

    def _class_or_student(self, text: str, notify: Callable[[str], None] | None) -> list[Entrant]:
        """Return the entrants in a folder or a zip, whether it holds a class or one student."""
        folder = root = Path(text)
        if files.is_archive(folder):
            root = Path(tempfile.mkdtemp(dir=self._workspace), folder.stem)
            files.unpack(folder, root, files.Allowance.of_class(), text)
            while len(inside := files.listing(root)) == 1 and not platforms.is_from_platform(root):
                if not inside[0].is_dir():
                    break
                root = inside[0]
        students = platforms.class_root(root)
        if not self._holds_a_class(students):
            return [self._snapshots.of_work(replace(Delivery.of(folder), is_loose=False))]
        if notify and not platforms.is_from_platform(students):
            code = f"intake.taken_for_a_class.{self._snapshots.sought}"
            notify(translatable(code, name=one_line(text)))
        return self._read_class(students, text)

    def player(self, given: object) -> Entrant:
        """Return the entrant that one PLAYER argument stands for."""
        text = path_text(given)
        if Path(text).suffix and os.path.isfile(text):  # noqa: PTH113 (these never raise)
            return self._snapshots.of_work(Delivery.of(Path(text)), self._is_public)
        if text.endswith(("/", os.sep)) and not os.path.isdir(text):  # noqa: PTH112
            raise InputError(translatable("intake.no_folder", name=text))
        if text.lower().endswith((".zip", ".ipynb")) and not text.startswith("run:"):
            raise InputError(translatable("intake.no_file", name=text))
        match spec := specs.read_player(self._game, text):
            case _ if spec.is_interactive:
                raise InputError(f"The player {spec.name} asks a person, so it cannot be entered.")
            case specs.FilePlayer():
                return self._snapshots.of_file(spec)
            case specs.ImportedPlayer():
                return self._snapshots.of_module(spec)
            case specs.ProgramPlayer():
                return self._snapshots.of_command(spec)
            case specs.TrainedPlayer(content=weights):
                return Entrant(spec.name, f"{BUILT_IN}:{hashlib.sha256(weights).hexdigest()}", spec)
        return Entrant(spec.name, BUILT_IN, spec)

    def _is_folder(self, text: str) -> bool:
        """Return whether the text names a folder, and is not also a built-in player's name."""
        is_built_in = any(text == built_in.name for built_in in self._game.built_ins)
        return os.path.isdir(text) and not is_built_in  # noqa: PTH112

    def _is_public(self, path: Path) -> bool:
        """Return whether the path neither is nor contains any of the teacher's private paths."""
        resolved = path.resolve()
        return not any(each.is_relative_to(resolved) for each in self._private)

    def _read_class(self, folder: Path, shown: str) -> list[Entrant]:
        """Return an entrant for each student's work in a folder, which messages call `shown`."""
        entries = [path for path in files.listing(folder) if self._is_public(path)]
        titles = [self._game.name, self._options.assignment or self._game.name]
        entries = [path for path in entries if not path.name.startswith("__")]
        is_new = not self._options.is_for_old_folder
        everything = platforms.deliveries(folder, entries, titles, reads_canvas_and_vpl=is_new)
        self.has_class = True
        _check_count(len(everything))
        loose = [each.origin for each in everything if each.is_loose]
        needed = {file for path in loose for file in self._needs(path) if file != path}
        works = [each for each in everything if self._is_work(each, needed)]
        if not works:
            has_programs = any(path.suffix.lower() in OTHER_LANGUAGES for path in loose)
            reason = translatable("intake.no_work", name=shown)
            raise InputError(with_advice_on_programs(reason) if has_programs else reason)
        works = [each for each in works if not self._is_shared(each, needed)]
        taken = {path for work in works for path in (work.origin, *work.parts.values())}

        def may_take(path: Path) -> bool:
            """Return whether a loose file may bring this path along: it must be nobody else's."""
            is_own = taken.isdisjoint((path, *path.parents)) and not path.is_symlink()
            return is_own and self._is_public(path)

        return [self._snapshots.of_work(work, may_take) for work in works]

    def _needs(self, path: Path) -> Iterable[Path]:
        """Return the neighbouring files that a loose file imports or names."""
        with suppress(InputError):
            if path.suffix.lower() in self._snapshots.suffixes:
                return self._snapshots.neighbours(path).values()
        return ()

    def _is_shared(self, work: Delivery, needed: set[Path]) -> bool:
        """Return whether this is only a package or data that loose files use, and nobody's work."""
        is_used = not work.account and any(work.origin in path.parents for path in needed)
        return is_used and not self._snapshots.holds_work(work.origin)

    def _is_work(self, delivery: Delivery, needed: set[Path]) -> bool:
        """Return whether a submission is a student's work, rather than a stray or helper file.

        A stray file is added to `left_out`. The tournament's own database and result files are
        dropped without being listed. So is a file in `needed`, the files that other files use,
        unless it holds work of its own.
        """
        path, suffix = delivery.origin, delivery.origin.suffix.lower()
        if not delivery.is_loose:
            return True
        if path.name in (DATABASE, *RESULTS) and path.parent.resolve() in self._private:
            return False
        if path in needed and not self._snapshots.holds_work(path):
            return False
        if path.name.startswith(("test_", "conftest.")):
            reason: str = translatable("intake.tests")
        elif suffix in (*self._snapshots.suffixes, ".zip") or (
            self._options.run and suffix not in files.DOCUMENT_SUFFIXES
        ):
            return True
        else:
            reason = translatable("intake.stray")
            if suffix in OTHER_LANGUAGES:
                reason = with_advice_on_programs(reason)
        self.left_out.append(LeftOut(one_line(files.plain_name(path.name)), reason))
        return False

    def _holds_a_class(self, folder: Path) -> bool:
        """Return whether the folder holds several students' work, rather than one student's."""
        if platforms.is_from_platform(folder):
            return True
        entries = [each for each in files.listing(folder) if each.name not in _PROJECT_FOLDERS]
        packed = [path for path in entries if path.is_dir() or files.is_archive(path)]
        if self._options.run:
            loose = [
                path
                for path in entries
                if path not in packed and path.suffix not in files.DOCUMENT_SUFFIXES
            ]
            return (len(packed) > 1 and not loose) or (
                len(entries) > 1 and FILE_MARK in f"{self._options.run} {self._options.build}"
            )
        archives = [
            path for path in entries if files.is_archive(path) and not is_data(path, folder)
        ]
        holders = [path for path in entries if path in archives or self._snapshots.holds_work(path)]
        if len(holders) < 2 or any(path in packed for path in holders):
            return len(holders) > 1
        as_one = self._snapshots.of_work(Delivery.of(folder))
        return bool(as_one.problem and as_one.doubt)


def with_unique_names(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Return the entrants with repeated names numbered: the second `random` is `random#2`."""
    return specs.with_distinct_names(entrants)  # type: ignore[type-var]


def _rename_namesakes(entrants: list[Entrant], notify: Callable[[str], None]) -> list[Entrant]:
    """Give the entrants unique names, and report the name under which each namesake is entered.

    If a student has the name of a built-in player, it is the student who is renamed.
    """
    order = sorted(range(len(entrants)), key=lambda at: entrants[at].is_student)
    renamed = dict(zip(order, with_unique_names(entrants[at] for at in order), strict=True))
    shared = {entrants[at].name for at in order if renamed[at].name != entrants[at].name}
    for at, entrant in enumerate(entrants):
        if entrant.name in shared and entrant.origin:
            origin = Path(entrant.origin)  # A zip's full path would be that of a temporary copy.
            place = Path(origin.parent.name, origin.name)
            notify(translatable("intake.renamed", file=one_line(str(place)), name=renamed[at].name))
    return [renamed[at] for at in range(len(entrants))]


def _check_count(entrants: int) -> None:
    """Raise `InputError` if there are more entrants than a tournament may have."""
    if entrants > MOST_ENTRANTS:
        raise InputError(f"A tournament has at most {MOST_ENTRANTS:,} entrants.")


def path_text(given: object) -> str:
    """Return an ENTRANT argument as a string, and refuse anything but a string or a path."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(
            f"{quoted(given)} cannot be entered, since each entrant runs in a process of its own. "
            "Give a folder, a file or a PLAYER's text."
        )
    return os.fspath(given)
