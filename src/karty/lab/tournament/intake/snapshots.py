"""From one student's work to an entrant, which plays from a copy that is made here."""

import ast
import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from karty.bots.faults import Fault
from karty.bots.parameters import Variant
from karty.bots.process.program import split_command
from karty.bots.sources import find_sources, is_reserved
from karty.bots.specs import FilePlayer, ImportedPlayer, ProgramPlayer
from karty.core.definition import GameDefinition
from karty.core.errors import InputError
from karty.core.faults import FaultKind
from karty.core.files import read_text
from karty.core.tracebacks import is_library
from karty.lab.tournament.intake import choice, files
from karty.lab.tournament.intake.classes import Candidate, strategy_classes
from karty.lab.tournament.intake.entrant import Entrant, IntakeOptions
from karty.lab.tournament.intake.fingerprints import UNUSABLE, file_digest, fingerprint
from karty.lab.tournament.intake.neighbours import needed_beside, needed_by_command
from karty.lab.tournament.intake.notebooks import notebook_source, parsed
from karty.lab.tournament.intake.platforms import Delivery, assignments_in
from karty.text.plain import one_line

PYTHON = (".py", ".ipynb")
FILE_MARK = "{file}"
NEEDS_RUN = " A program in another language needs --run, and perhaps --build."
OTHER_LANGUAGES = (".java", ".cpp", ".cc", ".c", ".st", ".cs", ".rs", ".go", ".kt")


