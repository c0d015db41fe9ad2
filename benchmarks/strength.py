"""This script measures the win rates of Makao's bots, and the searching bots' thinking times.

    python benchmarks/strength.py                      every bot (the searching ones take hours)
    python benchmarks/strength.py learned              one bot
    python benchmarks/strength.py master --against learned -n 2000
    python benchmarks/strength.py --rules              learned and heuristic under other rules
    python benchmarks/strength.py --thinking

The seed was never used in training, but it helped to choose the depth of master's search.
"""

import argparse
import statistics
import time
from pathlib import Path

import karty
from karty.catalogue import game_named
from karty.makao import ExpertStrategy, MasterStrategy

SEED = 20_000_003
PLAYERS = ["random", "heuristic", "expert:100", "expert:1000", "expert", "learned", "master"]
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


def first_player_result(game, players, games, rules=None):
    """Play a seeded run of games, and return the statistics of the first of `players`."""
    seated = [str(STRATEGIES / each) if each.endswith(".py") else each for each in players]
    return karty.simulate(game, seated, games, SEED, rules=rules, engine="compiled").players[0]


def rate_with_margin(player):
    """Return a player's win rate and its margin of error as text, such as `61.0% ± 0.5`."""
    return f"{player.rate:.1%} ± {(player.high - player.low) * 50:.1f}"


def ladder(players, rivals, games):
    """Print each player's win rate against each table of rivals.

    A match-up with a searching bot gets `games` games, and any other gets `CHEAP_GAMES`.
    """
    for player in players:
        for table in rivals:
            names = [player, *table.split()]
            searches = any(name.startswith(("expert", "master")) for name in names)
            own = first_player_result("makao", names, games if searches else CHEAP_GAMES)
            print(f"{player:12} against {table:22} {rate_with_margin(own)}", flush=True)


def other_rules(games):
    """Print the win rate of `learned` against `heuristic` at each of `OTHER_TABLES`."""
    for game, rules, seats in OTHER_TABLES:
        own = first_player_result(game, ["learned", *["heuristic"] * (seats - 1)], games, rules)
        print(
            f"{game:12} {seats} seats {rate_with_margin(own)}, {own.rate * seats:.2f}× its share",
            rules,
        )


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
    parser.add_argument("--thinking", action="store_true")
    arguments = parser.parse_args()
    if arguments.rules:
        other_rules(arguments.n)
    elif arguments.thinking:
        thinking_times(ExpertStrategy)
        thinking_times(MasterStrategy)
    else:
        ladder(arguments.players, arguments.against or RIVALS, arguments.n)


if __name__ == "__main__":
    main()
