"""Sound solutions score 1 in every style and language, and their mutants do not."""

import shutil

import pytest

from benchmarks import mutation
from tests.classroom.exercises.solving import SOLUTIONS, exercise, sheet_of

HOUSE_RULES = {
    "five_cancels": True,
    "plain_kings_cancel": True,
    "spade_king": "back-resume",
    "waiting_players": "passed-over",
    "queen": "plain",
    "jack_lasts": "next",
    "ace_lasts": "covered",
    "multiple": "no-pairs",
    "answer": "by-kind",
    "first_card_saves": False,
    "play_on": True,
}
TASKS = {
    **{name: (game, {}) for name, game in mutation.GAMES.items()},
    "house_rules.py": ("makao", HOUSE_RULES),
    "crazy_eights.py": (
        "crazy-eights",
        {"functions": "8: wild, ask suit; Q: skip; A: reverse; 2: draw 2"},
    ),
    "prsi.py": ("prsi", {}),
    "soft_aces.py": (
        "blackjack",
        {"soft_aces": True, "persian_eye": True, "open_cards": True, "king": 12},
    ),
}
COMPILERS = {".java": "javac", ".cpp": "g++"}


@pytest.mark.parametrize("file", sorted(SOLUTIONS.glob("*.*")), ids=lambda file: file.name)
def test_a_sound_solution_scores_1(file):
    if file.suffix in COMPILERS and not shutil.which(COMPILERS[file.suffix]):
        pytest.skip(f"{COMPILERS[file.suffix]} is not installed")
    game, rules = TASKS[file.name]
    sheet = sheet_of(exercise(game, **rules), file)
    assert sheet.score == 1, sheet


@pytest.mark.parametrize(
    ("task", "file", "check"),
    [
        (("makao", {"queen": "plain"}), "tables.py", "card.can_follow"),
        (("makao", {"ace_lasts": "covered"}), "tables.py", "game.suit_demands"),
        (("oczko", {"open_cards": False}), "oczko.py", "player.counting"),
        (("blackjack", {"soft_aces": True}), "blackjack.py", "card.aces"),
    ],
)
def test_a_solution_for_other_rules_fails_that_rule(task, file, check):
    sheet = sheet_of(exercise(task[0], **task[1]), SOLUTIONS / file)
    assert sheet.failures[0].name == check


@pytest.mark.skipif(not shutil.which("prlimit"), reason="prlimit is not installed")
@pytest.mark.parametrize("name", ["subclasses.py", "oczko.py"])
def test_a_mutant_that_no_check_catches_behaves_the_same(name):
    mutants = mutation.judge(name, sample=3, seed=3, is_quick=True)
    assert sum(each.is_caught for each in mutants) >= 2
    assert [each for each in mutants if each.is_different and not each.is_caught] == []
