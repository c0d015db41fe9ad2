"""One slip in a program of twenty-one gives one message, which shows it on a small round."""

import shutil
import sys

import pytest

from tests.classroom.exercises.solving import (
    exercise,
    only_failure,
    remark,
    reproduced,
    sheet_of,
    solution,
)
from tests.classroom.submissions import write

RIGHT = solution("oczko.py")
ASKS_FIRST = (
    "while total <= TARGET and not deck.is_empty():\n"
    "            if not self.wants_card(total, deck.cards):",
    "while total <= TARGET:\n"
    "            if not self.wants_card(total, deck.cards) or deck.is_empty():",
)


def checked(folder, *changes, **limits):
    write(folder, {"oczko.py": solution("oczko.py", *changes)})
    return sheet_of(exercise("oczko"), folder / "oczko.py", **limits)


@pytest.mark.parametrize(
    ("old", "new", "name", "said", "printed"),
    [
        (
            '"totals", *totals',
            '"totals", totals',
            "program.answers",
            "2 whole numbers",
            "totals [15, 20]",
        ),
        ("self.cards.pop(0)", "self.cards.pop()", "deck.order", "with no shuffling", "totals 11"),
        ('"K": 4', '"K": 10', "card.pips", "All 4 failures have a king among", "totals 10"),
        (
            "total < self.limit",
            "total <= self.limit",
            "player.limit",
            "a limit that is met exactly",
            "totals 2",
        ),
        (
            "while total <= TARGET and",
            "while total < TARGET and",
            "round.twenty_one",
            "totals 23",
            "totals 21",
        ),
        (
            "if total <= TARGET), default",
            "if 0 < total <= TARGET), default",
            "score.zero",
            "totals 0 / points 1",
            "points 0",
        ),
        (
            "default=None",
            "default=max(totals)",
            "score.all_bust",
            "totals 22 / points 0",
            "points 1",
        ),
        (
            "total + mean <= TARGET",
            "total + mean < TARGET",
            "player.counting",
            "so `counting` takes",
            "totals",
        ),
        ("total < TARGET and random", "random", "player.random", "Got: totals 23", "totals 23"),
        ("< 0.5", "< 0.4", "player.random", "in about", "Counter"),
        ("random.random() <", "random.Random(1).random() <", "player.random", "seeded", "4000"),
        (
            'case ["deck", *names]:',
            'case [word, *names] if word <= "deck":',
            "program.input",
            "about this round",
            "Error",
        ),
        (*ASKS_FIRST, "round.empty_deck", "ZeroDivisionError", "ZeroDivisionError"),
        (
            "    main()",
            "    main()\n    print('Bye')",
            "program.input",
            "after its last answer",
            "Bye",
        ),
        (
            "for line in sys.stdin:",
            "for line in iter(input, None):",
            "program.input",
            "Stop reading",
            "EOFError",
        ),
    ],
)
def test_one_slip_gives_one_message(tmp_path, old, new, name, said, printed):
    failure = only_failure(checked(tmp_path, old, new))
    assert failure.name == name
    assert said in failure.message
    assert printed in reproduced(failure, tmp_path)


def test_a_tie_is_shown_on_the_smallest_round(tmp_path):
    first_only = "[int(at == totals.index(t) and t == best) for at, t in enumerate(totals)]"
    failure = only_failure(
        checked(tmp_path, "[int(total == best) for total in totals]", first_only)
    )
    assert failure.message.splitlines()[1:6] == [
        "Case: players limit:2 limit:2",
        "deck 2H 2D 2C ...",
        "go",
        "Expected: totals 2 2 / points 1 1",
        "Got: totals 2 2 / points 1 0",
    ]


