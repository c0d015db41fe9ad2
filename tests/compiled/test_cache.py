"""Compiled code is reused, and never when it is stale."""

import importlib
import os
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.ccallback import CFunc
from numba.core.dispatcher import Dispatcher

import karty.ai
import karty.compiled
from karty.compiled.fingerprint import ingredients

ENTRY = """from karty.compiled.jit import entry_point
from karty.toy.helper import helper

@entry_point
def answer():
    return helper()
"""
HELPER = """from karty.compiled.jit import inner
from karty.toy import rules
from karty.toy.rules import BONUS

helper = inner(lambda: {} + BONUS + rules.MALUS)
"""
RULES = "BONUS, MALUS = 0, 0"


@pytest.fixture
def run(tmp_path):
    """Runs a toy kernel, and gives its answer, whether it was compiled, and any other message."""
    package = tmp_path / "karty"
    for part in ("core", "text", "compiled"):
        shutil.copytree(Path(karty.__file__).with_name(part), package / part)
    (package / "toy").mkdir()
    (package / "__init__.py").touch()
    (package / "toy" / "entry.py").write_text(ENTRY)
    settings = {"KARTY_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(value, before="", rules=RULES):
        (package / "toy" / "helper.py").write_text(HELPER.format(value))
        (package / "toy" / "rules.py").write_text(rules)
        command = [
            sys.executable,
            "-c",
            f"from karty.toy.entry import answer; {before}print(answer())",
        ]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
        return done.stdout.strip(), "Compiling" in done.stderr, done.stderr.partition("\n")[2]

    return run


def test_an_edit_to_an_imported_function_is_noticed(run, tmp_path):
    assert [run(1), run(1), run(2)] == [("1", True, ""), ("1", False, ""), ("2", True, "")]
    assert not list((tmp_path / "karty").rglob("*.nbi"))  # So the package may be read-only.


def test_plain_code_counts_only_by_the_constants_that_are_compiled_in(run):
    run(1)
    assert run(1, rules=f"{RULES}  # A comment.\nUNUSED = 7") == ("1", False, "")
    assert run(1, rules="BONUS, MALUS = 10, 0") == ("11", True, "")
    assert run(1, rules="BONUS, MALUS = 10, -5") == ("6", True, "")


def test_a_constant_that_is_reached_in_several_steps_is_noticed(run):
    rules = RULES + "\nimport enum\nKind = enum.IntEnum('Kind', dict(BIG={}), module=__name__)"
    assert run("rules.Kind.BIG", rules=rules.format(3)) == ("3", True, "")
    assert run("rules.Kind.BIG", rules=rules.format(4)) == ("4", True, "")


def test_no_kernel_depends_on_the_text_of_a_plain_game_or_on_its_process():
    entry_points = {
        value
        for part in (karty.compiled, karty.ai)
        for module in pkgutil.walk_packages(part.__path__, f"{part.__name__}.")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Dispatcher | CFunc)
    }
    assert len(entry_points) > 15
    for entry_point in entry_points:
        files, constants = ingredients(entry_point)
        parts = {file.relative_to(Path(karty.__file__).parent).parts[0] for file in files}
        assert parts in ({"compiled"}, {"ai", "compiled"}, {"ai"})
        assert not [each for each in constants if " at 0x" in repr(each) or type(each) is set]


def test_an_emptied_file_is_compiled_again(run, tmp_path):
    run(1)
    for pattern in ("*.nbi", "*.nbc"):
        next((tmp_path / "cache").rglob(pattern)).write_bytes(b"")
        assert run(1) == ("1", True, "")
    assert run(1) == ("1", False, "")


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_full_disk_is_named_and_the_run_goes_on(run, tmp_path):
    answer, _, told = run(1, "from resource import *; setrlimit(RLIMIT_FSIZE, (9, 9)); ")
    assert answer == "1"
    assert f"Cannot keep the compiled engine in {tmp_path / 'cache'}" in told
