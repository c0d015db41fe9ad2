"""Twenty-one: the cost of solving and of a Python player, and how good `optimal` is.

    python benchmarks/twentyone.py solve      time and memory of `karty solve`, start-up included
    python benchmarks/twentyone.py optimal    the best limit:N in any seat among optimal players
    python benchmarks/twentyone.py player     the starter and three built-in players, on one core

With no argument it runs them all. `player --baseline SRC` also times the `karty` in that folder.
`optimal` exits with 1 if some limit does better beyond chance.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from commands import measure

from karty.bots.specs import read_players
from karty.catalogue import game_named
from karty.compiled.batch import KernelBatch

SOLVED_TABLES = (
    "oczko limit:17 limit:20",
    "oczko optimal optimal",
    "oczko coin optimal --rule soft_aces=true --rule persian_eye=true",
    "oczko limit:15 limit:17 limit:19",
    "oczko optimal optimal optimal",
    "blackjack coin coin coin --rule soft_aces=true",
    "oczko coin coin optimal --rule soft_aces=true --rule persian_eye=true",
)
CHALLENGED_RULES = (
    ("oczko", {}),
    ("blackjack", {}),
    ("blackjack", {"soft_aces": True}),
)
LIMITS = range(23)
BATCHES = 20
RIVALS = ["limit:17", "counting", "random"]
TIMED_RUN = """
import sys, time
import karty
from karty.catalogue import game_named

engine, rounds, *names = sys.argv[1:]
exec(game_named("oczko").starter)
players = [MyPlayer if name == "class" else name for name in names]
karty.simulate("oczko", players, 10, 1, jobs=1, engine=engine)
started = time.process_time()
karty.simulate("oczko", players, int(rounds), 1, jobs=1, engine=engine)
print((time.process_time() - started) / int(rounds))
"""


def kernel_for(game, names, changes=None):
    definition = game_named(game)
    players = [spec.make(definition) for spec in read_players(definition, names)]
    return definition.compiler.kernel(definition.rules.changed(changes or {}), players)


def solve(_):
    for table in SOLVED_TABLES:
        seconds, megabytes = measure("solve", *table.split())
        print(f"{table:72} {seconds:5.1f} s {megabytes:5.0f} MB", flush=True)


def player(arguments):
    """A class may use the `random` module, which is seeded for each round. The file cannot."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "starter.py")
        file.write_text(game_named("oczko").starter)
        firsts = {
            "file": (50_000, file),
            "class": (50_000, "class"),
            "limit:16": (10**7, "limit:16"),
        }
        sources = {"now": None} | ({"baseline": arguments.baseline} if arguments.baseline else {})
        runs = {
            (first, version): ("compiled", *table, source)
            for first, table in firsts.items()
            for version, source in sources.items()
        }
        turns = [[seconds_a_round(*run) for run in runs.values()] for _ in range(arguments.repeats)]
    own = min(starters_seconds() for _ in range(arguments.repeats))
    for (first, version), *times in zip(runs, *turns, strict=True):
        share = f"{own / min(times):4.0%} in its own method" * (first != "limit:16")
        print(f"{first:9}{version:9}{1 / min(times):12,.0f} rounds/s {share}")


def seconds_a_round(engine, rounds, first, source):
    command = [sys.executable, "-c", TIMED_RUN, engine, str(rounds), first, *RIVALS]
    env = os.environ | ({"PYTHONPATH": source} if source else {})
    return float(subprocess.check_output(command, env=env))


def starters_seconds(rounds=20_000):
    """What its method takes in a round: the views are kept, then put to it again."""
    game, names, views = game_named("oczko"), {}, []
    exec(game.starter, names)
    starter, keeper = names["MyPlayer"](), names["MyPlayer"]()
    keeper.wants_card = lambda view: views.append(view) or starter.wants_card(view)
    rivals = [spec.make(game) for spec in read_players(game, RIVALS)]
    game.compiler.kernel(game.rules, [keeper, *rivals]).play(KernelBatch(1, range(rounds), True))
    started = time.process_time()
    for view in views:
        starter.wants_card(view)
    return (time.process_time() - started) / rounds


def optimal(arguments):
    print("The gain in lead from putting the best limit in its best seat, with a 95% interval")
    beaten = False
    for game, changes in CHALLENGED_RULES:
        for seats in arguments.seats:
            gain, error, seat, limit = best_challenge(game, changes, seats, arguments.n)
            # Three errors rather than two, since this is the best of many tries.
            beaten |= gain > 3 * error
            print(
                f"{' '.join([game, *changes]):20} {seats:3} seats: limit:{limit:<2} in seat "
                f"{seat:<2} {gain:+.5f} ± {2.09 * error:.5f}"
            )
    if beaten:
        sys.exit("A limit does better than optimal.")


def best_challenge(game, changes, seats, rounds):
    """Find each seat's two best limits on one seed, then measure them on another."""
    all_optimal = kernel_for(game, ["optimal"] * seats, changes)
    before = [leads(all_optimal, 2, games) for games in batches(rounds)]
    challenges = []
    for seat in range(seats):
        kernels = {
            limit: kernel_for(game, challenged(seats, seat, limit), changes) for limit in LIMITS
        }
        screened = {limit: leads(kernels[limit], 1, range(rounds // 25))[seat] for limit in LIMITS}
        for limit in sorted(LIMITS, key=screened.get)[-2:]:
            # Both tables get the same deals, which takes most of the luck out of the difference.
            gains = [
                leads(kernels[limit], 2, games)[seat] - usual[seat]
                for games, usual in zip(batches(rounds), before, strict=True)
            ]
            error = statistics.stdev(gains) / BATCHES**0.5
            challenges.append((statistics.fmean(gains), error, seat, limit))
    return max(challenges)


def challenged(seats, seat, limit):
    return [f"limit:{limit}" if other == seat else "optimal" for other in range(seats)]


def batches(rounds):
    return [range(first, rounds, BATCHES) for first in range(BATCHES)]


def leads(kernel, seed, games):
    """Each seat's points a round, less the mean of its rivals'."""
    rates = [
        sum(wins) / len(games)
        for wins in kernel.play(KernelBatch(seed, games, shuffled=False)).wins
    ]
    return [rate - (sum(rates) - rate) / (len(rates) - 1) for rate in rates]


def main():
    parts = {"solve": solve, "optimal": optimal, "player": player}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4, 6, 8])
    parser.add_argument("-n", type=int, default=1_000_000, help="rounds for each challenge")
    parser.add_argument("--baseline", metavar="SRC", help="the source folder of another version")
    parser.add_argument("--repeats", type=int, default=3, help="timings to take the best of")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments)


if __name__ == "__main__":
    main()
