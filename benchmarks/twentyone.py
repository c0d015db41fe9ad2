"""Twenty-one: the kernel's speed, the cost of solving, and how good `optimal` is.

    python benchmarks/twentyone.py speed      rounds a second on one core, beside OpenSpiel
    python benchmarks/twentyone.py solve      time and memory of `karty solve`, start-up included
    python benchmarks/twentyone.py optimal    the best limit:N in any seat among optimal players

With no argument it runs all three. `optimal` exits with 1 if some limit does better beyond chance.
"""

import argparse
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec

import psutil

from karty.catalogue import game_named
from karty.lab.players import read_players

TIMED_TABLES = (
    "oczko limit:15 limit:16 limit:17 limit:18",
    "oczko optimal optimal optimal optimal",
    "oczko counting cautious random croupier",
    "blackjack croupier limit:15",
)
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


def kernel_for(game, names, changes=None):
    definition = game_named(game)
    players = [spec.make(definition) for spec in read_players(definition, names)]
    return definition.kernel(definition.rules.changed(changes or {}), players)


def speed(_):
    """The best of many short runs, taken in turns, so that a busy machine slows all alike."""
    jobs = {table: kernel_job(table) for table in TIMED_TABLES}
    if find_spec("pyspiel"):
        jobs["OpenSpiel blackjack, C++ random bot"] = open_spiel_job()
    rates = dict.fromkeys(jobs, 0.0)
    for _ in range(60):
        for name, job in jobs.items():
            started = time.perf_counter()
            games = job()
            rates[name] = max(rates[name], games / (time.perf_counter() - started))
    peer = rates.get("OpenSpiel blackjack, C++ random bot")
    for name, rate in rates.items():
        print(f"{name:45} {rate:12,.0f} a second" + (f" {rate / peer:6.1f}×" if peer else ""))
    if not peer:
        print('For the comparison with OpenSpiel: pip install ".[bench]"')


def kernel_job(table):
    game, *names = table.split()
    kernel = kernel_for(game, names)
    return lambda: kernel.play(1, range(100_000), shuffled=True).games


def open_spiel_job(games=2000):
    import pyspiel

    game, bots = pyspiel.load_game("blackjack"), [pyspiel.make_uniform_random_bot(0, 1)]

    def play():
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return games

    return play


def solve(_):
    for table in SOLVED_TABLES:
        started, memory = time.perf_counter(), 0
        command = [sys.executable, "-m", "karty", "solve", *table.split()]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                memory = max(memory, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            sys.exit(f"karty solve {table} failed.")
        print(f"{table:72} {time.perf_counter() - started:5.1f} s {memory / 1e6:5.0f} MB")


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
    rates = [sum(wins) / len(games) for wins in kernel.play(seed, games, shuffled=False).wins]
    return [rate - (sum(rates) - rate) / (len(rates) - 1) for rate in rates]


def main():
    parts = {"speed": speed, "solve": solve, "optimal": optimal}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4, 6, 8])
    parser.add_argument("-n", type=int, default=1_000_000, help="rounds for each challenge")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments)


if __name__ == "__main__":
    main()
