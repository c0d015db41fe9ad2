"""This module knows how to build and start a program in Python, Java or C++, without `--run`."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from karty.bots.specs import ProgramPlayer

LANGUAGES = {".py": "python", ".java": "java", ".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp"}
"""The programming language of each suffix."""
HEADERS = (".h", ".hpp")
_MAIN = {"java": re.compile(r"\bvoid\s+main\s*\("), "cpp": re.compile(r"\b(int|auto)\s+main\s*\(")}
_JAVA_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_JAVA_CLASS = re.compile(r"^(?:\w+ +)*(?:class|record|enum|interface) +(\w+)", re.MULTILINE)
_COMMENTS = re.compile(r"//.*|/\*(?s:.*?)\*/")


def language_of(name: str) -> str | None:
    """Return the programming language of a source file, or None for any other file."""
    return LANGUAGES.get(PurePosixPath(name).suffix.lower())


def has_main(name: str, source: str) -> bool:
    """Return whether this is a file of Java or C++ that defines `main`."""
    pattern = _MAIN.get(language_of(name) or "")
    return bool(pattern and pattern.search(_COMMENTS.sub("", source)))


@dataclass(frozen=True)
class SourceProgram(ProgramPlayer):
    """A `SourceProgram` is a program that karty builds and starts in its language's usual way."""

    main: str
    """The path of the file that holds the program's start."""
    sources: tuple[str, ...] = ()
    """The paths of the files to compile."""
    main_class: str = ""

    @classmethod
    def of(cls, main: str, sources: Mapping[str, str]) -> "SourceProgram":
        """Return the program that starts in the file `main`. `sources` has each file's code."""
        language, main_class = language_of(main), ""
        included = "".join(re.findall(r'#\s*include\s*"(.*)"', "".join(sources.values())))
        parts = [
            name
            for name, source in sources.items()
            if language_of(name) == language and not has_main(name, source)
            if PurePosixPath(name).name not in included
        ]
        if language == "java":
            code = _COMMENTS.sub("", sources[main])
            classes = _JAVA_CLASS.findall(_MAIN["java"].split(code)[0]) or [
                PurePosixPath(main).stem
            ]
            main_class = ".".join([*_JAVA_PACKAGE.findall(code)[:1], classes[-1]])
        draft = cls("", (), "", main, (main, *parts), main_class)
        python = [sys.executable] if language == "python" else []
        command = (*python, *draft.start(Path())[len(python) :])
        return cls("", command, "", main, draft.sources, main_class)

    def build(self, folder: Path) -> Sequence[str]:
        """Return the words of the command that builds the program in `folder`, if it needs one."""
        files = [_path(folder, name) for name in self.sources]
        match language_of(self.main):
            case "java":
                return ["javac", "-encoding", "UTF-8", "-d", _path(folder, "."), *files]
            case "cpp":
                return ["g++", "-std=c++2a", "-o", *self.start(folder), *files]
        return []

    def start(self, folder: Path) -> Sequence[str]:
        """Return the words of the command that starts the program in `folder`."""
        match language_of(self.main):
            case "java":
                return ["java", "-cp", _path(folder, "."), self.main_class]
            case "cpp":
                return [
                    f"{(folder / self.main).parent.as_posix()}/{PurePosixPath(self.main).stem}.out"
                ]
        return ["python", _path(folder, self.main)]


def _path(folder: Path, name: str) -> str:
    """Return the path of a file in the folder, written so that no tool takes it for an option."""
    path = (folder / name).as_posix()
    return f"./{path}" if path.startswith(("-", "@")) else path
