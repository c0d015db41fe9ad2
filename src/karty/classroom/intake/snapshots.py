"""This module copies one student's work to a snapshot, and makes the entrant that plays from it."""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from karty.bots.faults import Fault
from karty.bots.parameters import Variant
from karty.bots.process.commands import shell_word, split_command
from karty.bots.sources import is_reserved
from karty.bots.specs import FilePlayer, ImportedPlayer, PlayerSpec, ProgramPlayer
from karty.catalogue.definition import GameDefinition
from karty.classroom.intake import choice, files
from karty.classroom.intake.classes import strategy_classes
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.classroom.intake.fingerprints import UNUSABLE, file_digest, fingerprint
from karty.classroom.intake.java import arrange_java
from karty.classroom.intake.neighbours import is_data, needed_beside, needed_by_command
from karty.classroom.intake.notebooks import PYTHON, source_of, sources_to_search
from karty.classroom.intake.platforms import Delivery, assignments_in
from karty.classroom.intake.python_work import python_entrant, python_in
from karty.core.advice import option
from karty.core.errors import InputError, error_text
from karty.core.faults import FaultKind
from karty.core.tracebacks import is_library
from karty.core.translatable import joined, rewritten
from karty.text.plain import one_line
from karty.text.translation import translatable

FILE_MARK = "{file}"
_FILE_MARK_IN_A_SHELL = re.compile(r"""(["']?)\{file\}\1""")
"""A teacher's quotes around the mark would undo those that keep the file's name from running."""
OTHER_LANGUAGES = (".java", ".cpp", ".cc", ".c", ".st", ".cs", ".rs", ".go", ".kt")
_MAY_HIDE_CODE = (*OTHER_LANGUAGES, ".7z", ".gz", ".rar", ".tar", ".tgz", ".zip")


