"""Makao's games a second on one core, beside an earlier karty in the same run.

    python benchmarks/against_release.py SRC

SRC is that karty's `src` folder. Each side lives in a process of its own; they play in short
turns, and each figure is the best of its turns.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import karty

STRATEGIES = Path(__file__).with_name("strategies")
TABLES = [
    # The players, the engine, and about the number of games played in a third of a second.
    ("first_fit.py heuristic", "compiled", 5000),
    ("first_fit.py random", "compiled", 4000),
    ("first_fit.py first_fit.py", "compiled", 2000),
    ("counter.py heuristic", "compiled", 1000),
    ("random random random random", "compiled", 150_000),
    ("heuristic random", "compiled", 150_000),
    ("first_fit.py first_fit.py", "python", 300),
    ("heuristic random", "python", 150),
]


def players_of(table):
    return [str(STRATEGIES / name) if name.endswith(".py") else name for name in table.split()]


def serve():
    """Play each table that is asked for on standard input, and print its games a second."""
    for line in sys.stdin:
        table, engine, games = json.loads(line)
        result = karty.simulate("makao", players_of(table), games, 1, engine=engine, jobs=1)
        print(games / result.seconds, flush=True)


def side(source):
    env = os.environ | ({"PYTHONPATH": source} if source else {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = subprocess.Popen([sys.executable, __file__, "--serve"], env=env, **pipes)

    def rate(*request):
        print(json.dumps(request), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return rate


def seconds_in_users_code(table, games=200):
    """For a game: the questions are kept, then put to the strategy again."""
    from karty.bots.specs import read_player
    from karty.catalogue import game_named

    game, questions = game_named("makao"), []
    strategy = read_player(game, players_of(table)[0]).make(game)

    class Listener(type(strategy)):
        def best_move(self, cards, effect, top):
            questions.append((self.view, list(cards), effect, top))
            return super().best_move(cards, effect, top)

    seated = [Listener if name.endswith(".py") else name for name in table.split()]
    karty.simulate("makao", seated, games, 1, engine="python", jobs=1)

    def once():
        started = time.perf_counter()
        for strategy.view, cards, effect, top in questions:
            strategy.best_move(cards, effect, top)
        return time.perf_counter() - started

    return min(once() for _ in range(9)) / games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", metavar="SRC")
    parser.add_argument("--turns", type=int, default=7)
    arguments = parser.parse_args()
    now, before = side(None), side(arguments.source)
    for table, engine, games in TABLES:
        turns = [
            (now(table, engine, games), before(table, engine, games))
            for _ in range(arguments.turns)
        ]
        new, old = map(max, zip(*turns, strict=True))
        figures = f"{table:28} {engine:9} {new:9,.0f} {old:9,.0f} {new / old:6.2f}×"
        if engine == "compiled" and ".py" in table:
            figures += f" {seconds_in_users_code(table) * new:.0%} in best_move"
        print(figures, flush=True)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
