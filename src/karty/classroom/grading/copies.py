"""This module finds work that is suspiciously alike, as evidence for the teacher to judge.

`copydetect` replaces every name and string with a placeholder, drops comments and spacing, and
hashes each short run of the characters that are left. Runs that come from the starter code, or that
most of the class has, do not count. A likeness is never a verdict.
"""

import ast
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from karty.bots.sources import syntax_tree
from karty.classroom.intake.choice import is_test_file
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.files import files_in
from karty.classroom.intake.notebooks import source_of, sources_to_search
from karty.core.errors import InputError

_RUN_LENGTH = 20
"""The length of a hashed run, in characters. A name counts as one character."""
_FEWEST_SHARED_RUNS = 50
_LEAST_SHARE = 0.7
_MOST_WHO_COPY = 5
"""Code that more than this many students share, and most of the class, was given to them."""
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
    """A `Listing` holds one file's lines, each marked with whether the other student has it too."""

    file: str
    lines: list[tuple[str, bool]]


class Likeness(NamedTuple):
    """A `Likeness` is the evidence that two students' work is alike."""

    names: tuple[str, str]
    share: float
    """The share of the shorter work's own code that the other work has too."""
    listings: tuple[list[Listing], list[Listing]]


class CopyGroup(NamedTuple):
    """A `CopyGroup` names students whose work is alike, and holds the evidence."""

    names: list[str]
    evidence: list[Likeness]
    """The most alike pairs that together link all the group's members."""


class _Document:
    """A `_Document` is one source file, with the hashes of its runs of code."""

    def __init__(self, file: str, source: str) -> None:
        """Hash the runs of code in `source`, in the language that the name `file` implies."""
        from copydetect import CodeFingerprint  # type: ignore[import-untyped]

        self.file, self.source = file, source[:_MOST_CHARACTERS]
        language = _LANGUAGES[Path(file).suffix.lower()]
        # A first line is added, since the library's lexer would drop leading empty lines.
        code = io.StringIO(f";\n{_own_code(self.source, language)}")
        self._fingerprint: Any = CodeFingerprint(file, _RUN_LENGTH, 1, language=language, fp=code)
        self.runs: set[int] = set(self._fingerprint.hashes)

    def listing(self, shared: set[int]) -> Listing:
        """Return the file's lines, with those marked that hold one of the `shared` runs."""
        from copydetect import compare_files

        hashes, self._fingerprint.hashes = self._fingerprint.hashes, self.runs & shared
        starts, ends = compare_files(self._fingerprint, self._fingerprint)[2][0]
        self._fingerprint.hashes = hashes
        code, marked = self._fingerprint.raw_code, set()
        for start, end in zip(starts, ends, strict=True):
            marked |= set(range(code.count("\n", 0, start + 1), code.count("\n", 0, end - 1) + 1))
        lines = enumerate(self.source.rstrip().split("\n"), 1)
        return Listing(self.file, [(line, number in marked) for number, line in lines])


def find_copies(starters: Mapping[str, str], entrants: Sequence[Entrant]) -> list[CopyGroup]:
    """Return the groups of students whose code is suspiciously alike.

    `starters` holds the code that the students were given, by file name.
    """
    students = [each for each in entrants if each.snapshot and each.origin]
    if len({each.origin for each in students}) < 2:
        return []
    works = {each.name: list(_documents(each)) for each in students}
    origins = {each.name: each.origin for each in students}
    runs = {name: {run for each in work for run in each.runs} for name, work in works.items()}
    holders = Counter(run for own in runs.values() for run in own)
    given = {run for run, count in holders.items() if count > max(_MOST_WHO_COPY, len(runs) / 2)}
    given.update(*(_Document(*starter).runs for starter in starters.items()))
    own = {name: each - given for name, each in runs.items()}
    pairs = []
    for one, other in combinations(own, 2):
        shared = len(own[one] & own[other])
        if shared >= _FEWEST_SHARED_RUNS and origins[one] != origins[other]:
            pairs.append((shared / min(len(own[one]), len(own[other])), one, other))
    groups = {name: CopyGroup([name], []) for name in own}
    for share, one, other in sorted(pairs, key=lambda pair: -pair[0]):
        if share >= _LEAST_SHARE and groups[one] is not groups[other]:
            alike = own[one] & own[other]
            left, right = (
                [each.listing(alike) for each in works[name] if each.runs & alike]
                for name in (one, other)
            )
            evidence = [*groups[one].evidence, *groups[other].evidence]
            evidence.append(Likeness((one, other), share, (left, right)))
            merged = CopyGroup(sorted(groups[one].names + groups[other].names), evidence)
            groups |= dict.fromkeys(merged.names, merged)
    return [group for name, group in groups.items() if group.evidence and name == group.names[0]]


def _documents(entrant: Entrant) -> Iterable[_Document]:
    """Yield the entrant's source files that are to be compared, without its tests.

    A loose file's neighbours are left out, since other students may rightly share them.
    """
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
    """Return the source with imports and docstrings blanked out, and line numbers unchanged."""
    lines = _IMPORT_LINE.sub("", source).split("\n")
    tree = syntax_tree(source) if language == "python" else None
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            for number in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[number] = ""
    return "\n".join(lines)
