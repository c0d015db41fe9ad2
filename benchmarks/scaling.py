"""Start-up, the first compile, and how time and memory grow at ten times the usual run."""

import os
import tempfile
from pathlib import Path

from commands import measure

STRATEGY = Path(__file__).parents[1] / "examples" / "makao_strategy.py"
DEMO = "simulate makao heuristic random random random --seed 1 --engine compiled"
RUNS = [
    (DEMO.split(), 1_000_000),
    (["simulate", "oczko", "limit:17", "optimal", "counting", "--engine", "compiled"], 10_000_000),
    (["simulate", "makao", STRATEGY, "random"], 10_000),
]


def show(name, seconds, megabytes):
    print(f"{name:78} {seconds:6.2f} s {megabytes:5.0f} MB", flush=True)


def main():
    show("karty --help", *min(measure("--help") for _ in range(5)))
    starts = [measure("import karty.makao", program=["-c"]) for _ in range(5)]
    show("import karty.makao", *min(starts))
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"KARTY_CACHE_DIR": cache}
        for arguments, usual in RUNS:
            table = " ".join(Path(each).name for each in arguments[1:]).partition(" --")[0]
            for name, games in [("first run", usual), ("again", usual), ("ten times", 10 * usual)]:
                show(f"{table}, {name}, -n {games:,}", *measure(*arguments, "-n", games, env=env))
        show(
            "makao expert random, first run, -n 1",
            *measure("simulate", "makao", "expert", "random", "-n", 1, env=env),
        )


if __name__ == "__main__":
    main()
