"""This module finds the program that is a student's solution to a twenty-one exercise."""

import re
from contextlib import suppress
from pathlib import Path

from karty.bots.sources import find_sources
from karty.classroom.exercises.finding import SolutionSnapshots
from karty.classroom.exercises.twentyone.toolchains import (
    HEADERS,
    LANGUAGES,
    SourceProgram,
    has_main,
    language_of,
)
from karty.classroom.intake.building import shell_word
from karty.classroom.intake.choice import is_test_file, short_list
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.files import listing
from karty.classroom.intake.fingerprints import fingerprint
from karty.classroom.intake.notebooks import source_of
from karty.classroom.intake.snapshots import NEEDS_RUN
from karty.core.errors import InputError
from karty.text.plain import one_line

_KNOWS_GO = re.compile(r"""["']go\b""")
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
        """Return whether this file, or any file in this folder, looks like a program's start."""
        return any(
            _KNOWS_GO.search(source) if language_of(name) == "python" else has_main(name, source)
            for name, source in self._code_in(path)
        )

    def _chosen_from(self, snapshot: Path, names: list[str], wanted: str | None) -> Entrant:
        """Return the entrant for the program among a snapshot's files."""
        code = [name for name in names if language_of(name) or name.lower().endswith(HEADERS)]
        sources = {name: source_of(snapshot / name) for name in code}
        if self._options.run:
            self._check_is_own_work(
                {name: sources[name] for name in code if not is_test_file(name)}, names
            )
            return self._of_program(snapshot, names, wanted)
        main = self._main_file(snapshot, sources, names, wanted)
        if language_of(main) == "python":
            self._check_is_own_work(
                {main: sources[main], **find_sources(snapshot / main, sources[main])}, names
            )
        used = {
            name: text for name, text in sources.items() if name == main or not is_test_file(name)
        }
        saved = {name: _save_as_tools_expect(snapshot, name, text) for name, text in used.items()}
        program = SourceProgram.of(saved[main], {saved[name]: text for name, text in used.items()})
        return Entrant(
            "",
            fingerprint(snapshot),
            program,
            snapshot=str(snapshot),
            file=one_line(main),
            build=" ".join(map(shell_word, program.build(Path()))) or None,
        )

    def _main_file(
        self, snapshot: Path, sources: dict[str, str], names: list[str], wanted: str | None
    ) -> str:
        """Return the one file in which a program starts, or raise `InputError`."""
        starts = {
            name: text
            for name, text in sources.items()
            if has_main(name, text) or language_of(name) == "python"
        }
        candidates = self._candidates(starts, wanted)
        imported = {
            name: find_sources(snapshot / name, sources[name]).values()
            if language_of(name) == "python"
            else ()
            for name in candidates
        }
        roots = [
            name
            for name in candidates
            if not any(
                sources[name] in imported[other]
                for other in candidates
                if sources[other] != sources[name]
            )
        ] or candidates
        knowing = [
            name
            for name in roots
            if has_main(name, sources[name])
            or any(map(_KNOWS_GO.search, (sources[name], *imported[name])))
        ]
        if not roots:
            raise InputError(
                self._say("twentyone_exercise.no_program", files=short_list(names)) + NEEDS_RUN
            )
        if len({sources[name] for name in knowing or roots}) > 1:
            raise self._doubt(knowing or roots)
        return (knowing or roots)[0]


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
