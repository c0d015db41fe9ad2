"""A strategy that remembers earlier games plays the same games, however a run is shared out."""

import json
import sys
from collections import Counter

import numpy as np
import pytest

import karty
from karty.bots.snapshot import Snapshot
from karty.makao import HeuristicStrategy, Strategy
from karty.twentyone import Player
from tests.classroom.submissions import write
from tests.cli.running import karty as run

PLAYER = """\
from karty.twentyone import Player
{top}

class Bot(Player):
    games = 0

    def start_game(self):
        self.limit = 10 + ({count}) % 11

    def wants_card(self, view):
        return view.total < self.limit
"""
COUNTING = {
    "on self": ("", "vars(self).setdefault('seen', []).append(1) or len(self.seen)"),
    "in the class": ("", "setattr(Bot, 'games', Bot.games + 1) or Bot.games"),
    "in a global": ("SEEN = []", "SEEN.append(1) or len(SEEN)"),
    "in a helper": ("", "__import__('helper').next_number()"),
    "in an iterator": ("import itertools; NUMBERS = itertools.count(1)", "next(NUMBERS)"),
    "in a generator": ("NUMBERS = (each for each in range(1, 999))", "next(NUMBERS)"),
}
HELPER = "def next_number(seen=[]):\n    seen.append(1)\n    return len(seen)\n"


class Cycling(Player):
    """This player's limit depends on how many rounds it has played."""

    games = 0

    def start_game(self):
        self.games += 1

    def wants_card(self, view):
        return view.total < 10 + self.games % 11


class Late(Player):
    """This player remembers nothing until it is dealt a rare hand, and then stands early."""

    is_scared = False

    def wants_card(self, view):
        if len(view.hand) == 6:
            self.is_scared = True
        return view.total < (5 if self.is_scared else 19)


def bot_in(folder, top, count):
    files = {"bot.py": PLAYER.format(top=top, count=count), "helper.py": HELPER}
    return write(folder, files) / "bot.py"


def scores(player, games=250, **options):
    options = {"jobs": 1, "engine": "python", **options}
    result = karty.simulate("oczko", [player, "limit:17"], games, 1, rows=True, **options)
    return result.rows["score_0"].tolist()


def by_blocks(kind, games=250):
    """The reference: a new object plays each block of 100 rounds, one round at a time."""
    found = []
    for number in range(games):
        if number % 100 == 0:
            player = kind()
        found += scores(player, only=number)
    return found


@pytest.fixture(scope="module")
def cycling():
    return by_blocks(Cycling)


@pytest.mark.parametrize("way", COUNTING)
def test_a_file_forgets_after_each_block_wherever_it_counts(tmp_path, cycling, way):
    assert scores(bot_in(tmp_path, *COUNTING[way])) == cycling


@pytest.mark.parametrize(("engine", "jobs"), [("auto", 2), ("compiled", 1), ("python", None)])
def test_a_class_forgets_after_each_block_on_any_engine_and_workers(cycling, engine, jobs):
    assert scores(Cycling, engine=engine, jobs=jobs) == cycling


def test_a_memory_that_first_shows_in_the_middle_of_a_run_is_not_missed():
    expected = by_blocks(Late, 400)
    assert scores(Late, 400, jobs=2) == expected != scores(Late(), 400)


def test_one_game_alone_is_the_runs_game_and_shows_nothing_of_earlier_ones(
    tmp_path, cycling, capsys
):
    bot = bot_in(tmp_path, "SEEN = []", "print('new') or SEEN.append(1) or len(SEEN)")
    assert [scores(bot, only=number)[0] for number in range(130, 150)] == cycling[130:150]
    assert "".join(capsys.readouterr()).count("new") == 20


def test_an_object_keeps_all_that_it_has_seen():
    player = Cycling()
    scores(player)
    assert player.games == 250


def test_a_class_that_changes_the_programs_variables_plays_in_the_program(capsys):
    seen = Counter()

    class Counting(Cycling):
        def start_game(self):
            seen["games"] += 1
            self.games = seen["games"]

    assert scores(Counting, jobs=2) == scores(Cycling())
    assert seen["games"] == 250
    assert "in one process" in capsys.readouterr().err


def test_a_comparison_does_not_depend_on_the_jobs(tmp_path):
    bot = bot_in(tmp_path, *COUNTING["in a global"])
    first, second = (karty.compare("oczko", bot, Late, 700, 1, jobs=jobs) for jobs in (1, 2))
    assert (first.rates, first.games) == (second.rates, second.games)


def test_a_file_whose_tables_never_change_runs_once(tmp_path, capsys):
    top = "import threading; LOCK = threading.Lock(); print('loaded')\n"
    top += "with open(__file__) as file: TABLE = {7: [len(file.read())]}"
    scores(bot_in(tmp_path, top, "TABLE[7][0]"))
    assert "".join(capsys.readouterr()).count("loaded") == 1


@pytest.mark.parametrize(
    ("mode", "count", "jobs"),
    [("a", "1", 2), ("a", "SEEN.append(1) or 1", 1), ("w", "SEEN.append(1) or 1", 2)],
)
def test_a_log_that_stays_open_loses_no_line(tmp_path, mode, count, jobs):
    top = f"SEEN, LOG = [], open(__file__ + '.log', '{mode}')"
    bot = bot_in(tmp_path, top, f"print('new', file=LOG) or {count}")
    run("simulate", "oczko", bot, "limit:17", "-n", 250, "--jobs", jobs)
    lines = (tmp_path / "bot.py.log").read_text().count("new\n")
    assert lines >= 250 if (mode, jobs) == ("a", 2) else lines == 250  # Workers may repeat a game.


def test_a_program_starts_again_for_each_block(tmp_path, cycling):
    program = """\
import sys
games = 0
for word, *rest in map(str.split, sys.stdin):
    games += word == "new"
    if word == "total":
        total = int(rest[0])
    if word == "go":
        print("take" if total < 10 + games % 11 else "stand", flush=True)
"""
    path = write(tmp_path, {"program.py": program}) / "program.py"
    assert scores(f'run:"{sys.executable}" "{path}"') == cycling


def test_numpys_generator_is_seeded_for_each_game_and_left_as_it_was(tmp_path):
    bot = bot_in(tmp_path, "import numpy", "numpy.random.randint(11)")
    np.random.seed(1)
    expected = np.random.random()
    np.random.seed(1)
    assert scores(bot, 40) == [scores(bot, only=number)[0] for number in range(40)]
    assert np.random.random() == expected


def test_the_order_of_a_set_is_the_same_in_every_run_of_a_command(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    bot = bot_in(tmp_path, "", "list(set('abcdefghijk')).index('a')")
    line = ["simulate", "oczko", bot, "limit:17", "-n", 300, "--seed", 1, "--format", "json"]
    results = [json.loads(run(*line, "--jobs", jobs).stdout)["decisions"] for jobs in (1, 1, 2)]
    assert len(set(results)) == 1


def test_the_view_and_a_helper_that_is_handed_a_turn_are_not_memory():
    class Careful(Strategy):
        helper = HeuristicStrategy()

        def best_move(self, cards, effect, top):
            return self.helper if self.view.stock_size else []

    player = Careful()
    before = Snapshot(player)
    karty.simulate("makao", [player, "random"], 3, jobs=1)
    assert Snapshot(player).is_same_as(before)
