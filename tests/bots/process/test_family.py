"""A process is killed with its own descendants, and never with a stranger."""

import subprocess
import sys

import psutil
import pytest

from karty.bots.process import family
from tests.classroom.processes import is_gone, wait_until

WAITING = [sys.executable, "-c", "input()"]


@pytest.mark.parametrize("is_older", [True, False])
def test_a_process_that_names_a_reused_id_as_its_parent_is_spared(monkeypatch, is_older):
    with (
        subprocess.Popen(WAITING, stdin=subprocess.PIPE) as other,
        subprocess.Popen(WAITING, stdin=subprocess.PIPE) as entrant,
    ):
        real_parent, born = psutil.Process.ppid, {other.pid: 1 if is_older else 3, entrant.pid: 2}
        watched = psutil.Process(other.pid)
        entered = family.Family(entrant.pid, megabytes=0)
        with monkeypatch.context() as patch:
            patch.setattr(psutil.Process, "create_time", lambda each: born.get(each.pid, 0))
            patch.setattr(
                psutil.Process,
                "ppid",
                lambda each: entrant.pid if each.pid == other.pid else real_parent(each),
            )
            family._memory_monitor._measure([entered])
        entered.kill(is_contained=True)
        assert entrant.wait() != 0
        if is_older:
            other.communicate(b"\n")
            assert other.returncode == 0
        else:
            wait_until(lambda: is_gone(watched))
