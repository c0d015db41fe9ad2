"""`--engine auto` beside both engines, as whole commands on one core.

    python benchmarks/engines.py           with the kernels cached
    python benchmarks/engines.py --cold    with an empty cache for each command

It exits with 1 if auto ever takes more than 1.5 times the better engine and a second.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIRST_FIT = Path(__file__).with_name("strategies") / "first_fit.py"
CACHED = [
    "simulate makao heuristic random -n 20",
    "simulate makao heuristic random -n 500",
    "simulate makao heuristic random -n 3000",
    "simulate makao learned heuristic -n 300",
    "simulate makao learned heuristic -n 200 --record games.jsonl",
    "simulate makao expert:100 random -n 200",
    f"simulate crazy-eights {FIRST_FIT} random -n 1500",
    "simulate makao heuristic heuristic --rule hand_size=20 -n 400",
    "simulate oczko cautious optimal -n 6000",
    "simulate oczko limit:17 limit:16 -n 40000",
    "rank makao random heuristic learned -n 100",
]
COLD = [
    "simulate makao heuristic random -n 5000",
    "simulate makao heuristic random -n 11000",
    "simulate makao learned heuristic -n 300",
    "simulate oczko cautious optimal -n 40000",
    "compare makao heuristic random",
]


def seconds(line, engine, is_cold):
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--engine", engine, "--jobs", "1", "--seed", "1"]
        env = os.environ | ({"KARTY_CACHE_DIR": folder} if is_cold else {})
        started = time.perf_counter()
        command = [sys.executable, "-m", "karty", *line.split(), *flags]
        subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
        return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cold", action="store_true")
    is_cold, is_too_slow = parser.parse_args().cold, False
    print(f"{'python':>7}{'compiled':>9}{'auto':>7}{'allowed':>8}")
    for line in COLD if is_cold else CACHED:
        if not is_cold:
            seconds(line, "compiled", is_cold)
        python, compiled, auto = (seconds(line, e, is_cold) for e in ("python", "compiled", "auto"))
        allowed = 1.5 * min(python, compiled) + 1
        is_too_slow |= auto > allowed
        shown = line.replace(str(FIRST_FIT), FIRST_FIT.name)
        print(f"{python:7.1f}{compiled:9.1f}{auto:7.1f}{allowed:8.1f}  {shown}", flush=True)
    sys.exit(is_too_slow)


if __name__ == "__main__":
    main()
