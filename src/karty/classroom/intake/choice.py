"""This module picks the class that is a student's strategy, and reports doubt rather than guess."""

import ast
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

from karty.bots.borrowing import MAIN_HOOKS
from karty.bots.notebook import EXPERIMENTS
from karty.bots.sources import nodes_in
from karty.catalogue.definition import GameDefinition
from karty.classroom.intake.classes import Candidate, strategy_classes
from karty.core.advice import option
from karty.core.errors import InputError
from karty.text.translation import translatable

_TEST_FILE = re.compile(
    r"(.*/)?(test[sy]?/.*|test[sy]?([_\d][^/]*)?\.\w+|[^/]*_tests?\.\w+|conftest\.py)", re.I
)
_TEST_CODE = re.compile(r"^\s*def test|\bTestCase\b|^(import|from) +pytest\b", re.MULTILINE)
_DUMMY = re.compile(r"_*(Dummy|Fake|Mock|Stub|Test)([A-Z_\d]\w*)?")
_KIND = "_?(strategy|strategia|player|gracz|bot)?_?"
_PERSON = re.compile(f"{_KIND}(human|cz[lł]owiek|ludzk[ai]){_KIND}", re.IGNORECASE)
_RANDOM = re.compile(f"{_KIND}(random|losow[ay]){_KIND}", re.IGNORECASE)
_MOST_LISTED = 6


class DoubtError(InputError):
    """This error says that several classes, files or assignments could be the student's entry."""


def choose_strategy(
    game: GameDefinition, sources: Mapping[str, str], wanted: str | None, unread: Iterable[str] = ()
) -> Candidate:
    """Return the class to enter from a student's files, or raise `DoubtError` if it is unclear.

    `sources` maps the files' paths to their code, and `wanted` is the teacher's `--file`. `unread`
    names the files that may hold code but cannot be searched.
    """
    everything = strategy_classes(sources, game.strategy_class)
    starters = [each for each in everything if is_starter(game, each)]
    own = [each for each in everything if each not in starters and not _is_person(each)]
    file, _, class_name = (wanted or "").partition(":")
    named = [path for path in sources if file and is_named(path, file)]
    if starters and own:
        if chosen := [each for each in own if each.file in named]:
            return _narrow_to_one(chosen, sources, class_name)
        likely = [each for each in own if not _is_for_testing(each, sources[each.file])]
        if not likely:
            raise _starter_doubt(starters[0], list(map(str, own)))
        outside_tests = [each for each in likely if not is_test_file(each.file)]
        return _narrow_to_one(outside_tests or likely, sources, class_name)
    if starters and (others := [*unread, *_look_alikes(sources, everything)]):
        raise _starter_doubt(starters[0], others)
    files = named or [path for path in sources if not is_test_file(path) or len(sources) == 1]
    if candidates := [each for each in everything if each.file in files]:
        return _narrow_to_one(candidates, sources, class_name)
    if len(files) == 1 and (named or not everything):  # Loading it will say what is wrong.
        return Candidate(files[0])
    code = "intake.no_class_outside_tests" if len(files) < len(sources) else "intake.no_class"
    blanks = {"module": f"karty.{game.area}", "base": game.strategy_class.__name__}
    raise InputError(translatable(code, names=short_list(files or list(sources)), **blanks))


def is_starter(game: GameDefinition, candidate: Candidate) -> bool:
    """Return whether the class is the unchanged starter code, ignoring its name and comments."""
    starter = next(each for each in ast.parse(game.starter).body if isinstance(each, ast.ClassDef))
    is_direct = candidate.built_in is game.strategy_class
    return (
        is_direct
        and candidate.node is not None
        and _statements(candidate.node) == _statements(starter)
    )


def _narrow_to_one(
    candidates: list[Candidate], sources: Mapping[str, str], class_name: str
) -> Candidate:
    """Return the one candidate that is left after ruling out tests, dummies, helpers and the like.

    A rule that would leave no candidate is skipped. If several remain, raise `DoubtError`.
    """

    def tests_another(candidate: Candidate) -> bool:
        """Return whether the candidate is in test code that imports another candidate's file."""
        source = sources[candidate.file]
        others = [each for each in candidates if each.name and each.file != candidate.file]
        modules = "|".join(re.escape(PurePosixPath(each.file).stem) for each in others)
        imports_one = others and re.search(rf"\b(from|import) .*\b({modules})\b", source)
        return bool(imports_one and _TEST_CODE.search(source))

    def is_a_helper(candidate: Candidate) -> bool:
        """Return whether another candidate uses this one, and is not just compared with it."""
        return any(
            candidate.name in _used_by(other) and not _is_tried_against(other, candidate, sources)
            for other in candidates
            if other is not candidate
        )

    reasons_to_pass_over: list[Callable[[Candidate], object]] = [
        lambda each: class_name and each.name != class_name,
        _is_person,
        tests_another,
        lambda each: _DUMMY.fullmatch(each.name or ""),
        lambda each: _RANDOM.fullmatch(each.name or ""),
        is_a_helper,
    ]
    for is_passed_over in reasons_to_pass_over:
        candidates = [each for each in candidates if not is_passed_over(each)] or candidates
    if len({(each.name, sources[each.file].strip()) for each in candidates}) > 1:
        names, named = short_list(list(map(str, candidates))), option("--file", str(candidates[0]))
        raise DoubtError(translatable("intake.several_classes", names=names, option=named))
    return candidates[0]


