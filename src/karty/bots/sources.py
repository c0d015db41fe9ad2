"""The text of the modules and packages that lie beside a strategy file and that it imports.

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
from karty.core.files import MEGABYTE, naming_failure, read_text

Sources = dict[str, str]
"""The text of each module, by its path from the strategy's folder, as in `logic/pick.py`."""

_FROM_IMPORT = re.compile(r"\bfrom[ \t]+(\.*)([\w.]*)[ \t]+import\b[ \t]*(\([^)]*|.*)")
_PLAIN_IMPORT = re.compile(r"(?:^|[;:])[ \t]*import[ \t]+([\w \t,.]+)", re.MULTILINE)
_IMPORT_LINE = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w \t,.]+))", re.MULTILINE)
_ENCODING_LINE = re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=]")
_MAY_REACH_RANDOM = re.compile(r"random|statistics|importlib|__import__|pickle|\bexec\b|\beval\b")


def find_sources(path: Path, source: str) -> Sources:
    """All that the file at `path`, whose text this is, imports from its folder, however deeply."""
    found: Sources = {}
    wanted, tried = set(_possible_files(path.name, source)), set()
    while wanted:
        tried.add(name := wanted.pop())
        file = path.parent / name
        if os.path.isfile(file):  # noqa: PTH113 (this one never raises)
            if "/" not in name:
                found[name] = read_text(file, "module")
            else:
                with suppress(InputError):  # It is told if the module is really imported.
                    found[name] = read_module(file)
            wanted |= set(_possible_files(name, found.get(name, ""))) - tried
    return found


def read_module(path: Path) -> str:
    """As a strategy file is read; but as Python would if it is huge, or declares its encoding."""
    with naming_failure("read", "module", path):
        data = path.read_bytes()
    if len(data) > MEGABYTE or _ENCODING_LINE.match(data):
        with suppress(SyntaxError, UnicodeError):
            return decode_source(data)
    return read_text(path, "module")


def import_words(source: str) -> set[str]:
    """Each word of an import line that may name a file. Stored fingerprints depend on this."""
    lines = _IMPORT_LINE.findall(source)
    return {word for line in lines for word in re.findall(r"\w+", " ".join(line))}


def parsed(source: str) -> ast.Module | None:
    """Return the syntax tree, or None for code that Python would refuse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def nodes_in(source: str) -> Iterator[ast.AST]:
    """Yield every node of the syntax tree, or none for code that Python would refuse."""
    if tree := parsed(source):
        yield from ast.walk(tree)


def top_level_imports(source: str) -> list[str]:
    """Return the modules that this code imports whenever it is run."""
    names: list[str] = []
    for statement in getattr(parsed(source), "body", ()):
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names.append(statement.module)
    return names


def is_reserved(name: str) -> bool:
    """Whether no file of the user's may take this top-level name."""
    return name in sys.stdlib_module_names or name == "karty"


def may_use_random(source: str, modules: Mapping[str, str]) -> bool:
    """False only for code that neither mentions `random` nor uses a library that might."""
    own = {name.partition("/")[0].removesuffix(".py") for name in modules}
    return any(
        _MAY_REACH_RANDOM.search(text)
        or not all(is_reserved(parts[0]) or parts[0] in own for parts in _imported(name, text))
        for name, text in [("", source), *modules.items()]
    )


def _possible_files(name: str, source: str) -> Iterator[str]:
    for parts in [*_imported(name, source), *([word] for word in import_words(source))]:
        for length in range(0 if is_reserved(parts[0]) else len(parts)):
            stem = "/".join(parts[: length + 1])
            yield from (f"{stem}.py", f"{stem}/__init__.py")


def _imported(name: str, source: str) -> Iterator[list[str]]:
    """The parts of each dotted name that the module in the file `name` may import."""
    package = PurePosixPath(name).parent.parts
    for dots, module, members in _FROM_IMPORT.findall(source):
        base = package[: len(package) + 1 - len(dots)] if dots else ()
        for member in re.findall(r"\w+", members) or [""]:
            if parts := [part for part in (*base, *module.split("."), member) if part]:
                yield parts
    for line in _PLAIN_IMPORT.findall(source):
        for dotted in re.findall(r"(?:^|,)[ \t]*(\w+(?:\.\w+)*)", line):
            yield dotted.split(".")
