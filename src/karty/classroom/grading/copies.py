"""Work that is suspiciously alike. It is evidence for the teacher to judge, and no verdict.

`copydetect` replaces every name and string by a mark, drops comments and spacing, and hashes each
short run of what is left. Runs from the starter, or that most of the class has, do not count.
"""

import ast
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from karty.bots.sources import parsed
from karty.bots.starters import all_starters
from karty.catalogue.definition import GameDefinition
from karty.classroom.intake.choice import is_test_file
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.files import files_in
from karty.classroom.intake.notebooks import source_of, sources_to_search
from karty.core.errors import InputError

_RUN_LENGTH = 20
"""In characters, of which a name is one."""
_FEWEST_SHARED_RUNS = 50
_LEAST_SHARE = 0.7
_MOST_WHO_COPY = 5
"""What more students than this share, and most of the class, was given to them."""
_MOST_CHARACTERS = 100_000
_LANGUAGES = {
    **dict.fromkeys((".py", ".ipynb"), "python"),
    **dict.fromkeys((".c", ".cc", ".cpp", ".h", ".hpp"), "cpp"),
    ".java": "java",
    ".kt": "kotlin",
    ".cs": "csharp",
    ".st": "smalltalk",
    ".sh": "bash",
    ".js": "javascript",
    ".ts": "typescript",
    ".rs": "rust",
    ".go": "go",
    ".rb": "ruby",
    ".hs": "haskell",
    ".scala": "scala",
    ".lua": "lua",
    ".php": "php",
    ".pas": "delphi",
}
_IMPORT_LINE = re.compile(r"^[ \t]*(?:import |from \S+ import |#include|using |package ).*", re.M)


class Listing(NamedTuple):
    """One file of one student, with the lines that the other has too."""

    file: str
    lines: list[tuple[str, bool]]


class Likeness(NamedTuple):
    names: tuple[str, str]
    share: float
    """Of the shorter work's own code."""
    listings: tuple[list[Listing], list[Listing]]


class Group(NamedTuple):
    names: list[str]
    evidence: list[Likeness]
    """The closest pairs that link all its members."""


class _Document:
    def __init__(self, file: str, source: str) -> None:
        from copydetect import CodeFingerprint  # type: ignore[import-untyped]

        self.file, self.source = file, source[:_MOST_CHARACTERS]
        language = _LANGUAGES[Path(file).suffix.lower()]
        # A first line that is never empty, since the library's lexer would drop those.
        code = io.StringIO(f";\n{_own_code(self.source, language)}")
        self._print: Any = CodeFingerprint(file, _RUN_LENGTH, 1, language=language, fp=code)
        self.runs: set[int] = set(self._print.hashes)

    def listing(self, shared: set[int]) -> Listing:
        from copydetect import compare_files

        hashes, self._print.hashes = self._print.hashes, self.runs & shared
        starts, ends = compare_files(self._print, self._print)[2][0]
        self._print.hashes = hashes
        code, marked = self._print.raw_code, set()
        for start, end in zip(starts, ends, strict=True):
            marked |= set(range(code.count("\n", 0, start + 1), code.count("\n", 0, end - 1) + 1))
        lines = enumerate(self.source.rstrip().split("\n"), 1)
        return Listing(self.file, [(line, number in marked) for number, line in lines])


def find_copies(game: GameDefinition, entrants: Sequence[Entrant]) -> list[Group]:
    students = [each for each in entrants if each.snapshot and each.origin]
    if len({each.origin for each in students}) < 2:
        return []
    works = {each.name: list(_documents(each)) for each in students}
    origins = {each.name: each.origin for each in students}
    runs = {name: {run for each in work for run in each.runs} for name, work in works.items()}
    holders = Counter(run for own in runs.values() for run in own)
    given = {run for run, count in holders.items() if count > max(_MOST_WHO_COPY, len(runs) / 2)}
    given.update(*(_Document(*starter).runs for starter in all_starters(game).items()))
    own = {name: each - given for name, each in runs.items()}
    pairs = []
    for one, other in combinations(own, 2):
        shared = len(own[one] & own[other])
        if shared >= _FEWEST_SHARED_RUNS and origins[one] != origins[other]:
            pairs.append((shared / min(len(own[one]), len(own[other])), one, other))
    groups = {name: Group([name], []) for name in own}
    for share, one, other in sorted(pairs, key=lambda pair: -pair[0]):
        if share >= _LEAST_SHARE and groups[one] is not groups[other]:
            alike = own[one] & own[other]
            left, right = (
                [each.listing(alike) for each in works[name] if each.runs & alike]
                for name in (one, other)
            )
            evidence = [*groups[one].evidence, *groups[other].evidence]
            evidence.append(Likeness((one, other), share, (left, right)))
            merged = Group(sorted(groups[one].names + groups[other].names), evidence)
            groups |= dict.fromkeys(merged.names, merged)
    return [group for name, group in groups.items() if group.evidence and name == group.names[0]]


def _documents(entrant: Entrant) -> Iterable[_Document]:
    """A loose file's neighbours are left out, since others may share them by right."""
    snapshot, origin = Path(entrant.snapshot), Path(entrant.origin)
    paths = list(files_in(snapshot))
    if (snapshot / origin.name).is_file() and origin.suffix.lower() in _LANGUAGES:
        paths = [snapshot / origin.name]
    for path in paths:
        name = path.relative_to(snapshot).as_posix()
        if path.suffix.lower() in _LANGUAGES and (len(paths) == 1 or not is_test_file(name)):
            with suppress(InputError):
                for file, source in sources_to_search(name, source_of(path)).items():
                    yield _Document(file, source)


def _own_code(source: str, language: str) -> str:
    """With imports and docstrings blanked out, and every line where it was."""
    lines = _IMPORT_LINE.sub("", source).split("\n")
    tree = parsed(source) if language == "python" else None
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            for number in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[number] = ""
    return "\n".join(lines)
