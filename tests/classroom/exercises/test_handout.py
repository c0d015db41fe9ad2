"""The task agrees with the checks, under any rules and in both languages."""

import re
import shutil
import subprocess
import sys

import pytest

from karty.catalogue import game_named
from karty.classroom.exercises.games import exercise_for
from karty.classroom.exercises.handout import write_handout
from karty.core.errors import InputError
from karty.lab.rules_files import read_rules
from tests.classroom.exercises.solving import SOLUTIONS, exercise, sheet_of
from tests.makao.tables import random_table


def task_text(task, folder, language="python"):
    write_handout(task, folder, language)
    return (folder / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("game", "language", "tool"),
    [
        ("makao", "python", ""),
        ("oczko", "python", ""),
        ("oczko", "java", "javac"),
        ("blackjack", "cpp", "g++"),
    ],
)
def test_the_skeleton_builds_and_solves_nothing(tmp_path, game, language, tool):
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    task_text(exercise(game, "pl"), tmp_path, language)
    sheet = sheet_of(exercise(game), tmp_path)
    assert sheet.score == 0
    assert {check.mistake.endswith("is not written yet.") for check in sheet.failures} == {True}


def test_the_makao_examples_are_what_a_solution_prints(tmp_path):
    task_text(exercise("makao"), tmp_path)
    shutil.copy(SOLUTIONS / "subclasses.py", tmp_path / "makao.py")
    doctest = [sys.executable, "-m", "doctest", "-v", "README.md"]
    done = subprocess.run(doctest, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 10


def test_the_examples_of_twenty_one_are_what_a_solution_prints(tmp_path):
    rules = {"soft_aces": True, "persian_eye": True, "open_cards": True, "king": 12}
    text = task_text(exercise("blackjack", **rules), tmp_path)
    given, printed = re.findall(r"```text\n(.*?)```", text, re.DOTALL)
    program = [sys.executable, SOLUTIONS / "soft_aces.py"]
    assert subprocess.run(program, input=given, capture_output=True, text=True).stdout == printed
    assert "A king counts 12." in text


@pytest.mark.parametrize("game", ["makao", "oczko"])
def test_the_task_states_the_points_of_every_check(tmp_path, game):
    rows = re.findall(r"\| `([\w.]+)` \| (\d+) \|", task_text(exercise(game), tmp_path))
    assert rows == [(check.name, str(check.points)) for check in exercise(game).checks]
    assert sum(int(points) for _, points in rows) == 100


@pytest.mark.parametrize("seed", range(3))
def test_any_house_rules_give_a_task_and_cases_for_every_check(tmp_path, seed):
    game, rules = game_named("makao"), random_table(seed)[0].changed({"jokers": 0})
    task = exercise_for(game, rules, ("en", "pl")[seed % 2], seed)
    text = task_text(task, tmp_path)
    assert read_rules(game, tmp_path / "rules.toml") == rules
    for check in task.checks:
        assert check.cases, check.name
        assert check.rule in text or check.name in ("module.load", "strategy.choices", "game.whole")


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "oczko.py").write_text("mine")
    with pytest.raises(InputError, match=r"Nothing was written.*oczko.py"):
        write_handout(exercise("oczko"), tmp_path, "python")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("oczko.py", "mine")]


def test_what_cannot_be_set_is_refused(tmp_path):
    with pytest.raises(InputError, match="no jokers"):
        exercise("makao", jokers=2)
    with pytest.raises(InputError, match="in python only"):
        write_handout(exercise("makao"), tmp_path, "java")
