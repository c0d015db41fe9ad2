"""The real command, stopped in the ways that real runs are."""

import json
import os
import signal
import sys

import psutil
import pytest

from karty.classroom.folder import locked_store
from karty.core.errors import KartyError
from karty.lab.records import read_records
from tests.classroom.processes import (
    is_gone,
    players_of,
    start,
    stored_games,
    wait_until,
)
from tests.classroom.submissions import BY_CHANCE, strategy, write
from tests.cli.running import karty, karty_here

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")
# The run cannot get far while this variable is set, so it is always stopped midway.
HELD = f"if 'HOLD' in os.environ: time.sleep(0.02)\n{BY_CHANCE}"


@pytest.fixture(scope="module")
def submissions(tmp_path_factory):
    return write(tmp_path_factory.mktemp("class"), {"Łucja/bot.py": strategy(HELD)})


@pytest.fixture(scope="module")
def command(submissions):
    entrants = [submissions, "random", "heuristic", "random"]
    return ["tournament", "makao", *entrants, "-n", 24, "--format", "json", "--sandbox", "auto"]


@pytest.fixture(scope="module")
def unbroken(command, tmp_path_factory):
    out = tmp_path_factory.mktemp("unbroken")
    return out, players_of(karty_here(*command, "--seed", 7, "--jobs", 1, "--out", out))


def test_the_results_are_written_and_any_game_replays(unbroken):
    out, players = unbroken
    assert json.loads((out / "standings.json").read_text(encoding="utf-8"))["players"] == players
    assert sorted(path.name for path in out.glob("[!.]*")) == [
        "feedback.zip",
        "ranking.html",
        "report.html",
        "standings.csv",
        "standings.json",
        "tournament.sqlite",
    ]
    shown = karty_here("replay", out, "--only", 0)
    assert "Łucja plays" in shown.stdout
    asked = karty_here("replay", out)
    assert (asked.returncode, "--only" in asked.stderr) == (2, True)


def test_a_game_is_written_as_a_record_but_never_over_a_file(unbroken, tmp_path):
    command = ["replay", unbroken[0], "--only", 37, "--record", tmp_path / "game.jsonl"]
    assert karty_here(*command).returncode == 0
    assert "exists already" in karty_here(*command).stderr
    assert [record.number for record in read_records(tmp_path / "game.jsonl")] == [37]


@posix
@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
def test_a_stopped_run_leaves_no_child_and_resumes(command, unbroken, tmp_path, how):
    flags, held = ["--seed", 7, "--jobs", 2, "--sandbox", "off"], {**os.environ, "HOLD": "1"}
    with start(*command, *flags, "--out", tmp_path, process_group=0, env=held) as run:
        try:
            wait_until(lambda: stored_games(tmp_path))
            children = psutil.Process(run.pid).children(recursive=True)
            with pytest.raises(KartyError, match="Another run is writing"), locked_store(tmp_path):
                pass
        finally:
            os.killpg(run.pid, signal.SIGINT) if how == "Ctrl-C" else run.kill()
        out, said = run.communicate(timeout=60)
    assert out == ""
    if how == "Ctrl-C":
        assert run.returncode == 130
        assert "Run the same command again to resume" in said
        assert "Traceback" not in said
    assert len(children) >= 3
    wait_until(lambda: all(map(is_gone, children)), 10)
    assert 0 < stored_games(tmp_path) < 48
    assert players_of(karty_here(*command, "--jobs", 1, "--out", tmp_path)) == unbroken[1]
    assert not (tmp_path / ".scratch").exists()


@posix
def test_a_full_disk_loses_nothing(command, unbroken, tmp_path):
    import resource

    room = (unbroken[0] / "tournament.sqlite").stat().st_size - 1

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    # Under the limit, Python would leave its cached bytecode cut short.
    quiet = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    arguments = [*command, "--seed", 7, "--jobs", 1, "--out", tmp_path]
    full = karty(*arguments, preexec_fn=shrink_disk, env=quiet)
    assert full.returncode == 1
    assert "Is the disk full?" in full.stderr
    assert "Traceback" not in full.stderr
    assert 0 < stored_games(tmp_path) < 48
    assert players_of(karty(*arguments)) == unbroken[1]


def test_too_few_entrants_are_refused_before_a_folder_is_made(tmp_path):
    run = karty("tournament", "makao", "random", "--out", tmp_path / "out")
    assert (run.returncode, "needs as many entrants" in run.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
