import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.cli.running import COMMAND, karty, karty_here

NOISY = """
import os
from karty.makao import RandomStrategy

print("loading")

class Noisy(RandomStrategy):
    def start_game(self):
        print("thinking")
        os.write(1, b"shouting")
"""
FAILS_SOMETIMES = """from karty.makao import RandomStrategy

class Fragile(RandomStrategy):
    def best_move(self, cards, effect, top):
        assert len(cards) < 22, "too many"
        return super().best_move(cards, effect, top)
"""


def saved(folder, name, source):
    (folder / name).write_text(source, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(("seed", "is_told"), [([], True), (["--seed", 0], False)])
def test_one_game_without_a_seed_is_said_to_be_of_a_new_run(seed, is_told):
    done = karty_here("simulate", "makao", "random", "random", "--only", 7, *seed)
    assert (done.returncode, "game 7 of a new run" in done.stderr) == (0, is_told)


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_strategy_prints_never_spoils_json(tmp_path, jobs):
    bot = saved(tmp_path, "bot.py", NOISY)
    done = karty("simulate", "makao", bot, "random", "-n", 20, "--jobs", jobs, "--format", "json")
    assert [player["name"] for player in json.loads(done.stdout)["players"]] == ["bot", "random"]
    assert done.stderr.count("shouting") == 20


def test_a_name_is_no_formula_in_csv(tmp_path):
    bot = saved(tmp_path, "=1+1.py", NOISY)
    done = karty("simulate", "makao", bot, "random", "-n", 5, "--seed", 3, "--format", "csv")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(row["name"], row["seed"]) for row in rows] == [("'=1+1", "3"), ("random", "3")]


def test_a_fault_in_a_worker_can_be_played_again(tmp_path):
    table = ["simulate", "makao", saved(tmp_path, "bot.py", FAILS_SOMETIMES), "random"]
    done = karty(*table, "--seed", 4, "--jobs", 2)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    assert "bot.py, line 5: assert len(cards) < 22" in done.stderr
    flags = done.stderr.rpartition("just this one:")[2].split()
    assert karty(*table, *flags, "--record", tmp_path / "game").stderr == done.stderr
    replayed = json.loads(karty_here("replay", tmp_path / "game", "--format", "json").stdout)
    (game,) = replayed["games"]
    assert game["result"] is None
    assert max(map(len, game["turns"][-1]["hands"])) >= 22


def test_a_file_named_like_a_library_does_not_break_the_workers(tmp_path):
    saved(tmp_path, "random.py", NOISY)
    done = karty("simulate", "makao", "random.py", "random", "-n", 4, "--jobs", 2, cwd=tmp_path)
    assert (done.returncode, "random#2" in done.stdout) == (0, True)


def test_a_played_game_is_never_overwritten_but_a_simulated_one_is(tmp_path):
    karty("play", "oczko", "--record", tmp_path / "played", input="")
    before = (tmp_path / "played").read_bytes()
    files = [tmp_path / name for name in ("played", "run", "run")]
    statuses = [
        karty_here("simulate", "oczko", "coin", "-n", 1, "--record", f).returncode for f in files
    ]
    assert (statuses, (tmp_path / "played").read_bytes()) == ([2, 0, 0], before)


def test_suits_are_letters_on_a_console_without_their_symbols():
    done = karty("rules", "makao", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "KC and KD" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("makau random random", "Did you mean 'makao'"),
        ("makao random heurstic", "Did you mean 'heuristic'"),
        ("makao random missing.py", "no such file"),
        ("makao" + " random" * 9, "2 to 8 players"),
        ("makao random random --rule stairs", "NAME=VALUE"),
        ("oczko limit:12..20 limit:1..2", "Only one player"),
        ("oczko limit:17 -n 0", "number of games"),
        ("oczko limit:17 --plot x.gif", ".png or .svg"),
    ],
)
def test_bad_input_is_one_clear_message(arguments, reason):
    done = karty_here("simulate", *arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert reason in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_prints_the_result_so_far(tmp_path):
    record = tmp_path / "games.jsonl"
    arguments = "simulate makao random random -n 100000000 --jobs 2 --format json --record"
    with subprocess.Popen(
        [*COMMAND, *arguments.split(), record],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as run:
        while run.poll() is None and not (record.exists() and record.stat().st_size > 100_000):
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=60)
    assert (run.returncode, "Traceback" in err) == (130, False)
    assert 0 < json.loads(out)["games"] < 100_000_000


@pytest.mark.parametrize("game", ["makao", "oczko"])
def test_new_writes_a_working_file_and_overwrites_nothing(tmp_path, game):
    file = tmp_path / "mój bot.py"
    assert karty_here("new", game, file).returncode == 0
    assert "mój bot" in karty("simulate", game, file, "random", "-n", 20).stdout
    file.write_text("mine")
    assert (karty_here("new", game, file).returncode, file.read_text()) == (2, "mine")


@pytest.mark.parametrize("start", ["import karty.makao, karty.twentyone", "import karty.cli"])
def test_starting_loads_nothing_heavy(start):
    program = f"{start}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numba", "numpy", "matplotlib", "fastapi"} & set(loaded)