class Snapshots:
    """Makes each entrant's copy in a folder of its own, inside `workspace`."""

    def __init__(self, game: GameDefinition, options: IntakeOptions, workspace: Path) -> None:
        self._game, self._options, self._workspace = game, options, workspace

    def of_work(self, work: Delivery, may_take: Callable[[Path], bool] = bool) -> Entrant:
        """A loose file brings those beside it that it needs and `may_take`."""
        try:
            entrant = self.enter(work, may_take)
        except InputError as error:
            reason = str(error).replace(f"{work.origin.parent}{os.sep}", "")
            entrant = unusable(work.name, reason)
        return replace(entrant, name=one_line(work.name), id=work.id, origin=str(work.origin))

    def enter(self, work: Delivery, may_take: Callable[[Path], bool] = bool) -> Entrant:
        """Like `of_work`, but work that cannot be used is an `InputError`."""
        if not work.parts:
            raise InputError("Only online text was handed in, and no file.")
        if work.origin.is_dir() and (assignments := assignments_in(work.origin)):
            return self._of_assignments(work, assignments)
        parts, wanted = work.parts, self._options.file
        if work.is_loose and work.origin.suffix.lower() in PYTHON:
            beside = needed_beside(work.origin, source_of(work.origin))
            parts = parts | {path: name for path, name in beside.items() if may_take(path)}
            wanted = f"{_literally(work.origin.name)}:{(wanted or '').partition(':')[2]}"
        return self._of_copy(self._copy(parts, unpacks=parts is work.parts), wanted)

    def of_file(self, spec: FilePlayer) -> Entrant:
        """A PLAYER that names a file, with a class or parameters."""
        path, variant = Path(spec.path), Variant.parse(spec.class_name)
        snapshot = self._copy({path: path.name} | needed_beside(path, spec.source))
        chosen = Candidate(path.name)
        if variant.class_name is None:
            with suppress(InputError):
                chosen = choice.choose_strategy(self._game, {path.name: spec.source}, None)
        variant = replace(variant, class_name=variant.class_name or chosen.name)
        entrant = self._of_python(snapshot, chosen, spec.source, variant)
        return replace(entrant, name=spec.name, origin=spec.path)

    def of_module(self, spec: ImportedPlayer) -> Entrant:
        """One that is not installed is copied from where Python would find it."""
        parts, text = {}, ""
        for root, path in module_files(spec.module):
            text = file_digest(path)
            if not is_library(str(path)) and not is_reserved(spec.module.partition(".")[0]):
                importer = root / "importer.py"
                parts = needed_beside(importer, f"import {spec.module}")
            break
        snapshot = self._copy(parts)
        mark = fingerprint(snapshot, spec.module, spec.class_name, text)
        return Entrant(spec.name, mark, spec, None, str(snapshot), spec.module, spec.class_name)

    def of_command(self, spec: ProgramPlayer) -> Entrant:
        command, parts = needed_by_command(spec.command, Path(spec.folder))
        snapshot = self._copy(parts)
        spec = replace(spec, command=tuple(command))
        shown = spec.name.removeprefix("run:")
        return Entrant(spec.name, fingerprint(snapshot, command), spec, None, str(snapshot), shown)

    def _of_assignments(self, work: Delivery, assignments: dict[str, Path]) -> Entrant:
        """Teams keeps a student's assignments together. `--file` may begin with the name of one."""
        first, _, rest = (self._options.file or "").replace("\\", "/").partition("/")
        by_name = {name.lower(): name for name in assignments}
        title, wanted = self._options.assignment, self._options.file
        if first and files.plain_name(first).lower() in by_name:
            title, wanted = first, rest
        if title and list(assignments) != [""]:
            if (name := by_name.get(files.plain_name(title).lower())) is None:
                raise InputError(f"There is no {title}, only {choice.listed(list(assignments))}.")
            assignments = {name: assignments[name]}
        usable, errors = {}, []
        for name, version in assignments.items():
            try:
                entrant = self._of_copy(self._copy({version: ""}, unpacks=True), wanted)
            except InputError as error:
                errors.append(error)
                continue
            place = version.relative_to(work.origin).as_posix()
            usable[name] = replace(entrant, file=one_line(f"{place}/{entrant.file}"))
        usable = {name: each for name, each in usable.items() if each.class_name} or usable
        doubts = [error for error in errors if isinstance(error, choice.DoubtError)]
        if len(usable) + len(doubts) > 1:
            raise choice.DoubtError(
                f"Several assignments could be meant: {choice.listed(list(assignments))}. "
                "Name one with --assignment."
            )
        if not usable:
            raise (doubts or errors)[0]
        return usable.popitem()[1]

    def _of_copy(self, snapshot: Path, wanted: str | None) -> Entrant:
        paths = {path.relative_to(snapshot).as_posix(): path for path in files.files_in(snapshot)}
        if not paths:
            raise InputError("The folder is empty.")
        sources, errors = {}, []
        for name, path in paths.items():
            try:
                if path.suffix.lower() in PYTHON:
                    sources[name] = source_of(path)
            except InputError as error:
                errors.append(InputError(str(error).replace(f"{snapshot}{os.sep}", "")))
        has_strategy = bool(strategy_classes(sources, self._game.strategy_class))
        if self._options.run and not has_strategy:
            return self._of_program(snapshot, list(paths), wanted)
        if errors and not has_strategy:
            raise errors[0]
        if not sources:
            is_program = any(name.lower().endswith(OTHER_LANGUAGES) for name in paths)
            raise InputError(
                f"The work holds no .py file or notebook, only {choice.listed(list(paths))}."
                + NEEDS_RUN * is_program
            )
        chosen = choice.choose_strategy(self._game, sources, wanted)
        return self._of_python(snapshot, chosen, sources[chosen.file], Variant(chosen.name))

    def _of_python(
        self, snapshot: Path, chosen: Candidate, source: str, variant: Variant
    ) -> Entrant:
        path, mark = (
            snapshot / chosen.file,
            fingerprint(snapshot, chosen.file, str(variant), source),
        )
        if variant.class_name and (root := _import_root(path, source, snapshot)):
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            path, source = root / "karty_entry.py", f"from {module} import {variant.class_name}\n"
        relative = path.relative_to(snapshot).as_posix()
        spec = FilePlayer("", relative, source, str(variant) or None, find_sources(path, source))
        borrowed = choice.borrowed_class(chosen, self._game.strategy_class)
        shown = one_line(chosen.file)
        return Entrant(
            "", mark, spec, None, str(snapshot), shown, spec.class_name, borrowed=borrowed
        )

    def _of_program(self, snapshot: Path, names: list[str], wanted: str | None) -> Entrant:
        """It is built and run where its files begin, or where the one that is `wanted` does."""
        named = [name for name in names if wanted and choice.is_named(name, wanted)]
        if len(named) > 1:
            raise choice.DoubtError(f"Several files are called so: {choice.listed(named)}.")
        if named and wanted:
            root = Path(named[0]).parents[len(Path(wanted).parts) - 1]
        else:
            root = Path(os.path.commonpath([Path(name).parent for name in names]))
        main = named or names
        run, build = self._options.run or "", self._options.build
        if len(main) > 1 and FILE_MARK in f"{run} {build}":
            raise choice.DoubtError(f"{FILE_MARK} could be {choice.listed(main)}. Give --file.")
        file = Path(main[0]).relative_to(root).as_posix()
        command = tuple(word.replace(FILE_MARK, f"./{file}") for word in split_command(run))
        shown, folder = one_line(choice.listed(main)), snapshot / root
        spec, mark = ProgramPlayer("", command, ""), fingerprint(folder, command, build)
        return Entrant("", mark, spec, None, str(folder), shown, main_file=f"./{file}")

    def _copy(self, parts: Mapping[Path, str], *, unpacks: bool = False) -> Path:
        snapshot, allowance = (
            Path(tempfile.mkdtemp(dir=self._workspace)),
            files.Allowance.of_student(),
        )
        snapshot.chmod(0o755)
        for path, name in parts.items():
            files.copy_work(path, snapshot / name, allowance)
        if unpacks:
            files.unpack_inner_archives(snapshot, allowance)
        return snapshot


