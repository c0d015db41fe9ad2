"""Compiled code is reused, and never when it is stale."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import karty

ENTRY = """from karty.core.kernel.jit import entry_point
from karty.toy.helper import helper

@entry_point
def answer():
    return helper()
"""
HELPER = "from karty.core.kernel.jit import inner\nhelper = inner(lambda: {})\n"


def test_an_edit_to_an_imported_function_is_noticed(tmp_path):
    package = tmp_path / "karty"
    shutil.copytree(Path(karty.__file__).with_name("core"), package / "core")
    (package / "toy").mkdir()
    (package / "__init__.py").touch()
    (package / "toy" / "entry.py").write_text(ENTRY)
    settings = {"KARTY_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(value):
        (package / "toy" / "helper.py").write_text(HELPER.format(value))
        command = [sys.executable, "-c", "from karty.toy.entry import answer; print(answer())"]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
        return done.stdout.strip(), "Compiling" in done.stderr

    assert [run(1), run(1), run(2)] == [("1", True), ("1", False), ("2", True)]
    assert not list(package.rglob("*.nbi"))  # So a read-only package folder is no obstacle.
