"""The main jobs, through the installed karty.exe. `make test-windows` runs these under Wine."""

import json
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import psutil
import pytest

from karty.bots.process.build import build
from karty.bots.process.commands import shell_word
from tests.classroom.processes import is_gone, stored_games, wait_until
from tests.classroom.submissions import FIRST_FIT, LAST_FIT, strategy, write
from tests.cli import running

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
KARTY = [Path(sysconfig.get_path("scripts"), "karty.exe")]
SOLUTIONS = Path(__file__).parents[1] / "classroom" / "exercises" / "solutions"
FIRST_LEGAL = """\
import sys
for word, *rest in map(str.split, sys.stdin):
    if word == "legal":
        move = rest[0]
    if word == "go":
        print(move, flush=True)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with a name that a Polish user might give it."""
    (path := tmp_path / "Moje zajęcia").mkdir()
    monkeypatch.chdir(path)
    return path


def karty(line, *more, status=0, **options):
    done = running.karty(*line.split(), *more, command=KARTY, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def as_json(line, *more):
    return json.loads(karty(line, *more, "--format", "json"))


def test_a_users_file_plays_the_same_games_as_on_linux_on_both_engines_and_two_jobs(folder):
    write(folder, {"bot.py": f"# żółw\n{strategy()}".replace("\n", "\r\n").encode("cp1250")})
    for engine in ("python", "compiled"):
        result = as_json(f"simulate makao bot.py random -n 400 --seed 1 --jobs 2 --engine {engine}")
        assert (result["engine"], result["players"][0]["wins"]) == (engine, 207)


def test_check_passes_the_starter_and_names_an_endless_loop(folder):
    karty("new makao bot.py")
    karty("check makao bot.py -n 10")
    write(folder, {"loop.py": strategy("while True: pass")})
    assert "while True" in karty("check makao loop.py -n 2 --lang en", status=1)


@pytest.mark.parametrize(("game", "solution"), [("makao", "enums.py"), ("oczko", "oczko.py")])
def test_verify_fails_the_skeleton_and_passes_a_solution(folder, game, solution):
    karty(f"exercise {game} zadanie --lang pl")
    karty(f"verify {game} zadanie --lang pl", status=1)
    shutil.copy(SOLUTIONS / solution, f"{game}.py")
    assert as_json(f"verify {game} {game}.py")["score"] == 1


def test_a_tournament_that_is_killed_leaves_no_process_and_resumes_to_the_same_result(folder):
    write(folder / "klasa", {"Łucja.py": strategy(FIRST_FIT), "jan/bot.py": strategy(LAST_FIT)})
    line = "tournament makao klasa random -n 300 --seed 1 --sandbox off --out"
    with subprocess.Popen([*KARTY, *line.split(), "stopped"], stdout=subprocess.DEVNULL) as run:
        wait_until(lambda: stored_games(folder / "stopped") or run.poll() is not None, 200)
        family = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    wait_until(lambda: all(map(is_gone, family)))
    stored = stored_games(folder / "stopped")
    resumed, whole = (as_json(line, out) for out in ("stopped", "whole"))
    assert stored < whole["games"]
    assert resumed["players"] == whole["players"]
    assert "Łucja" in (folder / "stopped" / "report.html").read_text(encoding="utf-8")


def test_a_class_is_refused_without_the_sandbox(folder):
    write(folder / "klasa", {"ala.py": strategy(), "ola.py": strategy(LAST_FIT)})
    done = running.karty("tournament", "makao", "klasa", "--out", "out", command=KARTY)
    assert (done.returncode, "WSL" in done.stderr) == (1, True)


def test_a_game_in_the_terminal_is_saved_resumed_and_replayed(folder):
    karty("play oczko sleeper -n 2 --lang pl --record gra.jsonl", input="n\nkoniec\n")
    karty("play --resume gra.jsonl --lang pl", input="n\n")
    assert as_json("replay gra.jsonl")["games"][0]["result"]["turns"] == 4


def test_the_server_serves_its_page_and_scripts(folder):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    line = [*KARTY, "serve", "--port", "0", "--database", "stoły.sqlite"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert b"<title>" in opener.open(address, timeout=60).read()
            script = opener.open(f"{address}static/js/main.js", timeout=60)
            assert "javascript" in script.headers["content-type"]
        finally:
            server.kill()


@pytest.mark.parametrize("name", ["%OS%.txt", "a&b (1)^!OS!.txt", "100%.txt"])
def test_a_students_file_name_stays_text_in_a_build(folder, name):
    write(folder, {name: "", "note.py": "import sys; open('seen', 'w').write(sys.argv[1])"})
    build(f'"{sys.executable}" note.py {shell_word(name)}', folder, None)
    assert (folder / "seen").read_text() == name


def test_a_program_is_found_by_its_name_without_exe(folder):
    from pip._vendor.distlib.scripts import ScriptMaker  # It makes an .exe with no compiler.

    write(folder, {"source/bot": f"#!python\n{FIRST_LEGAL}"})
    maker = ScriptMaker(str(folder / "source"), str(folder / "klasa" / "ala"))
    maker.make("bot")
    line = "tournament oczko klasa sleeper -n 4 --sandbox off --out out --run ./bot"
    assert [each["faults"] for each in as_json(line)["players"]] == [0, 0]
    assert as_json("simulate oczko run:klasa/ala/bot sleeper -n 4")["games"] == 4
    karty("check oczko run:klasa/ala/bot -n 4")
