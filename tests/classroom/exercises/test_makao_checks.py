"""One slip in a Makao solution gives one message, which shows it on a small case."""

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
from tests.classroom.submissions import notebook, write, zipped

RIGHT = solution("subclasses.py")
ON_A_QUEEN = (" or isinstance(top, Queen)", "")


def checked(folder, *changes, language="en", **limits):
    write(folder, {"makao.py": solution("subclasses.py", *changes)})
    return sheet_of(exercise("makao", language), folder / "makao.py", **limits)


def results(sheet):
    return {check.name: check.result for check in sheet.checks}


@pytest.mark.parametrize(
    ("old", "new", "name", "said", "printed"),
    [
        ('"9", "10", "J"', '"9", "J"', "deck.generate", "48 cards; without 10H, 10D", "9S JH"),
        ("self.cards = self.cards[n:]", "del self.cards[1:n]", "deck.give", "Got: [3D]", "[3D]"),
        (
            "self.cards.insert(0, card)",
            "self.cards += [card]",
            "deck.append",
            "[3D, AC]",
            "[3D, AC]",
        ),
        (
            "    @property\n    def cards_left",
            "    def cards_left",
            "deck.cards_left",
            "@property",
            "method",
        ),
        ("whos_next=1):", "whos_next=0):", "effect.empty", "whos_next == 1", "whos_next = 0"),
        ("Effect(draw=3)", "Effect()", "card.effect", "All 4 failures have a 3.", "draw = 0"),
        (
            "self.wait += other.wait",
            "self.wait = other.wait",
            "effect.combine",
            "wait == 1",
            "wait = 0",
        ),
        (*ON_A_QUEEN, "card.can_follow", "have nothing pending, a queen on top", "False"),
        ("self.hand.extend(cards)", "self.hand.append(cards)", "player.take", "[[3D]]", "[[3D]]"),
        ("list(self.hand), effect", "self.hand, effect", "player.play", "a copy of the hand", "[]"),
        (
            "[random.choice(fitting)]",
            "fitting[:1]",
            "strategy.chances",
            "in about 1500 of 3000",
            "3000",
        ),
        (
            "stock.put_under(stock.give(1)[0])",
            "stock.give(1)",
            "game.deal",
            "Expected: stock",
            "stock = [",
        ),
        (
            "effect.draw - 1, stock",
            "effect.draw, stock",
            "game.drawing game.penalties",
            "best_move",
            "seat 0",
        ),
        ("rank_turns = len(players)", "rank_turns = 1", "game.rank_demands", "rank='", "ask_rank"),
        ("rest[::-1]", "rest", "game.reshuffle", "shuffle([", "shuffle(["),
        ("turns < 1000", "turns <= 1000", "game.limit", "... (992 more)", "seat 1"),
    ],
)
def test_one_slip_gives_one_message(tmp_path, old, new, name, said, printed):
    failure = only_failure(checked(tmp_path, old, new))
    assert failure.name in name.split()
    assert said in failure.message
    assert printed in reproduced(failure, tmp_path)


def test_the_message_has_the_rule_the_smallest_case_and_the_pattern(tmp_path):
    sheet = checked(tmp_path, *ON_A_QUEEN)
    assert only_failure(sheet).message.splitlines()[:5] == [
        "Rule: With nothing pending, a card fits if it has the top card's rank or suit; a queen "
        "goes on anything; anything goes on a queen.",
        "Case: 2D.can_follow(QH, Effect())",
        "Expected: True",
        "Got: False",
        "Pattern: All 144 failures have nothing pending, a queen on top and two different suits.",
    ]
    assert (results(sheet)["game.turns"], results(sheet)["game.deal"]) == ("skipped", "passed")
    assert sheet.score == 0.47


def test_the_message_in_polish(tmp_path):
    shown = str(checked(tmp_path, *ON_A_QUEEN, language="pl"))
    assert "na wierzchu leży dama" in " ".join(shown.split())
    assert shown.endswith("Wynik: 0,47 (47/100 pkt).")


def test_a_wrong_effect_does_not_hide_a_mistake_of_its_own_in_can_follow(tmp_path):
    sheet = checked(tmp_path, "Effect(draw=3)", "Effect()", *ON_A_QUEEN)
    assert [check.name for check in sheet.failures] == ["card.effect", "card.can_follow"]


def test_a_game_is_shrunk_to_the_turns_and_cards_that_matter(tmp_path):
    failure = only_failure(checked(tmp_path, "waits[seat] = effect.wait - 1", "waits[seat] = 1"))
    position, *questions = remark(failure, "Case").splitlines()
    assert position.count(",") <= 5
    assert len(questions) <= 3


