"""`make_vector`'s `step` beside RLCard's on Uno, on one core. Needs the `bench` and `rl` extras.

On both sides the learner takes a random legal action, and only the CPU time inside `step` counts.
karty's step also plays the opponent and deals new games; a step that only deals is not counted.
The two sides are timed in turns, and each figure is a median.
"""

import random
from statistics import median
from time import process_time

import numpy as np
import rlcard

import karty.env

TURNS = 9
TARGET = 60
ENVS = 4096
ROWS = [
    ("makao", ["heuristic"], {}),
    ("makao", ["heuristic"], {"observation": "basic"}),
    ("makao", ["heuristic"], {"autoreset_mode": "SameStep"}),
    ("makao", ["heuristic"], {"num_envs": 256}),
    ("makao", ["heuristic"] * 3, {}),
    ("makao", ["self"], {}),
    ("prsi", ["heuristic"], {}),
    ("oczko", ["limit:17"], {}),
]


def uno(games=40):
    env, rng = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def rate():
        steps, seconds = 0, 0.0
        for _ in range(games):
            state, _ = env.reset()
            while not env.is_over():
                action = rng.choice(list(state["legal_actions"]))
                started = process_time()
                state, _ = env.step(action)
                # The second reading is the cost of a reading, which would flatter karty.
                ended = process_time()
                seconds += ended - started - (process_time() - ended)
                steps += 1
        return steps / seconds

    return rate


def vector(game, opponents, options, calls=20):
    env = karty.env.make_vector(game, **{"num_envs": ENVS, "opponents": opponents} | options)
    rng, only_deals = np.random.default_rng(1), np.zeros(env.num_envs, bool)
    env.reset(seed=1)

    def rate():
        steps, seconds = 0, 0.0
        for _ in range(calls):
            masks = env.action_masks()
            actions = (masks * rng.integers(1, 2**15, masks.shape, np.int16)).argmax(axis=1)
            started = process_time()
            terminated = env.step(actions)[2]
            seconds += process_time() - started
            steps += env.num_envs - only_deals.sum()
            only_deals[:] = terminated & ("autoreset_mode" not in options)
        return steps / seconds

    return rate


def main():
    theirs = uno()
    print(f"Steps a second with {ENVS} environments. The target for the first row is {TARGET}x.")
    for game, opponents, options in ROWS:
        ours = vector(game, opponents, options)
        rates = [(ours(), theirs()) for _ in range(TURNS)]
        karty_rate, uno_rate = map(median, zip(*rates, strict=True))
        name = " ".join([game, *opponents, *(f"{key}={each}" for key, each in options.items())])
        print(
            f"{name:<42}{karty_rate:>11,.0f}  Uno {uno_rate:>7,.0f}{karty_rate / uno_rate:>6.0f}x"
        )


if __name__ == "__main__":
    main()
