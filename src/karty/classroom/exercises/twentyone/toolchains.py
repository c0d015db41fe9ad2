"""This module knows how to build and start a program in Python, Java or C++, without `--run`."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Self

from karty.bots.specs import ProgramPlayer
from karty.classroom.intake.java import JAVA_MAIN, JAVA_PACKAGE
from karty.classroom.intake.python_work import import_root

LANGUAGES = {".py": "python", ".java": "java", ".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp"}
"""The programming language of each suffix."""
HEADERS = (".h", ".hpp")
_MAIN = {"java": JAVA_MAIN, "cpp": re.compile(r"\b(int|auto)\s+main\s*\(")}
_JAVA_CLASS = re.compile(r"^(?:\w+ +)*(?:class|record|enum|interface) +(\w+)", re.MULTILINE)
_INCLUDED = re.compile(r'#\s*include\s*"(?:.*/)?(.+)"')
_COMMENTS = re.compile(r"//.*|/\*(?s:.*?)\*/")


def language_of(name: str) -> str | None:
    """Return the programming language of a source file, or None for any other file."""
    return LANGUAGES.get(PurePosixPath(name).suffix.lower())


def has_main(name: str, source: str) -> bool:
    """Return whether this is a file of Java or C++ that defines `main`."""
    pattern = _MAIN.get(language_of(name) or "")
    return bool(pattern and pattern.search(_COMMENTS.sub("", source)))


def can_start(name: str, source: str) -> bool:
    """Return whether a program can start in this file: it is Python, or it defines `main`."""
    return language_of(name) == "python" or has_main(name, source)


@dataclass(frozen=True)
class SourceProgram(ProgramPlayer):
    """A `SourceProgram` is a program that karty builds and starts in its language's usual way."""

    main: str
    """The path of the file that holds the program's start."""
    parts: tuple[str, ...]
    """The paths of the other files to compile."""
    folders: tuple[str, ...] = ()
    """The folders with C++'s headers, or the one from which a Python package is imported."""
    start_name: str = ""
    """The dotted name of Java's main class, or of the Python module that lies in a package."""

    @classmethod
    def of(cls, snapshot: Path, main: str, sources: Mapping[str, str]) -> Self:
        """Return the program that starts in the file `main`. `sources` has each file's code."""
        language, included = language_of(main), _INCLUDED.findall("\n".join(sources.values()))
        parts = [
            name
            for name, source in sources.items()
            if language_of(name) == language and not can_start(name, source)
            if not name.endswith(tuple(included))
        ]
        program = cls("", (), "", main, tuple(parts))
        if language == "java":
            program = replace(program, start_name=_main_class(main, sources[main]))
        elif language == "cpp":
            headers = {Path(name).parent for name in sources if name.lower().endswith(HEADERS)}
            program = replace(program, folders=tuple(each.as_posix() for each in sorted(headers)))
        elif root := import_root(snapshot / main, sources[main], snapshot):
            module = ".".join((snapshot / main).relative_to(root).with_suffix("").parts)
            program = replace(
                program, folders=(root.relative_to(snapshot).as_posix(),), start_name=module
            )
        first, *rest = program.start(Path())
        return replace(program, command=(sys.executable if language == "python" else first, *rest))

    def build(self, folder: Path) -> Sequence[str]:
        """Return the words of the command that builds the program in `folder`, if it needs one."""
        files = [_path(folder, name) for name in (self.main, *self.parts)]
        match language_of(self.main):
            case "java":
                return ["javac", "-encoding", "UTF-8", "-d", _path(folder, "classes"), *files]
            case "cpp":
                headers = [f"-I{_path(folder, name)}" for name in self.folders]
                return ["g++", "-std=c++2a", *headers, "-o", *self.start(folder), *files]
        return []

    def start(self, folder: Path) -> Sequence[str]:
        """Return the words of the command that starts the program in `folder`."""
        match language_of(self.main):
            case "java":
                return ["java", "-cp", _path(folder, "classes"), self.start_name]
            case "cpp":
                return [f"{_path(folder, '.')}/program.out"]
        if not self.start_name:
            return ["python", _path(folder, self.main)]
        search = f"sys.path.insert(0, {_path(folder, self.folders[0])!r})"
        running = f"runpy.run_module({self.start_name!r}, run_name='__main__')"
        return ["python", "-c", f"import runpy, sys; {search}; {running}"]


def _main_class(file: str, source: str) -> str:
    """Return the dotted name of the Java class that holds `main`."""
    before_main = _MAIN["java"].split(_COMMENTS.sub("", source))[0]
    classes = _JAVA_CLASS.findall(before_main) or [PurePosixPath(file).stem]
    return ".".join([*JAVA_PACKAGE.findall(before_main)[:1], classes[-1]])


def _path(folder: Path, name: str) -> str:
    """Return the path of a file in the folder, written so that no tool takes it for an option."""
    path = (folder / name).as_posix()
    return f"./{path}" if path.startswith(("-", "@")) else path
