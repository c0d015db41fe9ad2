"""Compiled code is reused, and never when it is stale."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import karty

ENTRY = """from karty.compiled.jit import entry_point
from karty.toy.helper import helper

@entry_point
def answer():
    return helper()
"""
HELPER = "from karty.compiled.jit import inner\nhelper = inner(lambda: {})\n"


@pytest.fixture
def run(tmp_path):
    """Runs a toy kernel, and gives its answer, whether it was compiled, and any other message."""
    package = tmp_path / "karty"
    shutil.copytree(Path(karty.__file__).with_name("core"), package / "core")
    (package / "toy").mkdir()
    (package / "__init__.py").touch()
    (package / "toy" / "entry.py").write_text(ENTRY)
    settings = {"KARTY_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(value, before=""):
        (package / "toy" / "helper.py").write_text(HELPER.format(value))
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
