"""This script measures the networks' habits, the judge's calibration and variants of `master`.

All games have the default rules.

python benchmarks/network.py habits         compare the habits of learned, brisk and heuristic
python benchmarks/network.py calibration    compare the judge's chances with real results
python benchmarks/network.py searches       play master at several depths against learned
"""

import argparse
import random
from collections import Counter, defaultdict
from statistics import fmean

from strategies.counter import Licznik
from strategies.first_fit import Bot
from strategies.loops import Petle

import karty
from karty.catalogue.makao import Makao
from karty.core.streams import GameStreams
from karty.makao import BriskStrategy, HeuristicStrategy, LearnedStrategy, MasterStrategy, State

SEED = 20_000_003
ORDINARY_PLAYERS = [HeuristicStrategy, Licznik, Petle, Bot]
SHARE_JUDGED = 0.06
KINDS = {"2 3": "A 2 or 3", "4": "A 4", "5 6 7 8 9 10": "5 to 10", "J": "A jack", "Q": "A queen"}
KINDS |= {"A": "An ace"}


def decisions_of_game(strategies, number):
    """Play game `number`, and yield each decision's view, the move chosen, and the live state."""
    state, agents = (
        State.deal(len(strategies), seed=SEED + number),
        list(map(Makao().agent, strategies)),
    )
    rng = GameStreams(SEED, number).seat(0)
    while not state.is_over:
        view = state.view(state.seat, rng)
        move = agents[state.seat].decide(view)
        yield view, move, state
        state.apply_move(move)


def situations(view, move):
    """Yield each habit that this move could show, with whether the move does show it."""
    legal, rival = view.legal_actions(), view.hand_sizes[1 - view.seat]
    if len(legal) == 1 or view.phase == "demand":
        return
    declines = move[0] in ("pass", "end")
    if view.phase == "drawn":
        yield "Keeps a drawn card that fits", declines
    elif view.effect.draw:
        yield "Takes a penalty that it could answer", declines
    elif not view.effect.wait:
        yield "Draws by choice", declines
        yield f"Draws by choice; the rival holds {'1 or 2' if rival < 3 else '3 or more'}", declines
        yield (
            f"Draws by choice; it holds {'1 to 3' if len(view.hand) < 4 else '4 or more'}",
            declines,
        )
        for ranks, name in KINDS.items():
            fitting = [action for action in legal[:-1] if action[:-1] in ranks.split()]
            if fitting:
                yield f"{name} fits, and it plays one", move[0] in fitting
            if len(fitting) == len(legal) - 1:
                yield f"{name} alone fits, and it draws instead", declines


def habits(games):
    """Print how often each of three bots shows each habit when it plays `heuristic`."""
    shares = defaultdict(dict)
    for strategy in (LearnedStrategy(), BriskStrategy(), HeuristicStrategy()):
        could, did = Counter(), Counter()
        for number in range(games):
            seated = [strategy, HeuristicStrategy()][:: 1 if number % 2 else -1]
            for view, move, _ in decisions_of_game(seated, number):
                for habit, is_shown in (
                    situations(view, move) if seated[view.seat] is strategy else ()
                ):
                    could[habit] += 1
                    did[habit] += is_shown
        for habit in could:
            shares[habit][type(strategy).__name__] = (
                f"{did[habit] / could[habit]:.0%} of {could[habit]}"
            )
    for habit in sorted(shares):
        print(f"{habit:52}", shares[habit])


def judged_positions(seats, games):
    """Yield, for a random few of the choices in games among ordinary players, three values.

    They are the judge's chance for its best move, its chance for the move that was played, and
    whether the seat won in the end. Every choice is equally likely to be picked, however long its
    game turns out to be.
    """
    for number in range(games):
        random.seed(number)
        table = [kind() for kind in random.choices(ORDINARY_PLAYERS, k=seats)]
        judged = []
        for view, move, state in decisions_of_game(table, number):  # noqa: B007
            if len(view.legal_actions()) > 1 and random.random() < SHARE_JUDGED:
                estimates = Makao.judge.hint(view).estimates
                played = next(each for each in estimates if each.action == move[0])
                judged.append((estimates[0].chance, played.chance, view.seat))
        yield from ((best, played, state.out[:1] == [seat]) for best, played, seat in judged)


def calibration(games):
    """Print the judge's chances beside the share of games that were won, in bands of 20 points."""
    for seats in (2, 4):
        best, played, won = zip(*judged_positions(seats, games), strict=True)
        for name, chances in (("the best move", best), ("the move played", played)):
            print(f"{seats} seats, {name}: band, cases, mean chance, share won")
            for band in range(5):
                cases = [
                    case
                    for case in zip(chances, won, strict=True)
                    if min(case[0] // 0.2, 4) == band
                ]
                if cases:
                    chance, share = map(fmean, zip(*cases, strict=True))
                    print(
                        f"  {band * 20}-{band * 20 + 20}% {len(cases):6} {chance:.1%} {share:.1%}"
                    )


def searches(games):
    """Print the win rate of `master` against `learned` at several depths of search.

    Each depth takes about the same time a decision, except the last, which takes several times
    more.
    """
    for name, play_outs, depth in [
        ("the network's chance at the next choice", 600, 1),
        ("the network's chance at the third choice", 250, 3),
        ("the network's chance at the eighth choice", 110, 8),
        ("play-outs to the end", 60, 10**6),
    ]:
        bot = MasterStrategy(play_outs)
        bot.depth = depth
        own = karty.simulate("makao", [bot, "learned"], games, SEED, engine="compiled").players[0]
        print(f"{name:44} {own.rate:.1%} ± {(own.high - own.low) * 50:.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["habits", "calibration", "searches"])
    parser.add_argument("-n", type=int, default=2000, help="games")
    arguments = parser.parse_args()
    globals()[arguments.what](arguments.n)