def test_a_mistake_that_needs_an_earlier_round_is_shown_with_it(tmp_path):
    remembering = (
        "class CountingPlayer(Player):\n    def wants_card(self, total, unseen):\n",
        "class CountingPlayer(Player):\n    asked = []\n    def wants_card(self, total, unseen):\n"
        "        self.asked.append(total)\n"
        "        total += 18 * (self.asked.count(0) > 1 and len(unseen) == 52)\n",
    )
    failure = only_failure(checked(tmp_path, *remembering))
    assert "only after an earlier case" in remark(failure, "Hint")
    assert reproduced(failure, tmp_path).splitlines()[2] == "totals 0"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("while True: pass", "endless loop"),
        ("while True: print('x' * 100)", "flood of output"),
        ("while True: print('x' * 100, file=sys.stderr)", "flood of output"),
        ("print('thinking')", "standard error"),
        ("sys.exit()", "early exit"),
    ],
)
def test_a_fault_in_one_player_is_named_and_spoils_no_other_check(tmp_path, code, said):
    old = "        mean = sum("
    sheet = checked(
        tmp_path, old, f"        {code}\n{old}", move_seconds=0.3 if "pass" in code else 1
    )
    assert only_failure(sheet).name == "player.counting"
    assert said in only_failure(sheet).message
    assert sheet.score == 0.7


def test_a_crash_shows_only_the_students_frames(tmp_path):
    failure = only_failure(checked(tmp_path, "random.random() < 0.5", "random.choice([])"))
    assert "random.py" not in failure.message
    assert remark(failure, "Where").startswith('File "oczko.py", line')


@pytest.mark.parametrize(
    "changes",
    [
        ("in sys.stdin:", "in sys.stdin.read().splitlines():"),
        ('print("points", *points)', 'print("points", *points, end=" \\r\\n\\n")'),
        (
            "    deck = Deck(card_names)",
            "    deck = Deck(card_names)\n    print(card_names, file=sys.stderr)",
        ),
    ],
)
def test_other_ways_to_read_and_print_are_right_too(tmp_path, changes):
    assert checked(tmp_path, *changes).score == 1


CLASSES, _, MAIN = RIGHT.partition("def main():")
CPP_CLASSES, _, CPP_MAIN = solution("oczko.cpp").partition("int main(")
JAVA = solution("Oczko.java")


@pytest.mark.parametrize(
    ("tool", "files"),
    [
        ("python", {"oczko.py": f"# żółć\n{RIGHT}".encode("utf-16"), "blackjack.py": "'go'"}),
        ("python", {"karty.py": CLASSES, "gra.py": f"from karty import *\ndef main():{MAIN}"}),
        (
            "python",
            {
                "game/cards.py": CLASSES,
                "game/__main__.py": f"from .cards import *\ndef main():{MAIN}",
            },
        ),
        (
            "javac",
            {
                "src/pl/Oczko (1).java": f"\ufeffpackage pl;\n{JAVA}",
                "Main.java": "class Main { void main() {} }",
            },
        ),
        (
            "g++",
            {
                "include/game.h": CPP_CLASSES,
                "src/main.cpp": f'#include "game.h"\nint main({CPP_MAIN}',
                "out/CMakeFiles/id.cpp": "int main() {}",
            },
        ),
    ],
)
def test_a_project_is_built_as_students_hand_it_in(tmp_path, tool, files):
    if tool != "python" and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    sheet = sheet_of(exercise("oczko"), write(tmp_path, files))
    assert sheet.score == 1, sheet


@pytest.mark.parametrize("command", ["game/oczko.py", "-m game.oczko"])
def test_a_command_runs_in_a_copy_of_its_files(tmp_path, monkeypatch, command):
    monkeypatch.chdir(write(tmp_path, {"game/oczko.py": RIGHT}))
    python = "python" if sys.platform == "win32" else "python3"
    assert sheet_of(exercise("oczko"), f"run:{python} {command}").score == 1


def test_karty_may_not_play_for_the_student(tmp_path):
    sheet = checked(tmp_path, "import sys", "import sys\nfrom karty.pl import Gra")
    assert "imports karty.pl" in sheet.why_not_started


def test_many_slowish_rounds_do_not_drag_a_check_out(tmp_path, monkeypatch):
    monkeypatch.setattr("karty.classroom.exercises.deadline._LOADS_IN_A_CHECK", 0)
    assert "took more than 0 s together" in checked(tmp_path).why_not_started
