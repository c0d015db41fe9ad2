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
SHARE_HINTED = 0.1
KINDS = {"2 3": "A 2 or 3", "4": "A 4", "5 6 7 8 9 10": "5 to 10", "J": "A jack", "Q": "A queen"}
KINDS |= {"A": "An ace"}


def decisions_of_game(strategies, number):
    """Play game `number`, and yield each decision's view and the move chosen."""
    state, agents = (
        State.deal(2, seed=SEED + number),
        list(map(Makao().agent, strategies)),
    )
    rng = GameStreams(SEED, number).seat(0)
    while not state.is_over:
        view = state.view(state.seat, rng)
        move = agents[state.seat].decide(view)
        yield view, move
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
            for view, move in decisions_of_game(seated, number):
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


def hinted_chances(seats, number):
    """Play a game among ordinary players, who now and then ask for a hint and follow it.

    Return each hint's chance with whether its seat won. Every choice is equally likely to get a
    hint, however long its game turns out to be.
    """
    random.seed(number)
    agents = [Makao().agent(kind()) for kind in random.choices(ORDINARY_PLAYERS, k=seats)]
    state, chances = State.deal(seats, seed=SEED + number), []
    while not state.is_over:
        view = state.view(state.seat)
        if len(view.legal_actions()) > 1 and random.random() < SHARE_HINTED:
            best = Makao.judge.hint(view).estimates[0]
            chances.append((best.chance, view.seat))
            state.apply_move(with_call(state, best.move))
        else:
            state.apply_move(agents[view.seat].decide(view))
    return [(chance, state.out[:1] == [seat]) for chance, seat in chances]


def with_call(state, move):
    """Return the move with the call of "makao" that a player must make, if one is due."""
    after = state.copy()
    after.apply_move(move)
    return [*move, f"makao:{state.seat}"] if state.seat in after.view(None).catchable else move


def calibration(games):
    """Print the hints' chances beside the share of games that were won, in bands of 20 points."""
    for seats in (2, 4):
        cases_by_band = defaultdict(list)
        for number in range(games):
            for chance, has_won in hinted_chances(seats, number):
                cases_by_band[min(int(chance * 5), 4)].append((chance, has_won))
        print(f"{seats} seats: band, cases, mean chance, share won")
        for band, cases in sorted(cases_by_band.items()):
            chance, won = map(fmean, zip(*cases, strict=True))
            print(f"  {band * 20}-{band * 20 + 20}% {len(cases):6} {chance:.1%} {won:.1%}")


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
