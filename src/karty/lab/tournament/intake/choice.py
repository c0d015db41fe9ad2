"""Which of a student's classes is their strategy. Real doubt is told, and never guessed away."""

import ast
import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from karty.core.definition import GameDefinition
from karty.core.errors import InputError
from karty.lab.tournament.intake.classes import Candidate, strategy_classes

_TEST_FILE = re.compile(
    r"(.*/)?(tests?/.*|testy/.*|test[^/]*|[^/]*_tests?\.\w+|conftest\.py)", re.I
)
_TEST_IMPORT = re.compile(r"^(import|from) +(pytest|unittest)\b", re.MULTILINE)
_DUMMY = re.compile(r"_*(Dummy|Fake|Mock|Stub|Test)([A-Z_\d]\w*)?")
_KIND = "_?(strategy|strategia|player|gracz|bot)?_?"
_PERSON = re.compile(f"{_KIND}(human|cz[lł]owiek|ludzk[ai]){_KIND}", re.IGNORECASE)
_RANDOM = re.compile(f"{_KIND}(random|losow[ay]){_KIND}", re.IGNORECASE)
_MOST_LISTED = 6


class DoubtError(InputError):
    """Several classes could be the student's strategy."""


def choose_strategy(
    game: GameDefinition, sources: Mapping[str, str], wanted: str | None
) -> Candidate:
    """`sources` are by the files' paths, and `wanted` is the teacher's `--file`."""
    file, _, class_name = (wanted or "").partition(":")
    named = [path for path in sources if file and is_named(path, file)]
    files = named or [path for path in sources if not is_test_file(path) or len(sources) == 1]
    candidates = [
        each for each in strategy_classes(sources, game.strategy_class) if each.file in files
    ]
    if not candidates:
        if len(files) == 1:  # Loading it will say what is wrong.
            return Candidate(files[0])
        raise InputError(
            f"No class of karty.{game.area}'s {game.strategy_class.__name__} is in "
            f"{listed(files or list(sources))}{', outside tests' * (len(files) < len(sources))}."
        )
    starter = next(each for each in ast.parse(game.starter).body if isinstance(each, ast.ClassDef))
    reasons_to_pass_over: list[Callable[[Candidate], object]] = [
        lambda each: class_name and each.name != class_name,
        lambda each: _PERSON.fullmatch(each.name or "") or _asks_a_person(each),
        lambda each: _TEST_IMPORT.search(sources[each.file]),
        lambda each: _DUMMY.fullmatch(each.name or ""),
        lambda each: _RANDOM.fullmatch(each.name or ""),
        lambda each: any(each.name in _used_by(other) for other in candidates if other is not each),
        lambda each: each.node and ast.dump(each.node) == ast.dump(starter),
    ]
    for is_passed_over in reasons_to_pass_over:
        candidates = [each for each in candidates if not is_passed_over(each)] or candidates
    if len({(each.name, sources[each.file].strip()) for each in candidates}) > 1:
        raise DoubtError(
            f"Several could be the strategy: {listed(list(map(str, candidates)))}. "
            f"Keep one, or name one, as in --file {candidates[0]}."
        )
    return candidates[0]


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.fullmatch(path))


def is_named(path: str, wanted: str) -> bool:
    """Whether the path ends as `--file` says, in any letter case."""
    pattern = wanted.replace("\\", "/").lower()
    return bool(PurePosixPath(pattern).parts) and PurePosixPath(path.lower()).match(pattern)


def borrowed_class(candidate: Candidate, base: type) -> str | None:
    """The built-in player that this class only extends, or hands each question to."""
    if candidate.node is None or candidate.built_in is None:
        return None
    methods = [each for each in candidate.node.body if isinstance(each, ast.FunctionDef)]
    hooks = [each for each in methods if hasattr(candidate.built_in, each.name)]
    lenders = {_lender(each) for each in hooks if not each.name.startswith("__")}
    if candidate.built_in is not base:
        return candidate.built_in.__name__ if lenders <= {"super"} else None
    built_ins = {kind.__name__ for kind in _descendants(base) if kind.__module__[:6] == "karty."}
    return lenders.pop() if len(lenders) == 1 and lenders <= built_ins else None


def listed(names: list[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def _lender(method: ast.FunctionDef) -> str:
    """`Name`, if all that the method does is to return `Name()` or its answer."""
    body = method.body[1:] if ast.get_docstring(method) else method.body
    call = re.fullmatch(
        r"return (\w+)\([^()]*\)(\.\w+\([^()]*\))?", "\n".join(map(ast.unparse, body))
    )
    return call[1] if call else ""


def _descendants(kind: type) -> list[type]:
    children: list[type] = kind.__subclasses__()
    return [each for child in children for each in (child, *_descendants(child))]


def _used_by(candidate: Candidate) -> set[str]:
    """The names of what it extends or calls, which are its helpers."""
    return candidate.names_used - {candidate.name or ""}


def _asks_a_person(candidate: Candidate) -> bool:
    """Its name must say so too, since a strategy may have an input() left in by mistake."""
    is_called_so = re.search("(?i)console|manual|keyboard|konsol|user", candidate.name or "")
    return bool(is_called_so) and "input" in candidate.names_used
