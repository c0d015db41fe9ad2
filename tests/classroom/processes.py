"""Running the real command, and watching what it starts."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import psutil

from tests.cli.running import COMMAND

_PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


def start(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **_PIPES, **options)


def players_of(run):
    """The standings that a finished or running command prints as JSON."""
    out, err = run.communicate(timeout=120) if hasattr(run, "poll") else (run.stdout, run.stderr)
    assert run.returncode == 0, err
    return json.loads(out)["players"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def stored_games(folder):
    path = folder / "tournament.sqlite"
    if not path.exists():
        return 0
    # Not read-only: the first reader after a kill may have to undo half a write.
    with closing(sqlite3.connect(path, timeout=60)) as db:
        if not db.execute("PRAGMA table_info(games)").fetchall():
            return 0
        return db.execute("SELECT count(*) FROM games").fetchone()[0]