def test_two_waiting_seats_in_a_row_are_both_passed_over(tmp_path):
    slip = ("while self.waits[self.seat]:", "if self.waits[self.seat]:")
    write(tmp_path, {"makao.py": solution("enums.py", *slip)})
    assert only_failure(sheet_of(exercise("makao"), tmp_path)).name == "game.waits"


def test_a_missing_part_stops_no_other(tmp_path):
    sheet = checked(tmp_path, "def give(", "def take(", "class Player:", "class Gamer:")
    assert {check.name: check.mistake for check in sheet.failures} == {
        "deck.give": "Deck.give is missing.",
        "player.new": "Player is missing.",
    }
    for name in ("deck.generate", "card.effect", "card.can_follow", "strategy.chances"):
        assert results(sheet)[name] == "passed"


def test_a_crash_shows_only_the_students_frames(tmp_path):
    sheet = checked(
        tmp_path, "[random.choice(fitting)] if fitting else []", "[random.choice(fitting)]"
    )
    failure = only_failure(sheet)
    assert "IndexError" in remark(failure, "Got")
    assert remark(failure, "Where").count("File") == 1
    assert remark(failure, "Where").startswith('File "makao.py", line')


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("while True: pass", "endless loop"),
        ("input()", "input()"),
        ("while True: print('x' * 100)", "flood of output"),
        ("exit()", "early exit"),
        pytest.param(
            "x = bytearray(2**30)",
            "512 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
        ),
    ],
)
@pytest.mark.parametrize("check", ["module.load", "deck.show_top"])
def test_a_broken_limit_is_named(tmp_path, code, said, check):
    old = "import random" if check == "module.load" else "        return self.cards[0]"
    new = f"{old}\n{code}" if check == "module.load" else f"        {code}"
    limits = {"load_seconds" if check == "module.load" else "move_seconds": 0.3}
    sheet = checked(tmp_path, old, new, **limits if "pass" in code else {})
    assert only_failure(sheet).name == check
    assert said in only_failure(sheet).message
    assert (sheet.score > 0) == (check != "module.load")


def test_printing_in_each_call_and_a_cards_own_attributes_do_no_harm(tmp_path):
    talkative = (
        "    def matches(self, top):\n",
        "    def matches(self, top):\n        print(self, top, 'x' * 50)\n",
    )
    like_an_effect = ("class Card:\n", "class Card:\n    draw = wait = whos_next = 0\n")
    assert checked(tmp_path, *talkative, *like_an_effect).score == 1


CARDS, _, REST = RIGHT.partition("class Deck:")
NAMED_KARTY = {"karty.py": CARDS, "makao.py": f"from karty import *\nclass Deck:{REST}"}
SKELETON = exercise("makao").skeleton("python")[1]


@pytest.mark.parametrize(
    ("files", "entered"),
    [
        (NAMED_KARTY | {"main.py": "from makao import deal\ninput()"}, "makao.py"),
        ({"makao.py": SKELETON, "mine.py": f"# żółć\n{RIGHT}".encode("cp1250")}, "mine.py"),
        (
            {"work.zip": zipped({"src/makao.py": RIGHT, "test_it.py": "class Deck: ..."})},
            "src/makao.py",
        ),
        (
            {
                "a.ipynb": notebook(
                    CARDS, f"class Deck:{REST}", "import karty\nkarty.verify('makao', 'a.ipynb')"
                )
            },
            "a.ipynb",
        ),
    ],
)
def test_the_solution_is_found_as_students_hand_it_in(tmp_path, files, entered):
    sheet = sheet_of(exercise("makao"), write(tmp_path, files))
    assert (sheet.score, sheet.entrant.file) == (1, entered)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"makao.py": "from karty.makao import *"}, "write those classes yourself"),
        (
            {"makao.py": "import helper\nDeck = helper.D", "helper.py": "from karty import makao"},
            "helper.py imports",
        ),
        ({"cards.py": "class Effect: ...", "deck.py": "class Deck: ..."}, "none imports them all"),
        ({"makao.py": "class Deck(:"}, "SyntaxError"),
        ({"notes.txt": "Sorry"}, "No Python file defines"),
    ],
)
def test_work_that_cannot_be_checked_gets_one_reason(tmp_path, files, said):
    sheet = sheet_of(exercise("makao"), write(tmp_path, files))
    assert (sheet.score, only_failure(sheet).name) == (0, "module.load")
    assert said in sheet.why_not_started
