"""A real scheduler and two workers, on the loopback address alone."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from karty.core.errors import InputError, KartyError
from karty.lab.workers import cluster
from tests.classroom.processes import (
    is_gone,
    players_of,
    start,
    stored_games,
    wait_until,
)
from tests.classroom.submissions import BY_CHANCE, strategy, write
from tests.cli.running import karty_here

pytest.importorskip("distributed")

# Without Dask's commands, which also open a port for a dashboard.
SCHEDULER = """
import asyncio, distributed
async def main():
    async with distributed.Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, distributed, sys
async def main():
    async with distributed.Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as worker:
        print(worker.address, flush=True)
        await worker.finished()
asyncio.run(main())
"""
POSING = """
import distributed.versions as versions
true = versions.get_package_info
versions.get_package_info = lambda names: true(names) | {}
"""
# While the file `hold` exists it is slow, and notes which process it is in.
NOTING = f"""\
if os.path.exists(__file__ + '.hold'):
    open(f'{{__file__}}.{{os.getpid()}}.seen', 'w').close()
    time.sleep(0.01)
{BY_CHANCE}"""


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.scheduler, self.address = self._start(SCHEDULER)

    def add_worker(self, prelude=""):
        return self._start(prelude + WORKER, self.address)[0]

    def _start(self, *program):
        process = self.enter_context(
            subprocess.Popen(
                [sys.executable, "-c", *program],
                cwd=self._folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        )
        self.callback(process.kill)
        return process, process.stdout.readline().strip()


@pytest.fixture
def dask(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("dask")) as running:
        yield running


def test_results_equal_the_local_ones_though_a_worker_is_killed(dask, tmp_path):
    # A tournament plays a copy, which must still find the files beside the original.
    top = f"from logic.pick import N\n__file__ = {str(tmp_path / 'bot.py')!r}"
    files = {"bot.py": strategy(NOTING, top), "logic/pick.py": "N = 1"}
    bot = write(tmp_path, files) / "bot.py"
    hold, remote = tmp_path / "bot.py.hold", ["--cluster", dask.address]
    table = ["makao", bot, "random", "-n", 200, "--seed", 3, "--format", "json"]
    simulated = players_of(karty_here("simulate", *table, "--jobs", 1))
    ranked = players_of(karty_here("tournament", *table, "--jobs", 1, "--out", tmp_path / "here"))
    first, survivor = dask.add_worker(), dask.add_worker()

    hold.touch()
    with start("simulate", *table, *remote) as run:
        try:
            wait_until((tmp_path / f"bot.py.{first.pid}.seen").exists)
            bot.rename(tmp_path / "away")  # Only the text that was sent is left.
            first.kill()
        finally:
            hold.unlink()
        assert players_of(run) == simulated

    (tmp_path / "away").rename(bot)
    second = psutil.Process(dask.add_worker().pid)

    def is_playing(process):
        return (tmp_path / f"bot.py.{process.pid}.seen").exists()

    hold.touch()
    flags = ["--out", tmp_path / "there", "--sandbox", "off"]
    with start("tournament", *table, *flags, *remote) as run:
        try:
            wait_until(lambda: any(map(is_playing, second.children(recursive=True))))
            guests = second.children(recursive=True)
            second.kill()
        finally:
            hold.unlink()
        assert players_of(run) == ranked
    wait_until(lambda: all(map(is_gone, guests)) and not psutil.Process(survivor.pid).children())


def test_experiments_equal_the_local_ones_though_a_worker_is_killed(dask, tmp_path):
    bot = write(tmp_path, {"bot.py": strategy(NOTING)}) / "bot.py"
    commands = [
        ["compare", "makao", bot, "random", "-n", 400, "--engine", "python"],
        ["tune", "oczko", "limit", "N=12..20", "-n", 1100, "--engine", "python"],
        ["rank", "oczko", "limit:13..14", "-n", 20, "--engine", "python"],
        ["coach", "oczko", "limit:13", "-n", 40, "--effort", 0],
    ]
    flags, remote = ["--seed", 3, "--format", "json"], ["--cluster", dask.address]

    def found(printed):
        return json.loads(printed) | {"seconds": None}

    here = [found(karty_here(*command, *flags, "--jobs", 1).stdout) for command in commands]
    first, _ = dask.add_worker(), dask.add_worker()
    (hold := tmp_path / "bot.py.hold").touch()
    with start(*commands[0], *flags, *remote) as run:
        try:
            wait_until((tmp_path / f"bot.py.{first.pid}.seen").exists)
            first.kill()
        finally:
            hold.unlink()
        there = [found(run.communicate(timeout=120)[0])]
    there += [found(karty_here(*command, *flags, *remote).stdout) for command in commands[1:]]
    assert there == here


def test_slow_results_arrive_and_the_works_own_timeout_is_raised(dask, monkeypatch):
    class SlowToSend(int):
        def __reduce__(self):
            time.sleep(0.2)
            return int, (int(self),)

    def time_out():
        raise TimeoutError("its own")

    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.02)
    dask.add_worker()
    with cluster.cluster_executor(dask.address) as (executor, _):
        assert list(executor.map(SlowToSend, range(4), timeout=30)) == [0, 1, 2, 3]
        with pytest.raises(TimeoutError, match="its own"):
            executor.submit(time_out).result(timeout=30)


@pytest.mark.filterwarnings("ignore:Mismatched versions")
@pytest.mark.parametrize(
    ("versions", "reason"),
    [({"python": "3.99.1.final.0"}, "has Python 3.99"), ({"karty": None}, "has no karty")],
)
def test_versions_are_compared_before_any_code_is_sent(dask, monkeypatch, versions, reason):
    dask.add_worker(POSING.format(versions))
    for sending_code in ("run", "run_on_scheduler", "submit"):
        monkeypatch.delattr(f"distributed.Client.{sending_code}")
    with (
        pytest.raises(KartyError, match=f"tcp://.* {reason}"),
        cluster.cluster_executor(dask.address),
    ):
        pass


def test_a_cluster_without_workers_and_a_lost_scheduler_are_named(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_FOR_A_WORKER", 0.2)
    with pytest.raises(KartyError, match="has no workers"), cluster.cluster_executor(dask.address):
        pass
    dask.add_worker()
    monkeypatch.setattr(cluster, "VERSION", "99")
    with pytest.raises(KartyError, match="needs karty 99"), cluster.cluster_executor(dask.address):
        pass
    table = ["makao", "random", "random", "-n", 10**6, "--out", tmp_path]
    with start("tournament", *table, "--cluster", dask.address) as run:
        try:
            wait_until(lambda: stored_games(tmp_path))
        finally:
            dask.scheduler.kill()
        _, said = run.communicate(timeout=60)
    assert run.returncode == 1
    assert "Lost the connection to the scheduler" in said
    assert "Traceback" not in said


def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # Held, and never listening.
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        run = karty_here("simulate", "oczko", "random", "coin", "--cluster", address)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.startswith(f"Error: Cannot reach a Dask scheduler at {address}")
    assert len(run.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "nope://127.0.0.1:1", "127.0.0.1:99999"]
)
def test_a_malformed_address_is_refused(address):
    with (
        pytest.raises(InputError, match="not a scheduler's address"),
        cluster.cluster_executor(address),
    ):
        pass


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with (
        pytest.raises(InputError, match=r'pip install "\.\[cluster\]"'),
        cluster.cluster_executor(""),
    ):
        pass


def test_a_worker_that_joins_late_with_another_release_plays_nothing():
    with pytest.raises(KartyError, match=r"needs karty 0\.0 on every machine"):
        cluster._on_same_release("0.0", pytest.fail)
