"""This module reads a strategy's code to find mistakes that raise no error when it runs."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from karty.bots.sources import syntax_tree
from karty.classroom.intake.classes import strategy_classes
from karty.classroom.intake.notebooks import place_in
from karty.core.cards import RANKS, SUITS
from karty.core.errors import NotationError
from karty.core.notation import parse_rank, parse_suit
from karty.core.wrong_names import RIGHT_NAMES
from karty.text.translation import ENGLISH, alternatives, translatable, translated
from karty.text.words import Words

_SPELLINGS = {"rank": RANKS, "suit": SUITS}
_FACES_BY_NUMBER = {1: "A", 11: "J", 12: "Q", 13: "K", 14: "A"}
_SYNONYMS = {
    **RIGHT_NAMES,
    "face": "rank",
    **dict.fromkeys(("choose", "pick", "demand", "request", "select"), "ask"),
    **dict.fromkeys(("new", "begin", "reset"), "start"),
}
"""Words that students put in a method's name, each with the word that karty's hooks use."""


class CodeMistake(NamedTuple):
    """A `CodeMistake` describes one mistake in a student's code, and says where it is."""

    file: str
    line: int
    problem: str
    place: str = ""
    """The line as its author would look for it, such as `line 7` or `cell 3, line 2`."""

    def text(self, words: Words) -> str:
        """Return the place and the problem, as in `bot.py, line 7: bestmove is never called...`."""
        where = ", ".join(filter(None, (self.file, translated(self.place, words))))
        return f"{where}: {translated(self.problem, words)}"

    def __str__(self) -> str:
        """Return the place and the problem in English."""
        return self.text(ENGLISH)


def find_mistakes(sources: Mapping[str, str], base: type) -> list[CodeMistake]:
    """Return the impossible card comparisons and the misspelt hook names in these sources.

    `sources` maps file names to code, and `base` is the game's base class for strategies.
    """
    trees = {file: tree for file, source in sources.items() if (tree := syntax_tree(source))}
    found = [each for file, tree in trees.items() for each in _Comparisons(file, tree).mistakes()]
    used = {
        getattr(node, "attr", None) or getattr(node, "id", None) or getattr(node, "value", None)
        for tree in trees.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute | ast.Name | ast.Constant)
    }
    for candidate in strategy_classes(sources, base):
        if candidate.node:
            found += _misspelt_hooks(
                candidate.file, candidate.node, candidate.built_in or base, used
            )
    return sorted({each._replace(place=place_in(sources[each.file], each.line)) for each in found})


def _misspelt_hooks(
    file: str, node: ast.ClassDef, base: type, used: set[object]
) -> Iterator[CodeMistake]:
    """Yield a mistake for each unused method whose name resembles a hook that the class lacks.

    A hook is a public method of `base`. `used` holds every name that the code mentions.
    """
    methods = {each.name: each for each in node.body if isinstance(each, ast.FunctionDef)}
    hooks = [name for name in dir(base) if name[0] != "_" and name not in methods]
    for name, method in methods.items():
        if name in used or hasattr(base, name) or name[0] == "_" or method.decorator_list:
            continue
        meant = "_".join(_SYNONYMS.get(word, word) for word in name.lower().split("_"))
        for hook in get_close_matches(meant, hooks, n=1, cutoff=0.75):
            problem = translatable("check.mistake.never_called", name=name, hook=hook)
            yield CodeMistake(file, method.lineno, problem)


class _Comparisons:
    """This class finds where a card's rank or suit is compared with a value it can never have."""

    def __init__(self, file: str, tree: ast.Module) -> None:
        """Prepare to search `tree`, the parsed code of `file`, by noting what it assigns."""
        self._file, self._tree = file, tree
        stores = [
            ast.unparse(node).rpartition(".")[2]
            for node in ast.walk(tree)
            if isinstance(getattr(node, "ctx", None), ast.Store)
        ] + [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
        self._values = {
            target.id: node.value
            for node in ast.walk(tree)
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name) and stores.count(target.id) == 1
        }
        """The expression assigned to each name that is assigned only once."""
        self._own_attributes = {
            node.attr
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and isinstance(node.value, ast.Name)
            and node.value.id == "self"
        }

    def mistakes(self) -> Iterator[CodeMistake]:
        """Yield a mistake for each comparison of a rank or a suit with an impossible value."""
        for node in ast.walk(self._tree):
            for subject, values in self._pairs(node):
                part = self._part_of_card(subject)
                if part and (problem := _problem(subject, part, values)):
                    yield CodeMistake(self._file, subject.lineno, problem)

    def _pairs(self, node: ast.AST) -> Iterator[tuple[ast.expr, list[object]]]:
        """Yield each expression that this node compares with constants, and those constants."""
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                for one, other in ((left, right), (right, left)):
                    if isinstance(constant := self._resolved(other), ast.Constant):
                        yield one, [constant.value]
            case ast.Compare(left, [ast.In() | ast.NotIn()], [among]):
                yield left, self._members(among)
            case ast.Call(ast.Attribute(table, "get"), [key, *_]):
                yield key, self._members(table)
            case ast.Match(subject, cases):
                patterns = [each for case in cases for each in ast.walk(case.pattern)]
                yield subject, [each.value for each in patterns if isinstance(each, ast.Constant)]

    def _members(self, node: ast.expr) -> list[object]:
        """Return the constants in a literal tuple, list, set or `range`, or a dict's keys."""
        match self._resolved(node):
            case ast.Tuple(members) | ast.List(members) | ast.Set(members) | ast.Dict(members):
                return [each.value for each in members if isinstance(each, ast.Constant)]
            case ast.Call(ast.Name("range"), [ast.Constant(int(start)), ast.Constant(int(stop))]):
                return list(range(start, stop)[: len(RANKS)])
        return []

    def _resolved(self, node: ast.expr) -> ast.expr:
        """Return the expression that a name was assigned just once, or else the node itself."""
        match node:
            case ast.Name(name) | ast.Attribute(ast.Name("self"), name):
                return self._values.get(name, node)
        return node

    def _part_of_card(self, node: ast.expr) -> str | None:
        """Return "rank" or "suit" if the expression reads that attribute of a card, else None.

        An attribute that the file sets on `self` does not count, since it may not be a card's.
        """
        match self._resolved(node):
            case ast.Attribute(attr=part) if part in _SPELLINGS:
                return None if part in self._own_attributes else part
        return None


def _problem(subject: ast.expr, part: str, values: list[object]) -> str | None:
    """Say which `values` a rank or suit can never be, and what to write; None if all are valid."""
    wrong = [each for each in values if each is not None and each not in _SPELLINGS[part]]
    if not wrong:
        return None
    right = dict.fromkeys(_right_spelling(part, each) for each in wrong)
    is_unclear = None in right
    return translatable(
        f"check.mistake.no_such_{part}" if is_unclear else "check.mistake.misspelt",
        subject=ast.unparse(subject),
        values=alternatives(list(map(repr, wrong))),
        right=_quoted_list(_SPELLINGS[part] if is_unclear else right),
    )


def _right_spelling(part: str, value: object) -> object:
    """Return karty's spelling of the rank or suit that `value` means, or None if it is unclear."""
    if part == "rank" and isinstance(value, int) and value in _FACES_BY_NUMBER:
        return _FACES_BY_NUMBER[value]
    with suppress(NotationError):
        return (parse_rank if part == "rank" else parse_suit)(str(value))
    return None


def _quoted_list(values: Iterable[object]) -> str:
    """Return the values in double quotes, separated by commas."""
    return ", ".join(f'"{value}"' for value in values)
