"""The source stays easy to find one's way in."""

import ast
from collections import defaultdict
from pathlib import Path

import karty

SOURCE, TESTS = Path(karty.__file__).parent, Path(__file__).parent
GAMES = {"core", "makao", "twentyone"}


def trees():
    for file in sorted(SOURCE.rglob("*.py")):
        yield file.relative_to(SOURCE), ast.parse(file.read_text(encoding="utf-8"))


def test_a_class_name_is_shared_only_by_the_counterparts_of_the_games():
    games = defaultdict(list)
    for file, tree in trees():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                games[node.name].append(next((part for part in file.parts if part in GAMES), None))
    shared = {name: found for name, found in games.items() if len(found) > 1}
    assert "Card" in shared
    assert not {name for name, found in shared.items() if len(GAMES & set(found)) < len(found)}


def test_every_module_and_class_has_a_docstring():
    bare = [
        (str(file), getattr(node, "name", ""))
        for file, tree in trees()
        for node in ast.walk(tree)
        if isinstance(node, ast.Module | ast.ClassDef) and not ast.get_docstring(node)
    ]
    assert not bare


def test_the_tests_mirror_the_source():
    folders = {file.parent.relative_to(TESTS) for file in TESTS.rglob("test_*.py")}
    folders -= {Path("windows")}  # These tests are about a system, and use every part.
    assert not [folder for folder in folders if not (SOURCE / folder).is_dir()]


def test_what_the_benchmarks_import_from_karty_exists():
    for file in (TESTS.parent / "benchmarks").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("karty"):
                exec(ast.unparse(node), {})
