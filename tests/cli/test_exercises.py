"""`karty exercise` and `karty verify`, as a student runs them."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from karty.text import shell
from tests.classroom.exercises.solving import SOLUTIONS
from tests.cli.running import karty, karty_here

OWN_CLASSES = """\
class Effect:
    def __init__(self):
        self.draw, self.wait, self.whos_next, self.rank, self.suit = 0, 0, 1, None, None
class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit
class Deck(list):
    @staticmethod
    def generate():
        return Deck(Card(r, s) for r in "2 3 4 5 6 7 8 9 10 J Q K A".split() for s in "HDCS")
"""


def test_a_right_solution_passes_without_numba():
    main = "import sys; sys.modules['numba'] = None; from karty.cli import main; main()"
    command = [sys.executable, "-P", "-c", main]
    done = karty("verify", "makao", SOLUTIONS / "enums.py", "--format", "json", command=command)
    document = json.loads(done.stdout)
    assert (done.returncode, document["score"]) == (0, 1)
    assert set(document) == {
        "version",
        "game",
        "rules",
        "seed",
        "name",
        "file",
        "id",
        "score",
        "checks",
    }
    assert document["checks"][2] == {
        "name": "deck.give",
        "result": "passed",
        "points": 4,
        "message": "",
    }


def test_check_points_to_verify_which_says_what_works_and_what_is_missing(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_CLASSES)
    assert (
        "run: karty verify makao mine.py"
        in karty_here("check", "makao", "mine.py", cwd=tmp_path).stdout
    )
    done = karty_here("verify", "makao", "mine.py", "--lang", "en", cwd=tmp_path)
    assert done.returncode == 1
    assert "passed   deck.generate" in done.stdout
    assert "Effect.combine is missing." in done.stdout


def test_the_rules_that_were_handed_out_apply_without_a_flag(tmp_path):
    wrote = karty_here(
        "exercise", "oczko", "task", "--rule", "king=10", "--lang", "en", cwd=tmp_path
    )
    work, rules = Path("task/oczko.py"), Path("task/rules.toml")
    advice = shell.command("karty", "verify", "oczko", work, "--rules", rules)
    assert wrote.stdout.endswith(f"{advice}\n")
    shutil.copy(SOLUTIONS / "oczko.py", tmp_path / "task")
    done = karty_here("verify", "oczko", "task/oczko.py", "--lang", "en", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, f"The rules in {rules} apply.\n")
    assert "All 4 failures have a king" in done.stdout


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("verify makao missing.py", "There is no file or folder missing.py."),
        (f"verify makao run:{'cmd' if sys.platform == 'win32' else 'true'}", "a Python module"),
        ("verify oczko . --grades 3", "A scale is written as in"),
        ("exercise makao x --rule jokers=1", "no jokers"),
    ],
)
def test_wrong_input(tmp_path, line, said):
    done = karty_here(*line.split(), "--lang", "en", cwd=tmp_path)
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr
