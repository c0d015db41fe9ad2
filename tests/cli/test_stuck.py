"""Whatever a strategy or a game does, `simulate` can be stopped, and it ends."""

import json
import os
import re
import signal
import sys
from contextlib import contextmanager
from textwrap import indent

import psutil
import pytest

from tests.classroom.processes import is_gone, start, wait_until
from tests.classroom.submissions import FIRST_FIT, strategy, write
from tests.cli.running import karty, karty_here

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
ENDLESS = "while True:\n    time.sleep(60)"
CATCHES_CTRL_C = "try:\n    print('asleep', flush=True); time.sleep(60)\nexcept: pass"
LEAVES_THINGS_RUNNING = """\
import subprocess, threading
threading.Thread(target=time.sleep, args=[999]).start()
child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])
print('left', child.pid, flush=True)
"""


@contextmanager
def running(*arguments):
    with start("simulate", "makao", *arguments, start_new_session=True) as run:
        try:
            yield run
        finally:
            run.kill()


def interrupted(run):
    os.killpg(run.pid, signal.SIGINT)
    said = run.communicate(timeout=30)[1]
    assert (run.returncode, "Traceback" in said) == (130, False)
    return said


@needs_signals
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_loop_is_named_after_a_while_and_on_ctrl_c(tmp_path, jobs):
    bot = write(tmp_path, {"bot.py": strategy(ENDLESS)}) / "bot.py"
    with running(bot, "random", "-n", 10, "--jobs", jobs) as run:
        assert "endless loop" in run.stderr.readline()
        assert f"{bot}, line 7: time.sleep(60)" in run.stderr.readline()
        assert f"{bot}, line 7: time.sleep(60)" in interrupted(run)


@needs_signals
def test_a_second_ctrl_c_ends_a_strategy_that_catches_it_for_ever(tmp_path):
    body = f"while True:\n{indent(CATCHES_CTRL_C, '    ')}"
    bot = write(tmp_path, {"bot.py": strategy(body, top=LEAVES_THINGS_RUNNING)}) / "bot.py"
    with running(bot, "random", "--jobs", 1) as run:
        left = psutil.Process(int(run.stderr.readline().split()[1]))
        for _ in range(2):
            assert run.stderr.readline() == "asleep\n"
            wait_until(lambda: psutil.Process(run.pid).status() == psutil.STATUS_SLEEPING)
            run.send_signal(signal.SIGINT)
        said = run.communicate(timeout=30)[1]
    assert run.returncode == 130
    assert f"caught Ctrl-C, and kept running.\n  At: {bot}, line" in said
    wait_until(lambda: is_gone(left))


@needs_signals
def test_one_ctrl_c_ends_a_run_whose_strategy_catches_it_and_plays_on(tmp_path):
    once = (
        f"if not hasattr(self, 'slept'):\n    self.slept = True\n{indent(CATCHES_CTRL_C, '    ')}"
    )
    bot = write(tmp_path, {"bot.py": strategy(f"{once}\n{FIRST_FIT}")}) / "bot.py"
    with running(bot, "random", "-n", 10**9, "--jobs", 1, "--engine", "python") as run:
        assert run.stderr.readline() == "asleep\n"
        assert "the result of the games so far" in interrupted(run)


@needs_signals
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_very_long_compiled_games(jobs):
    table = [*["heuristic"] * 4, "--engine", "compiled"]
    karty_here("simulate", "makao", *table, "-n", 1)  # Compile first.
    with running(*table, "--rule", "max_turns=1000000000", "-n", 10**12, "--jobs", jobs) as run:
        wait_until(lambda: psutil.Process(run.pid).cpu_times().user > 3)
        interrupted(run)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_ends_whatever_a_strategy_left_running(tmp_path, jobs):
    bot = write(tmp_path, {"bot.py": strategy(top=LEAVES_THINGS_RUNNING)}) / "bot.py"
    done = karty("simulate", "makao", bot, "random", "-n", 4, "--jobs", jobs, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 4)
    left = [int(pid) for pid in re.findall(r"left (\d+)", done.stderr)]
    assert len(left) >= jobs
    wait_until(lambda: all(is_gone(each) for each in psutil.process_iter() if each.pid in left))


def test_a_breakpoint_stops_in_the_strategy(tmp_path):
    body = f"if not hasattr(self, 'seen'):\n    self.seen = breakpoint()\n{FIRST_FIT}"
    bot = write(tmp_path, {"bot.py": strategy(body)}) / "bot.py"
    done = karty("simulate", "makao", bot, "random", "-n", 1, input="p type(self).__name__\nc\n")
    assert (done.returncode, "'Bot'" in done.stderr) == (0, True)
