"""karty beside OpenSpiel and RLCard, in one run. Needs the `bench` extra: `make bench`.

The two sides of a row are timed in turns, in short runs, so that a busy moment slows neither
alone. Each figure is a median.
"""

import random
import time

import numpy as np
import pyspiel
import rlcard
from rlcard.agents import RandomAgent

import karty
import karty.env
from karty.lab.text_table import TextTable
from karty.makao import Strategy
from karty.makao.players.random import AnyActionStrategy

TURNS = 7
NO_LIMIT = 10**6
CRAZY_EIGHTS = f"crazy_eights(players=4,use_special_cards=true,reshuffle=true,max_turns={NO_LIMIT})"
SAME_RULES = {
    "functions": "8: wild, ask suit; Q: skip; A: reverse; 2: draw 2",
    "max_turns": NO_LIMIT,
}


class FirstFit(Strategy):
    def best_move(self, cards, effect, top):
        return [card for card in cards if card.can_follow(top, effect)][:1]


def simulated(game, players, games, counted="decisions", **options):
    def rate():
        result = karty.simulate(
            game, players, games, seed=1, **{"jobs": 1, "engine": "compiled"} | options
        )
        return getattr(result, counted) / result.seconds

    return rate


def timed(work):
    def rate():
        started = time.perf_counter()
        return work() / (time.perf_counter() - started)

    return rate


def open_spiel(name, games):
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def rate():
        states = [game.new_initial_state() for _ in range(games)]
        started = time.perf_counter()
        for seed, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed)
        return games / (time.perf_counter() - started)

    return rate


def uno_run(games=100):
    env = rlcard.make("uno", config={"seed": 1})
    env.set_agents([RandomAgent(env.num_actions) for _ in range(env.num_players)])

    def work():
        before = env.timestep
        for _ in range(games):
            env.run()
        return env.timestep - before

    return timed(work)


def uno_steps(games=100):
    env, rng = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def work():
        before = env.timestep
        for _ in range(games):
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(rng.choice(list(state["legal_actions"])))
        return env.timestep - before

    return timed(work)


def makao_steps(games=15):
    env, rng = karty.env.make("makao"), random.Random(1)
    env.reset(seed=1)

    def work():
        steps = 0
        for _ in range(games):
            env.reset()
            for _ in env.agent_iter():
                observation, _, is_over, _, _ = env.last()
                if is_over:
                    break
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return timed(work)


def comparisons():
    """What is measured, how many turns it gets, our rate, and the peer's."""
    randoms, limits = ["random"] * 4, [f"limit:{limit}" for limit in range(15, 19)]
    for name, ours, theirs in [
        (
            "Crazy Eights, any legal action, games/s; OpenSpiel crazy_eights",
            simulated("crazy-eights", [AnyActionStrategy] * 4, 3000, "games", rules=SAME_RULES),
            open_spiel(CRAZY_EIGHTS, 150),
        ),
        (
            "Makao, four random, decisions/s; RLCard uno, env.run",
            simulated("makao", randoms, 100_000),
            uno_run(),
        ),
        (
            "Makao, four first fits in Python, decisions/s; RLCard uno, env.run",
            simulated("makao", [FirstFit] * 4, 1000),
            uno_run(),
        ),
        (
            "Makao, two learned, decisions/s; RLCard uno, env.run",
            simulated("makao", ["learned"] * 2, 500),
            uno_run(),
        ),
        (
            "Oczko, compiled, rounds/s; OpenSpiel blackjack",
            simulated("oczko", limits, 2_000_000, "games"),
            open_spiel("blackjack", 20_000),
        ),
        ("Makao on PettingZoo, steps/s; RLCard uno, env.step alone", makao_steps(), uno_steps()),
    ]:
        yield name, TURNS, ours, theirs
    for name, players, games in [
        ("compiled", randoms, 1_000_000),
        ("a Python strategy", [FirstFit] * 4, 20_000),
    ]:
        both = [simulated("makao", players, games, jobs=jobs) for jobs in (2, 1)]
        yield f"Makao, {name}, two cores; one core", 5, *both


def main():
    rows = []
    for name, turns, *sides in comparisons():
        ours, theirs = np.median([[rate() for rate in sides] for _ in range(turns)], axis=0)
        rows.append([name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}×"])
    print(TextTable(["Path; against", "karty", "Other", "Ratio"], rows).text())


if __name__ == "__main__":
    main()
