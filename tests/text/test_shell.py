"""These tests check that printed commands are quoted correctly for each shell."""

import os
import subprocess
from types import SimpleNamespace

import pytest

from karty.text.shell import command

SHARED = {
    "żółw.py:Żółw": "żółw.py:Żółw",
    "my bot.py": '"my bot.py"',
    "Ola's (2).py": '"Ola\'s (2).py"',
    "bot.py:a=1,b=2": '"bot.py:a=1,b=2"',
    r"C:\Users\Ola\a&b.py": r'"C:\Users\Ola\a&b.py"',
}
"""Words whose quoting is the same for every shell, each with its quoted form."""


@pytest.mark.parametrize("system", ["posix", "nt"])
def test_ordinary_names_are_quoted_alike_for_every_shell(monkeypatch, system):
    monkeypatch.setattr("karty.text.shell.os", SimpleNamespace(name=system))
    assert {word: command(word) for word in SHARED} == SHARED


def test_a_windows_folder_does_not_swallow_its_closing_quote(monkeypatch):
    monkeypatch.setattr("karty.text.shell.os", SimpleNamespace(name="nt"))
    assert command("my games\\") == r'"my games\\"'


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
def test_sh_reads_back_every_word():
    words = [*SHARED, "", "~", "*", "$HOME", "`id`", 'a"b', "a\\", r"a\\b", "50%!", "#1"]
    line = command("printf", r"%s\n", *words)
    said = subprocess.run(["sh", "-c", line], capture_output=True, check=True, encoding="utf-8")
    assert said.stdout.splitlines() == words