def unusable(name: str, reason: str) -> Entrant:
    return Entrant(name, UNUSABLE, problem=Fault(FaultKind.LOAD, one_line(reason)))


def source_of(path: Path) -> str:
    if not path.is_file():  # Opening a named pipe would wait for ever.
        raise InputError(f"{path} is not an ordinary file.")
    is_notebook = path.suffix.lower() == ".ipynb"
    return notebook_source(path) if is_notebook else read_text(path, "strategy file")


def module_files(module: str) -> list[tuple[Path, Path]]:
    """Each place on the search path that has the module, with its file there."""
    bases = [(Path(root), Path(root, *module.split("."))) for root in (*sys.path, "")]
    paths = [
        (root, each) for root, base in bases for each in (base / "__init__.py", Path(f"{base}.py"))
    ]
    return [(root, path) for root, path in paths if path.is_file()]


def _literally(name: str) -> str:
    """A pattern that matches this name alone."""
    return "".join(
        f"[{mark}]" if mark in "*?[" else "?" if mark in ":\\" else mark for mark in name
    )


def _import_root(path: Path, source: str, snapshot: Path) -> Path | None:
    """The folder from which a file must be imported, if it is written as part of a package."""
    above = [folder for folder in path.parents[1:] if folder.is_relative_to(snapshot)]
    roots = []
    for node in ast.walk(parsed(source) or ast.Pass()):
        if isinstance(node, ast.ImportFrom) and node.level:
            roots += above[node.level - 1 :][:1]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            top = (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
            if not is_reserved(top) and not _has_module(path.parent, top):
                roots += [folder for folder in above if _has_module(folder, top)][:1]
    root = min(roots, key=lambda folder: len(folder.parts), default=None)
    parts = path.relative_to(root).with_suffix("").parts if root else ()
    return root if path.suffix == ".py" and all(map(str.isidentifier, parts)) else None


def _has_module(folder: Path, name: str) -> bool:
    return (folder / name).is_dir() or (folder / f"{name}.py").is_file()