class Snapshots:
    """`Snapshots` makes entrants, copying each one's files to its own folder in `workspace`.

    This class looks for a strategy in the files. An exercise's subclass looks for a solution.
    """

    suffixes: tuple[str, ...] = PYTHON
    """The suffixes of the files that can be entered without `--run`."""
    sought = "strategies"
    """The things that are looked for, as the last part of the code of a message about them."""

    def __init__(self, game: GameDefinition, options: IntakeOptions, workspace: Path) -> None:
        """Prepare to copy students' work into `workspace`. `options` are the teacher's flags."""
        self._game, self._options, self._workspace = game, options, workspace

    def of_work(self, work: Delivery, may_take: Callable[[Path], bool] = bool) -> Entrant:
        """Return the entrant for one student's submitted files. Unusable work gets a `problem`.

        A loose file is copied with the neighbouring files that it needs and `may_take` allows.
        """
        try:
            entrant = self._of_delivery(work, may_take)
        except InputError as error:
            entrant = _unusable_from_error(error, work.origin.parent)
        name, origin = one_line(work.name), str(work.origin)
        return replace(entrant, name=name, account=work.account, origin=origin)

    def of_file(self, spec: FilePlayer) -> Entrant:
        """Return the entrant for a PLAYER that names a file with a class or with parameters."""
        path, variant = Path(spec.path), Variant.parse(spec.class_name)
        snapshot = self._copy({path.name: path} | needed_beside(path, spec.source))
        if variant.class_name is None:
            with suppress(InputError):
                chosen = choice.choose_strategy(self._game, {path.name: spec.source}, None)
                variant = replace(variant, class_name=chosen.name)
        entrant = python_entrant(snapshot, path.name, variant)
        return replace(entrant, name=spec.name, origin=spec.path)

    def of_module(self, spec: ImportedPlayer) -> Entrant:
        """Return the entrant for a PLAYER that names an importable module.

        A module that is not installed is copied from where Python would find it.
        """
        parts, text = {}, ""
        for root, path in module_files(spec.module):
            text = file_digest(path)
            if not is_library(str(path)) and not is_reserved(spec.module.partition(".")[0]):
                importer = root / "importer.py"
                parts = needed_beside(importer, f"import {spec.module}")
            break
        entered = spec.module, spec.class_name, text
        entrant = _entrant(spec, self._copy(parts), entered, spec.module)
        return replace(entrant, class_name=spec.class_name)

    def of_command(self, spec: ProgramPlayer) -> Entrant:
        """Return the entrant for a `run:` PLAYER, with a copy of the files its command names."""
        command, parts = needed_by_command(spec.command, Path(spec.folder))
        spec = replace(spec, command=tuple(command))
        return _entrant(spec, self._copy(parts), (command,), spec.name.removeprefix("run:"))

    def neighbours(self, path: Path) -> dict[str, Path]:
        """Return the files that a loose file with one of the `suffixes` needs, by relative path."""
        return needed_beside(path, source_of(path))

    def holds_work(self, path: Path) -> bool:
        """Return whether this file, or any file in this folder, holds a strategy class."""
        return bool(strategy_classes(dict(self._code_in(path)), self._game.strategy_class))

    def _code_in(self, path: Path) -> Iterator[tuple[str, str]]:
        """Yield the path and the code of this file, or of each readable file in this folder."""
        with suppress(InputError):
            for file in files.files_in(path) if path.is_dir() else [path]:
                with suppress(InputError):
                    if file.suffix.lower() in self.suffixes:
                        yield from sources_to_search(str(file), source_of(file)).items()

    def _of_delivery(self, work: Delivery, may_take: Callable[[Path], bool]) -> Entrant:
        """Copy a student's submission and return its unnamed entrant, or raise `InputError`."""
        if not work.parts:
            raise InputError(translatable("intake.online_text"))
        if work.origin.is_dir() and (assignments := assignments_in(work.origin)):
            return self._of_assignments(work, assignments)
        parts, wanted = work.parts, self._options.file
        if work.is_loose and work.origin.suffix.lower() in self.suffixes:
            beside = self.neighbours(work.origin)
            parts = parts | {name: path for name, path in beside.items() if may_take(path)}
            wanted = f"{_escape_pattern(work.origin.name)}:{(wanted or '').partition(':')[2]}"
        return self._of_copy(self._copy(parts, unpacks=parts is work.parts), wanted)

    def _of_assignments(self, work: Delivery, assignments: dict[str, Path]) -> Entrant:
        """Return the entrant for the right assignment, of several in a student's Teams folder.

        `--assignment` names it, or `--file` begins with its name. Otherwise it is the only one that
        holds a strategy.
        """
        first, _, rest = (self._options.file or "").replace("\\", "/").partition("/")
        listed = choice.short_list(list(assignments))
        by_name = {name.lower(): name for name in assignments}
        title, wanted = self._options.assignment, self._options.file
        if first and files.plain_name(first).lower() in by_name:
            title, wanted = first, rest
        if title and list(assignments) != [""]:
            if (name := by_name.get(files.plain_name(title).lower())) is None:
                raise InputError(translatable("intake.no_assignment", title=title, names=listed))
            assignments = {name: assignments[name]}
        found = []
        for version in assignments.values():
            try:
                entrant = self._of_copy(self._copy({"": version}, unpacks=True), wanted)
            except InputError as error:
                entrant = _unusable_from_error(error, work.origin)
            place = version.relative_to(work.origin).as_posix()
            file = entrant.file and one_line(f"{place}/{entrant.file}")
            found.append(replace(entrant, file=file))
        likely = [each for each in found if each.class_name or each.doubt]
        likely = likely or [each for each in found if each.spec]
        if len(likely) > 1:
            raise choice.DoubtError(
                translatable(
                    "intake.several_assignments", names=listed, option=option("--assignment")
                )
            )
        return (likely or found)[0]

    def _of_copy(self, snapshot: Path, wanted: str | None) -> Entrant:
        """Return the entrant chosen from a snapshot, or an unusable one that says what is wrong."""
        try:
            names = [path.relative_to(snapshot).as_posix() for path in files.files_in(snapshot)]
            if not names:
                raise InputError(translatable("intake.empty"))
            return self._chosen_from(snapshot, names, wanted)
        except InputError as error:
            refused = _unusable_from_error(error, snapshot)
            return replace(refused, fingerprint=fingerprint(snapshot), snapshot=str(snapshot))

    def _chosen_from(self, snapshot: Path, names: list[str], wanted: str | None) -> Entrant:
        """Choose the strategy or the program among a snapshot's files, and return its entrant."""
        sources, errors = python_in(snapshot)
        classes = strategy_classes(sources, self._game.strategy_class)
        is_program = any(name.lower().endswith(OTHER_LANGUAGES) for name in names)
        has_only_starter = all(choice.is_starter(self._game, each) for each in classes)
        if self._options.run and (has_only_starter if is_program else not classes):
            return self._of_program(snapshot, names, wanted)
        if errors and not classes:
            raise next(iter(errors.values()))
        if not sources:
            reason = translatable("intake.no_python", names=choice.short_list(names))
            raise InputError(with_advice_on_programs(reason) if is_program else reason)
        unread = chain(errors, (name for name in names if _may_hide_code(snapshot / name)))
        chosen = choice.choose_strategy(self._game, sources, wanted, unread)
        return python_entrant(snapshot, chosen.file, Variant(chosen.name))

    def _of_program(self, snapshot: Path, names: list[str], wanted: str | None) -> Entrant:
        """Return the entrant for a program that `--run` starts.

        It is built and run in the deepest folder that holds all its files or, if `wanted` names a
        file, in the folder where that path starts.
        """
        named = [name for name in names if wanted and choice.is_named(name, wanted)]
        if len(named) > 1:
            blanks = {"names": choice.short_list(named), "option": option("--file")}
            raise choice.DoubtError(translatable("intake.several_files", **blanks))
        if named and wanted:
            root = Path(named[0]).parents[len(Path(wanted).parts) - 1]
        else:
            root = Path(os.path.commonpath([Path(name).parent for name in names]))
        main = named or names
        run, build = self._options.run or "", self._options.build
        if len(main) > 1 and FILE_MARK in f"{run} {build}":
            blanks = {"names": choice.short_list(main), "option": option("--file")}
            raise choice.DoubtError(translatable("intake.unclear_file", mark=FILE_MARK, **blanks))
        file = Path(main[0]).relative_to(root).as_posix()
        command = tuple(word.replace(FILE_MARK, f"./{file}") for word in split_command(run))
        spec, shown = ProgramPlayer("", command, ""), one_line(choice.short_list(main))
        entrant = _entrant(spec, snapshot, (command, build), shown)
        if not self._options.is_for_old_folder:
            if build:
                root = arrange_java(snapshot / root, build, command).relative_to(snapshot)
            _move_data_down(snapshot, root, names)
        build = build and _FILE_MARK_IN_A_SHELL.sub(lambda _: shell_word(f"./{file}"), build)
        return replace(entrant, snapshot=str(snapshot / root), main_file=f"./{file}", build=build)

    def _copy(self, parts: Mapping[str, Path], *, unpacks: bool = False) -> Path:
        """Copy `parts`, files and folders by their new paths, into a new snapshot, and return it.

        With `unpacks`, the zips among them are unpacked, but those that count as data (see
        `is_data`) stay packed. A resumed tournament of folder format 1 or 2 unpacks those too.
        """
        snapshot, allowance = (
            Path(tempfile.mkdtemp(dir=self._workspace)),
            files.Allowance.of_student(),
        )
        snapshot.chmod(0o755)
        for name, path in parts.items():
            files.copy_work(path, snapshot / name, allowance)
        if unpacks:
            is_new = not self._options.is_for_old_folder
            files.unpack_inner_archives(
                snapshot, allowance, lambda each: is_new and is_data(each, snapshot)
            )
        return snapshot


