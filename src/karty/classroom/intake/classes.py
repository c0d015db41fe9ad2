"""This module finds the strategy classes in source files by parsing them, not by running them."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath

from karty.bots.sources import syntax_tree

GAME_MODULES = ("karty.makao", "karty.twentyone", "karty.pl")
"""The public modules that hold the classes of karty's games."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A `Candidate` is a class that could be entered, or a file that must be run to find one."""

    file: str
    node: ast.ClassDef | None = None
    built_in: type | None = None
    """The class of karty's that this class extends directly, if there is one."""

    @property
    def name(self) -> str | None:
        """Return the class's name, or None if the candidate is a file with no class found in it."""
        return self.node.name if self.node else None

    @property
    def names_used(self) -> set[str]:
        """Return every variable name and attribute name that the class's code mentions."""
        nodes = ast.walk(self.node) if self.node else ()
        return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes}

    def __str__(self) -> str:
        """Return the file and any class, as in `src/bot.py:Bot`."""
        return ":".join(filter(None, (self.file, self.name)))


def strategy_classes(sources: Mapping[str, str], base: type) -> list[Candidate]:
    """Return the classes that derive from `base`, directly or through each other.

    `sources` maps the files' paths to their code. A file that may hold a strategy which parsing
    cannot find is returned as a candidate with no class.
    """
    trees = {file: syntax_tree(source) for file, source in sources.items()}
    found = [
        Candidate(file) for file, tree in trees.items() if _is_opaque(sources[file], tree, base)
    ]
    waiting = [
        (file, node, list(_bases(node, tree)))
        for file, tree in trees.items()
        if tree
        for node in {each.name: each for each in _classes(tree.body)}.values()
    ]
    while True:
        own = {(PurePosixPath(each.file).stem, each.name) for each in found}
        news = []
        for file, node, bases in waiting:
            built_ins = [kind for each in bases if (kind := _library_class(each, base))]
            if built_ins or any(_is_among(each, file, own) for each in bases):
                news.append(Candidate(file, node, built_ins[0] if built_ins else None))
        if not news:
            return sorted(found, key=lambda each: (each.file, each.node.lineno if each.node else 0))
        found += news
        waiting = [each for each in waiting if all(each[1] is not new.node for new in news)]


def _classes(statements: list[ast.stmt]) -> Iterator[ast.ClassDef]:
    """Return the class definitions among these statements, without those nested in them."""
    return (each for each in statements if isinstance(each, ast.ClassDef))


def _is_opaque(source: str, tree: ast.Module | None, base: type) -> bool:
    """Return whether the file may hold a strategy that parsing cannot find.

    Such a file assigns the result of `as_player` at its top level, or has a syntax error, for which
    `tree` is None. A syntax error counts only if the source names `base`, the base class for
    strategies, or has a top-level class with bases. A broken strategy must be entered and fail,
    rather than give way to some other class.
    """
    if tree is None:
        return base.__name__ in source or bool(re.search(r"(?m)^class \w+\(", source))
    return any(
        isinstance(each, ast.Assign) and "as_player(" in ast.unparse(each) for each in tree.body
    )


def _bases(node: ast.ClassDef, tree: ast.Module) -> Iterator[str]:
    """Yield the dotted names that the class's bases may stand for, given the file's imports."""
    aliases: dict[str, str] = {}
    stars = []
    for each in ast.walk(tree):
        if isinstance(each, ast.Import):
            aliases |= {alias.asname: alias.name for alias in each.names if alias.asname}
        elif isinstance(each, ast.ImportFrom):
            module = each.module or ""
            aliases |= {one.asname or one.name: f"{module}.{one.name}" for one in each.names}
            stars += [module] * (each.names[0].name == "*")
    earlier = {each.name for each in _classes(tree.body) if each.lineno < node.lineno}
    for base in node.bases:
        first, dot, rest = ast.unparse(base).partition(".")
        if first in earlier:
            yield first
        else:
            yield aliases.get(first, first) + dot + rest
            yield from (f"{module}.{first}" for module in stars if first not in aliases)


def _library_class(dotted: str, base: type) -> type | None:
    """Return the class of karty's with this dotted name if it derives from `base`, else None."""
    module, _, name = dotted.rpartition(".")
    for public in GAME_MODULES:
        if f"{module}.".startswith(f"{public}."):
            kind = getattr(import_module(public), name, None)
            return kind if isinstance(kind, type) and issubclass(kind, base) else None
    return None


def _is_among(dotted: str, file: str, classes: set[tuple[str, str | None]]) -> bool:
    """Return whether a dotted name, as written in `file`, refers to one of `classes`.

    `classes` holds pairs of a module's name and a class's name.
    """
    module, _, name = dotted.rpartition(".")
    if not module:
        return (PurePosixPath(file).stem, name) in classes
    # A package may re-export a class from any of its modules.
    return not module.startswith("karty") and any(name == each for _, each in classes)
