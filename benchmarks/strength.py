"""The ladder of Makao's bots, how the expert's strength grows with N, and how long it thinks.

The default 4,300 games give intervals of ±1.5 points or less, and take about an hour on two cores.
The seed is one that no tuning has used.
"""

import argparse
import statistics
import time

import karty
from karty.makao import ExpertStrategy

SEED = 20_000_003
RIVALS = (["random"], ["random"] * 3, ["heuristic"])
CHEAP_GAMES = 1_000_000


class TimedExpert(ExpertStrategy):
    def __init__(self):
        super().__init__()
        self.seconds = []

    def choose(self, view):
        started = time.perf_counter()
        action = super().choose(view)
        if len(view.legal_actions()) > 1:
            self.seconds.append(time.perf_counter() - started)
        return action


def thinking_times():
    for rivals in RIVALS:
        expert = TimedExpert()
        karty.simulate("makao", [expert, *rivals], 30, SEED, jobs=1)
        seconds = sorted(expert.seconds[1:])  # The first search loads the kernel.
        print(
            f"Thinking against {' '.join(rivals):20} mean {statistics.fmean(seconds):.3f} s, "
            f"99% within {seconds[len(seconds) * 99 // 100]:.3f} s, longest {seconds[-1]:.3f} s"
        )


def ladder(players, games):
    print(f"{'':14}", *[f"{' '.join(rivals):>22}" for rivals in RIVALS])
    for player in players:
        print(f"{player:14}", end="")
        for rivals in RIVALS:
            count = games if player.startswith("expert") else CHEAP_GAMES
            own = karty.simulate("makao", [player, *rivals], count, SEED).players[0]
            print(f" {own.rate:16.1%} ± {(own.high - own.low) * 50:.1f}", end="", flush=True)
        print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", help="rungs to measure, in place of all of them")
    parser.add_argument("-n", type=int, default=4300, help="games for each figure of the expert")
    arguments = parser.parse_args()
    if not arguments.players:
        thinking_times()
    rungs = ["random", "heuristic", "expert:100", "expert:1000", "expert"]
    ladder(arguments.players or rungs, arguments.n)


if __name__ == "__main__":
    main()
