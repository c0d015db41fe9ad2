"""A result depends only on the work, the terms and the seed, and the seed stays secret."""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from karty import tournament
from karty.bots.specs import read_player
from karty.classroom.folder import open_store, read_game
from karty.classroom.intake.entrant import Entrant
from karty.classroom.play import schedule
from karty.classroom.play.batch import Block, TournamentBatch
from karty.classroom.play.seat_cache import RunSettings
from karty.core.streams import GameStreams
from tests.bots.process.seating import needs_sandbox, seat_of
from tests.classroom.submissions import contest, hold, in_threads, strategy, write

TERMS = contest("oczko", games=20)
PINNED_DEAL_SEEDS = [14228492772711255120, 6062246202130831162]
COUNTING = """
import os, random, tempfile
from karty.twentyone import Player
LUCK, seen = random.random(), []
class Bot(Player):
    games = 0
    def start_game(self):
        {}
    def wants_card(self, view):
        return view.total < 9 + 2 * self.games
"""
IN_A_FILE = "print(file=open({0}, 'a')); self.games = len(open({0}).readlines())"
MEMORIES = {
    "on_self": "self.games += 1",
    "in_a_global": "seen.append(1); self.games = len(seen)",
    "in_a_library": "os.games = self.games = getattr(os, 'games', 0) + 1",
    "in_a_file": IN_A_FILE.format("'seen.txt'"),
}
CLASS = {f"{name}.py": COUNTING.format(line) for name, line in MEMORIES.items()}
CLASS["lucky.py"] = COUNTING.format("import numpy; self.games = 6 * LUCK * numpy.random.rand()")


@pytest.fixture(autouse=True)
def _short_blocks(monkeypatch):
    monkeypatch.setattr(schedule, "GAMES_PER_SEAT", 3)


def moves_by_student(out):
    """The moves of each student's games, in order."""
    with open_store(out) as store:
        names, games = list(store.fingerprints()), store.games(range(10**6))
    return {
        name: [game.moves for game in games if number in game.entrants]
        for number, name in enumerate(names)
    }


def forget_games_from(out, first):
    with closing(sqlite3.connect(out / "tournament.sqlite")) as db, db:
        db.execute("DELETE FROM games WHERE number >= ?", (first,))


@pytest.mark.parametrize("sandbox", [pytest.param("required", marks=needs_sandbox), "off"])
def test_against_a_rival_memory_lasts_one_block_wherever_it_is_kept(tmp_path, sandbox):
    files = dict(CLASS)
    if sandbox == "required":
        files["in_tmp.py"] = COUNTING.format(IN_A_FILE.format("'/tmp/seen.txt'"))
    work, options = write(tmp_path / "class", files), {"against": ["coin"], "sandbox": sandbox}
    hold(TERMS, [work], tmp_path / "all", jobs=2, **options)
    hold(TERMS, [work / "lucky.py", work / "on_self.py"], tmp_path / "two", **options)
    among_all, among_two = moves_by_student(tmp_path / "all"), moves_by_student(tmp_path / "two")
    assert among_all["lucky"] == among_two["lucky"]
    for name in files.keys() - {"lucky.py"}:
        assert among_all[name.removesuffix(".py")] == among_two["on_self"], name


def test_without_a_fork_server_the_games_are_the_same(tmp_path, monkeypatch):
    """A second thread rules forking out, as do Windows and macOS."""
    work, options = (
        [write(tmp_path, CLASS) / "in_a_library.py"],
        {"against": ["coin"], "sandbox": "off"},
    )
    hold(TERMS, work, tmp_path / "forked", **options)
    log = tmp_path / "starts.txt"
    start = "import _thread, time\n_thread.start_new(time.sleep, (99,))\n"
    start += f"open({str(log)!r}, 'a').write('x')"
    monkeypatch.syspath_prepend(write(tmp_path / "site", {"sitecustomize.py": start}))
    hold(TERMS, work, tmp_path / "started", **options)
    assert log.read_text() == "x" * 5  # One start to try loading, and one for each block.
    assert moves_by_student(tmp_path / "started") == moves_by_student(tmp_path / "forked")


@pytest.mark.parametrize("rivals", [{"against": ["coin"]}, {}], ids=["against", "all meet all"])
def test_neither_jobs_nor_a_break_inside_a_block_change_a_game(tmp_path, rivals):
    work = write(tmp_path / "class", CLASS)
    entrants = [work / "on_self.py", work / "in_a_file.py", work / "in_a_global.py"]
    hold(TERMS, entrants, tmp_path / "out", jobs=1, **rivals)
    expected = moves_by_student(tmp_path / "out")
    forget_games_from(tmp_path / "out", 2)
    hold(TERMS, entrants, tmp_path / "out", jobs=3, **rivals)
    assert moves_by_student(tmp_path / "out") == expected


def test_reused_games_are_those_that_a_fresh_run_would_play(tmp_path):
    work = [write(tmp_path, CLASS) / "on_self.py"]
    hold(replace(TERMS, games_each=8), work, tmp_path / "short", against=["coin"])
    hold(TERMS, work, tmp_path / "long", against=["coin"], previous=tmp_path / "short")
    hold(TERMS, work, tmp_path / "fresh", against=["coin"])
    assert moves_by_student(tmp_path / "long") == moves_by_student(tmp_path / "fresh")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize(
    ("top", "is_kept"),
    [
        ("", True),
        ("open('log.txt', 'w')", False),
        ("import subprocess; subprocess.run('sleep 9 &', shell=True)", False),
    ],
    ids=["tidy", "leaves a file", "leaves a process"],
)
def test_a_fork_server_goes_on_only_after_a_tidy_block(tmp_path, top, is_kept):
    with seat_of(tmp_path, strategy(top=top)) as seat:
        seat.start_game(0)
        seat.end_block()
        assert (seat.child is not None) == is_kept


def test_a_fresh_seed_is_long_and_can_be_given_again(tmp_path):
    with in_threads():
        first = tournament("oczko", ["coin", "random"], tmp_path / "a", 20).as_dict()
        again = tournament("oczko", ["coin", "random"], tmp_path / "b", 20, first["seed"]).as_dict()
    assert int(first["seed"]) >= 2**32
    assert moves_by_student(tmp_path / "a") == moves_by_student(tmp_path / "b")
    assert again["seed"] == first["seed"]
    assert read_game(tmp_path / "a", 0).seed is None


def test_a_long_seed_is_hashed_for_each_deal_and_a_short_one_keeps_its_deals():
    """The streams can be run backwards, so all that they can give away is their own seed."""
    long, short = contest(seed=2**64 - 1), contest(seed=2**32 - 1)
    assert [long.streams(deal).seed for deal in (0, 1)] == PINNED_DEAL_SEEDS
    assert short.streams(7).dealing() == GameStreams(2**32 - 1, 7).dealing()


def test_a_batch_under_way_leaves_out_an_entrant_who_is_disqualified_meanwhile(tmp_path):
    terms, settings = contest(), RunSettings(str(tmp_path))
    entrants = {at: Entrant(f"bot{at}", "", read_player(terms.game, "random")) for at in range(3)}
    tables = [schedule.Matchup((0, 1), 0, 2), schedule.Matchup((0, 2), 2, 2)]
    batch = TournamentBatch(
        terms, settings, [Block(each, each.numbers) for each in tables], entrants, {}
    )
    assert list(batch.play().games) == [0, 1, 2, 3]
    settings.stop_file(1).touch()
    assert list(batch.play().games) == [2, 3]
