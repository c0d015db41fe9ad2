"""This module finds the program that is a student's solution to a twenty-one exercise."""

import re
from contextlib import suppress
from pathlib import Path

from karty.bots.process.commands import shell_word
from karty.bots.specs import ProgramPlayer
from karty.classroom.exercises.finding import SolutionSnapshots, own_modules
from karty.classroom.exercises.twentyone.toolchains import (
    HEADERS,
    LANGUAGES,
    SourceProgram,
    can_start,
    has_main,
    language_of,
)
from karty.classroom.intake.choice import is_test_file, short_list
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.files import listing
from karty.classroom.intake.fingerprints import fingerprint
from karty.classroom.intake.notebooks import source_of
from karty.classroom.intake.python_work import python_in
from karty.classroom.intake.snapshots import with_advice_on_programs
from karty.core.errors import InputError
from karty.text.plain import one_line

_KNOWS_GO = re.compile(r"""["']go\b""")
_BUILT = re.compile(r"(^|/)CMakeFiles/")
"""CMake leaves programs of its own in this folder."""
_ENCODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#).*coding[:=].*")
_PUBLIC_CLASS = re.compile(r"^public +(?:\w+ +)*?(?:class|record|enum|interface) +(\w+)", re.M)


class ProgramSnapshots(SolutionSnapshots):
    """`ProgramSnapshots` enters what `--run` starts, or else a program in Python, Java or C++."""

    suffixes = tuple(LANGUAGES)

    def neighbours(self, path: Path) -> dict[str, Path]:
        """Return the modules that a Python file imports, or the files beside any other program."""
        if (language := language_of(path.name)) == "python":
            return super().neighbours(path)
        parts = {}
        for file in listing(path.parent) if has_main(path.name, source_of(path)) else ():
            is_header = language == "cpp" and file.suffix.lower() in HEADERS
            with suppress(InputError):
                if is_header or (
                    language_of(file.name) == language and not has_main(file.name, source_of(file))
                ):
                    parts[file.name] = file
        return parts

    def holds_work(self, path: Path) -> bool:
        """Return whether this file, or this folder, holds a program that knows the word `go`."""
        sources = dict(self._code_in(path))
        knows_go = any(map(_KNOWS_GO.search, sources.values()))
        return knows_go and any(can_start(*each) for each in sources.items())

    def of_command(self, spec: ProgramPlayer) -> Entrant:
        """Return the entrant for `run:COMMAND`, or refuse it if it imports karty's own game."""
        entrant = super().of_command(spec)
        sources, _ = python_in(Path(entrant.snapshot))
        self._check_is_own_work(sources, list(sources))
        return entrant

    def _chosen_from(self, snapshot: Path, names: list[str], wanted: str | None) -> Entrant:
        """Return the entrant for the program among a snapshot's files."""
        code = [name for name in names if language_of(name) or name.lower().endswith(HEADERS)]
        sources = {name: source_of(snapshot / name) for name in code if not _BUILT.search(name)}
        outside_tests = {name: text for name, text in sources.items() if not is_test_file(name)}
        self._check_is_own_work(outside_tests, names)
        if self._options.run:
            return self._of_program(snapshot, names, wanted and wanted.partition(":")[0])
        if not (starts := {name: text for name, text in sources.items() if can_start(name, text)}):
            reason = self._say("twentyone_exercise.no_program", files=short_list(names))
            raise InputError(with_advice_on_programs(reason))
        main = self._main_file(
            snapshot, {name: starts[name] for name in self._candidates(starts, wanted)}
        )
        used = outside_tests | {main: sources[main]}
        saved = {name: _save_as_tools_expect(snapshot, name, text) for name, text in used.items()}
        program = SourceProgram.of(
            snapshot, saved[main], {saved[name]: used[name] for name in used}
        )
        build = " ".join(map(shell_word, program.build(Path()))) or None
        mark, file = fingerprint(snapshot), one_line(main)
        return Entrant("", mark, program, snapshot=str(snapshot), file=file, build=build)

    def _main_file(self, snapshot: Path, candidates: dict[str, str]) -> str:
        """Return the one of these files in which the program starts, or raise `DoubtError`.

        It is imported by none of the others and, if that leaves several, it knows the word `go`.
        """
        reached = {
            name: {source, *own_modules(snapshot / name, source).values()}
            for name, source in candidates.items()
        }
        roots = [
            name for name in reached if not any(reached[name] < each for each in reached.values())
        ]
        roots = [name for name in roots if any(map(_KNOWS_GO.search, reached[name]))] or roots
        if len({candidates[name] for name in roots}) > 1:
            raise self._doubt(roots)
        return roots[0]


def _save_as_tools_expect(snapshot: Path, name: str, source: str) -> str:
    """Save a source file again in UTF-8, and a Java file under its class's name. Return its path.

    A compiler does not read all that an editor saves, and a download may rename `Oczko.java`.
    """
    path = snapshot / name
    if language_of(name) == "java" and (public := _PUBLIC_CLASS.search(source)):
        proper = path.with_name(f"{public[1]}.java")
        path = path if proper.exists() else path.rename(proper)
    path.write_text(_ENCODING_LINE.sub(r"\1", source), encoding="utf-8")
    return path.relative_to(snapshot).as_posix()