def unusable(name: str, reason: str) -> Entrant:
    """Return an entrant that cannot play, with `reason` as its load fault."""
    return Entrant(name, UNUSABLE, problem=Fault(FaultKind.LOAD, rewritten(reason, one_line)))


def _unusable_from_error(error: InputError, folder: Path) -> Entrant:
    """Return an unusable entrant whose problem is this error.

    The reason names files by their paths relative to `folder`, since a student may read it.
    """
    reason = rewritten(
        error_text(error), lambda text: one_line(text.replace(f"{folder}{os.sep}", ""))
    )
    doubt = reason if isinstance(error, choice.DoubtError) else None
    return replace(unusable("", reason), doubt=doubt)


def _entrant(spec: PlayerSpec, snapshot: Path, entered: tuple[object, ...], file: str) -> Entrant:
    """Return the entrant for a player whose files are in `snapshot`, with its fingerprint."""
    mark = fingerprint(snapshot, entered)
    return Entrant(spec.name, mark, spec, None, str(snapshot), file, entered=entered)


def _may_hide_code(file: Path) -> bool:
    """Return whether a file that is not searched may hold the strategy, as an archive may."""
    is_python_misnamed = file.suffix.lower() in ("", ".txt") and choice.has_a_hook(file)
    return is_python_misnamed or file.name.lower().endswith((*_MAY_HIDE_CODE, ".py.txt"))


def _move_data_down(snapshot: Path, folder: Path, names: list[str]) -> None:
    """Move data files from elsewhere in the snapshot into `folder`, which alone a program sees.

    If two files would get the same path, the one that was nearer to `folder` wins.
    """
    for above in folder.parents:
        for name in map(Path, names):
            is_outside = above in name.parents and folder not in name.parents
            if is_outside and name.suffix.lower() not in (*PYTHON, *OTHER_LANGUAGES):
                with suppress(OSError):  # It has been moved already, or a file is in the way.
                    place = snapshot / folder / name.relative_to(above)
                    place.parent.mkdir(0o755, parents=True, exist_ok=True)
                    if not place.exists():
                        (snapshot / name).rename(place)


def module_files(module: str) -> list[tuple[Path, Path]]:
    """Return each folder on Python's search path that has the module, with its file there."""
    bases = [(Path(root), Path(root, *module.split("."))) for root in (*sys.path, "")]
    paths = [
        (root, each) for root, base in bases for each in (base / "__init__.py", Path(f"{base}.py"))
    ]
    return [(root, path) for root, path in paths if path.is_file()]


def _escape_pattern(name: str) -> str:
    """Return a glob pattern that matches this file name, with its special characters escaped."""
    return "".join(
        f"[{mark}]" if mark in "*?[" else "?" if mark in ":\\" else mark for mark in name
    )


def with_advice_on_programs(reason: str) -> str:
    """Return the reason, and after it a sentence on how to enter work in another language."""
    advice = translatable("intake.programs", run=option("--run"), build=option("--build"))
    return joined(reason, advice)
