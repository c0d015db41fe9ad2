"""Timing a `karty` command from outside, as its user would."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil


def measure(*arguments, program=("-m", "karty"), env=None):
    """The seconds from start to exit, and the peak memory in MB of the process and its workers."""
    command = [sys.executable, *program, *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, env=env)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
            process.wait(0.05)
    if process.wait():
        sys.exit(f"{' '.join(command)} failed.")
    return time.perf_counter() - started, peak / 1e6
