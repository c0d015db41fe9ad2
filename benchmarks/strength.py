"""This script measures the win rates of Makao's bots, and the searching bots' thinking times.

    python benchmarks/strength.py                      every bot (the searching ones take hours)
    python benchmarks/strength.py learned              one bot
    python benchmarks/strength.py master --against learned -n 2000
    python benchmarks/strength.py brisk --rules        against heuristic under other rules
    python benchmarks/strength.py brisk --rival-from learned    against a rival trained to beat it
    python benchmarks/strength.py --thinking

The seed was never used in training, but it helped to choose the depth of master's search.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import karty
from karty.catalogue import game_named
from karty.makao import BriskMasterStrategy, ExpertStrategy, MasterStrategy

SEED = 20_000_003
PLAYERS = ["random", "heuristic", "expert:100", "expert:1000", "expert"]
PLAYERS += ["brisk", "brisk-master", "learned", "master"]
STRATEGIES = Path(__file__).with_name("strategies")
RIVALS = ["random", "random random random", "heuristic", "counter.py", "loops.py"]
CHEAP_GAMES = 40_000
OTHER_TABLES = [
    *[("makao", {}, seats) for seats in (3, 4, 6, 8)],
    *[(game, {}, seats) for game in ("crazy-eights", "mau-mau", "prsi") for seats in (2, 4)],
    *[
        ("makao", {option.name: value}, 2)
        for option in game_named("makao").rules.options()
        for value in option.choices[1:]
    ],
    ("makao", {"jokers": 2}, 2),
    ("makao", {"hand_size": 9}, 2),
    ("makao", {"draw_limit": 3}, 2),
    ("makao", {"functions": "Q: wild, open, cancel; 7: skip; KS: none"}, 2),
    ("makao", {"functions": "8: reverse; 9: draw 1; J: wild, ask suit; A: skip"}, 3),
]


def played(game, players, games, rules=None):
    """Play a seeded run of games, and return its result."""
    seated = [str(STRATEGIES / each) if each.endswith(".py") else each for each in players]
    return karty.simulate(game, seated, games, SEED, rules=rules, engine="compiled")


def summary(result):
    """Return the first player's win rate with its margin of error, and how long the games were."""
    player, tally = result.players[0], result.tally
    return (
        f"{player.rate:.1%} ± {(player.high - player.low) * 50:.1f}, "
        f"{tally.turns / tally.games:.1f} turns, {tally.at_limit / tally.games:.2%} at the limit"
    )


def ladder(players, rivals, games):
    """Print each player's win rate against each table of rivals.

    A match-up with a searching bot gets `games` games, and any other gets `CHEAP_GAMES`.
    """
    for player in players:
        for table in rivals:
            names = [player, *table.split()]
            searches = any("expert" in name or "master" in name for name in names)
            result = played("makao", names, games if searches else CHEAP_GAMES)
            print(f"{player:12} against {table:22} {summary(result)}", flush=True)


def other_rules(player, games):
    """Print the win rate of a player against `heuristic` at each of `OTHER_TABLES`."""
    for game, rules, seats in OTHER_TABLES:
        result = played(game, [player, *["heuristic"] * (seats - 1)], games, rules)
        share = result.players[0].rate * seats
        print(f"{game:12} {seats} seats {share:.2f}× its share, {summary(result)}", rules)


def best_response(player, start, minutes, games):
    """Train a rival only to beat this player at two seats, and print the rival's win rate.

    The rival starts from the weights of `start`, and pays nothing for dragging a game out.
    """
    with tempfile.TemporaryDirectory() as folder:
        rival = Path(folder, "rival.weights")
        flags = f"--seats 2 --turn-cost 0 --seed 1 --minutes {minutes}".split()
        flags += ["--against", player, "--from", start, "--out", rival]
        subprocess.run([sys.executable, "-m", "karty", "train", "makao", *flags], check=True)
        result = played("makao", [f"learned:{rival}", player], games)
    print(f"A rival from {start} wins against {player}: {summary(result)}")


def thinking_times(kind):
    """Print the mean and the longest time that a bot of the class `kind` takes for a decision."""
    seconds = []

    class Timed(kind):
        """A `Timed` bot records how long it takes for each decision that offers a choice."""

        def choose(self, view):
            started = time.perf_counter()
            action = super().choose(view)
            if len(view.legal_actions()) > 1:
                seconds.append(time.perf_counter() - started)
            return action

    for rivals in (["heuristic"], ["heuristic"] * 3):
        karty.simulate("makao", [Timed, *rivals], 2, SEED, jobs=1)  # This loads the kernels.
        seconds.clear()
        karty.simulate("makao", [Timed, *rivals], 15, SEED, jobs=1)
        print(
            f"{kind.__name__}, {1 + len(rivals)} seats: mean {statistics.fmean(seconds):.3f} s, "
            f"longest {max(seconds):.3f} s"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=PLAYERS)
    parser.add_argument("--against", action="append", help="rivals, with spaces between them")
    parser.add_argument("-n", type=int, default=4300, help="games for each searching bot's result")
    parser.add_argument("--rules", action="store_true")
    parser.add_argument(
        "--rival-from", metavar="PLAYER", help="the weights that a rival starts from"
    )
    parser.add_argument("--minutes", type=float, default=20, help="how long the rival trains")
    parser.add_argument("--thinking", action="store_true")
    arguments = parser.parse_args()
    if arguments.rules:
        for player in arguments.players:
            other_rules(player, arguments.n)
    elif arguments.rival_from:
        for player in arguments.players:
            best_response(player, arguments.rival_from, arguments.minutes, arguments.n)
    elif arguments.thinking:
        for kind in (ExpertStrategy, BriskMasterStrategy, MasterStrategy):
            thinking_times(kind)
    else:
        ladder(arguments.players, arguments.against or RIVALS, arguments.n)


if __name__ == "__main__":
    main()