def has_a_hook(file: Path) -> bool:
    """Return whether the file, whatever its name, defines a strategy's main method."""
    content = file.read_bytes()
    return any(f"def {hook}(".encode() in content for hook in MAIN_HOOKS)


def is_test_file(path: str) -> bool:
    """Return whether the path is named like a test's, as `test_bot.py` and `tests/bot.py` are."""
    return bool(_TEST_FILE.fullmatch(path))


def is_named(path: str, wanted: str) -> bool:
    """Return whether the end of this path matches `wanted`, the pattern given with `--file`.

    For a module that a notebook writes, the notebook's path may match instead.
    """
    pattern, own = wanted.replace("\\", "/").lower(), PurePosixPath(path.lower())
    paths = [own, *(each for each in own.parents if each.suffix == ".ipynb")]
    return bool(PurePosixPath(pattern).parts) and any(each.match(pattern) for each in paths)


def short_list(names: list[str]) -> str:
    """Join the first few names with commas, and say how many more there are."""
    listed, more = ", ".join(names[:_MOST_LISTED]), len(names) - _MOST_LISTED
    return translatable("intake.more", names=listed, count=more) if more > 0 else listed


def _starter_doubt(starter: Candidate, others: list[str]) -> DoubtError:
    """Return the error for work that holds the unchanged starter and other possible strategies."""
    return DoubtError(
        translatable("intake.starter", starter=str(starter), names=short_list(others))
    )


def _look_alikes(sources: Mapping[str, str], strategies: list[Candidate]) -> list[str]:
    """Return the other places that define a strategy's hook, such as a class without its base."""
    known = {(each.file, each.node.lineno) for each in strategies if each.node}
    return [
        f"{file}:{node.name}" if isinstance(node, ast.ClassDef) else file
        for file, source in sources.items()
        for node in nodes_in(source)
        if isinstance(node, ast.Module)
        or (isinstance(node, ast.ClassDef) and (file, node.lineno) not in known)
        if any(getattr(each, "name", None) in MAIN_HOOKS for each in node.body)
    ]


def _statements(node: ast.AST) -> list[object]:
    """Return the statements of a class or a method in a comparable form, without docstrings."""
    return [
        (each.name, _statements(each)) if isinstance(each, ast.FunctionDef) else ast.dump(each)
        for each in getattr(node, "body", ())
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]


def _is_for_testing(candidate: Candidate, source: str) -> bool:
    """Return whether the class's name or file shows it to be a test, a dummy or a random rival."""
    name, is_in_tests = candidate.name or "", is_test_file(candidate.file)
    is_in_folder = is_in_tests and not is_test_file(PurePosixPath(candidate.file).name)
    is_a_test = is_in_folder or (is_in_tests and _TEST_CODE.search(source))
    return bool(is_a_test or _DUMMY.fullmatch(name) or _RANDOM.fullmatch(name))


def _used_by(candidate: Candidate) -> set[str]:
    """Return the other names that the class mentions, such as those that it extends or calls."""
    return candidate.names_used - {candidate.name or ""}


def _is_tried_against(variant: Candidate, original: Candidate, sources: Mapping[str, str]) -> bool:
    """Return whether the variant's file passes both classes to one experiment, such as `compare`.

    This is never true of two classes in the same file.
    """
    return variant.file != original.file and any(
        {variant.name, original.name} <= {getattr(each, "id", "") for each in ast.walk(call)}
        for call in nodes_in(sources[variant.file])
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in EXPERIMENTS
    )


def _is_person(candidate: Candidate) -> bool:
    """Return whether the class seems to ask a person for its moves.

    Its name must suggest so, since a real strategy may have an `input()` left in by mistake.
    """
    name = candidate.name or ""
    may_ask = re.search("(?i)console|manual|keyboard|konsol|user", name)
    return bool(_PERSON.fullmatch(name) or (may_ask and "input" in candidate.names_used))
