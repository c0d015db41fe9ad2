"""This script measures `learned`'s habits, the judge's calibration and variants of `master`.

All games have two seats and the default rules.

python benchmarks/network.py habits         compare learned's habits with heuristic's
python benchmarks/network.py calibration    compare the judge's chances with real results
python benchmarks/network.py searches       play master at several depths against learned
"""

import argparse
import random
from collections import Counter, defaultdict
from statistics import fmean

import karty
from karty.ai.judge.makao.judge import judge
from karty.catalogue.makao import Makao
from karty.core.streams import GameStreams
from karty.makao import HeuristicStrategy, LearnedStrategy, MasterStrategy, State

SEED = 20_000_003
PLAY_OUTS, HALF_THE_PACK = 400, 26
KINDS = {"2 3": "A 2 or 3", "4": "A 4", "5 6 7 8 9 10": "5 to 10", "J": "A jack", "Q": "A queen"}
KINDS |= {"A": "An ace"}


def decisions_of_game(strategies, number):
    """Play game `number`, and yield each decision's view, the move chosen, and the live state."""
    state, agents = State.deal(2, seed=SEED + number), list(map(Makao().agent, strategies))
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
    """Print how often `learned` and `heuristic` show each habit when they play `heuristic`."""
    shares = defaultdict(dict)
    for strategy in (LearnedStrategy(), HeuristicStrategy()):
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


def calibration(games):
    """Print the judge's predicted chances beside the real win rates of `learned` against itself.

    Only two positions of each game are judged, so that the cases are nearly independent.
    """
    cases_by_band, long_games = defaultdict(list), 0
    for number in range(games):
        decisions = list(decisions_of_game([LearnedStrategy(), LearnedStrategy()], number))
        long_games += LearnedStrategy().falls_back_to_heuristic(decisions[-1][0])
        choices = [view for view, _, _ in decisions if len(view.legal_actions()) > 1]
        for view in random.Random(number).sample(choices, min(2, len(choices))):
            has_won = decisions[-1][2].out[:1] == [view.seat]
            chance = judge(view, PLAY_OUTS)[0].chance
            is_hoarded = sum(view.hand_sizes) > HALF_THE_PACK
            cases_by_band[is_hoarded, min(int(chance * 5), 4)].append((chance, has_won))
    print(f"{long_games / games:.0%} of the games were left to heuristic to finish")
    print("Hands hold over half the pack, band, cases, predicted chance, share won")
    for (is_hoarded, band), cases in sorted(cases_by_band.items()):
        chance, won = map(fmean, zip(*cases, strict=True))
        print(
            f"{is_hoarded!s:6}{band * 20}-{band * 20 + 20}% {len(cases):6} {chance:.1%} {won:.1%}"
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
