"""This module collects the text of the modules that a strategy file imports from its own folder.

Those modules are found without parsing, which a broken file would not survive. No code is run.
"""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from karty.core.errors import InputError
from karty.core.files import MEGABYTE, explaining_file_errors, read_text

Sources = dict[str, str]
"""The text of each module, by its path from the strategy's folder, as in `logic/pick.py`."""

_FROM_IMPORT = re.compile(r"\bfrom[ \t]+(\.*)([\w.]*)[ \t]+import\b[ \t]*(\([^)]*|.*)")
_PLAIN_IMPORT = re.compile(r"(?:^|[;:])[ \t]*import[ \t]+([\w \t,.]+)", re.MULTILINE)
_IMPORT_LINE = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w \t,.]+))", re.MULTILINE)
_ENCODING_LINE = re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=]")
_MAY_REACH_RANDOM = re.compile(r"random|statistics|importlib|__import__|pickle|\bexec\b|\beval\b")


def find_sources(path: Path, source: str) -> Sources:
    """Return the text of each module that a file imports from its folder, directly or indirectly.

    The file is at `path`, and `source` is its text.
    """
    found: Sources = {}
    wanted, tried = set(_possible_files(path.name, source)), set()
    while wanted:
        tried.add(name := wanted.pop())
        file = path.parent / name
        if os.path.isfile(file):  # noqa: PTH113 (this function never raises)
            if "/" not in name:
                found[name] = read_text(file, "module")
            else:
                # The error is reported later, if the module really is imported.
                with suppress(InputError):
                    found[name] = read_module(file)
            wanted |= set(_possible_files(name, found.get(name, ""))) - tried
    return found


def read_module(path: Path) -> str:
    """Return the text of a module, decoded in the same way as a strategy file.

    A file that is over a megabyte, or declares its encoding, is decoded as Python would decode it.
    """
    with explaining_file_errors("read", "module", path):
        data = path.read_bytes()
    if len(data) > MEGABYTE or _ENCODING_LINE.match(data):
        with suppress(SyntaxError, UnicodeError):
            return decode_source(data)
    return read_text(path, "module")


def import_words(source: str) -> set[str]:
    """Return each word of the import lines that may name a file.

    Stored fingerprints depend on this result.
    """
    lines = _IMPORT_LINE.findall(source)
    return {word for line in lines for word in re.findall(r"\w+", " ".join(line))}


def syntax_tree(source: str) -> ast.Module | None:
    """Return the syntax tree, or None for code that Python would refuse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def nodes_in(source: str) -> Iterator[ast.AST]:
    """Yield every node of the syntax tree, or none for code that Python would refuse."""
    if tree := syntax_tree(source):
        yield from ast.walk(tree)


def top_level_imports(source: str) -> list[str]:
    """Return the modules that this code imports whenever it is run."""
    names: list[str] = []
    for statement in getattr(syntax_tree(source), "body", ()):
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names.append(statement.module)
    return names


def is_reserved(name: str) -> bool:
    """Return whether a top-level name is karty's or Python's, so no user's file may take it."""
    return name in sys.stdlib_module_names or name == "karty"


def may_use_random(source: str, modules: Mapping[str, str]) -> bool:
    """Return whether a strategy's code, or one of its modules, might use the `random` module.

    The result is False only for code that neither mentions `random` nor uses a library that might.
    """
    own = {name.partition("/")[0].removesuffix(".py") for name in modules}
    return any(
        _MAY_REACH_RANDOM.search(text)
        or not all(is_reserved(parts[0]) or parts[0] in own for parts in _imported(name, text))
        for name, text in [("", source), *modules.items()]
    )


def _possible_files(name: str, source: str) -> Iterator[str]:
    """Yield the path of every file that the imports in the file `name` could refer to."""
    for parts in [*_imported(name, source), *([word] for word in import_words(source))]:
        for length in range(0 if is_reserved(parts[0]) else len(parts)):
            stem = "/".join(parts[: length + 1])
            yield from (f"{stem}.py", f"{stem}/__init__.py")


def _imported(name: str, source: str) -> Iterator[list[str]]:
    """Yield each dotted name that the file `name` may import, as a list of its parts."""
    package = PurePosixPath(name).parent.parts
    for dots, module, members in _FROM_IMPORT.findall(source):
        base = package[: len(package) + 1 - len(dots)] if dots else ()
        for member in re.findall(r"\w+", members) or [""]:
            if parts := [part for part in (*base, *module.split("."), member) if part]:
                yield parts
    for line in _PLAIN_IMPORT.findall(source):
        for dotted in re.findall(r"(?:^|,)[ \t]*(\w+(?:\.\w+)*)", line):
            yield dotted.split(".")
