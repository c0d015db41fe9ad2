"""Fills the cache of compiled code, so that no test waits for it and none compiles it twice.

Run: python -m tests.compile_kernels
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import karty
import karty.env
from karty.catalogue import game_named


def searches():
    for name in ("makao", "oczko"):
        game_named(name).warm_up()
    karty.env.make_vector("makao", 1).reset()


def tables():
    for name, player in [("makao", "random"), ("oczko", "examples/twentyone_player.py")]:
        for first in ("random", player):
            karty.simulate(name, [first, "random"], 1, engine="compiled")
    karty.env.make_vector("oczko", 1).reset()


def compile_kernels(root):
    """In two processes side by side. A failure is left for the tests to report."""

    def run(part):
        program = f"from tests.compile_kernels import {part}; {part}()"
        subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True)

    with ThreadPoolExecutor() as threads:
        list(threads.map(run, ["searches", "tables"]))


if __name__ == "__main__":
    compile_kernels(".")
