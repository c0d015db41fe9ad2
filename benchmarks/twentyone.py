"""Twenty-one: the cost of solving, and how good `optimal` is.

    python benchmarks/twentyone.py solve      time and memory of `karty solve`, start-up included
    python benchmarks/twentyone.py optimal    the best limit:N in any seat among optimal players

With no argument it runs both. `optimal` exits with 1 if some limit does better beyond chance.
"""

import argparse
import statistics
import sys

from commands import measure

from karty.bots.specs import read_players
from karty.catalogue import game_named
from karty.core.kernel.batch import KernelBatch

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
    return definition.compiler.kernel(definition.rules.changed(changes or {}), players)


def solve(_):
    for table in SOLVED_TABLES:
        seconds, megabytes = measure("solve", *table.split())
        print(f"{table:72} {seconds:5.1f} s {megabytes:5.0f} MB", flush=True)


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
    parts = {"solve": solve, "optimal": optimal}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4, 6, 8])
    parser.add_argument("-n", type=int, default=1_000_000, help="rounds for each challenge")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments)


if __name__ == "__main__":
    main()
