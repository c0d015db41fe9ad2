"""Train a small NumPy policy for Makao with REINFORCE, and try it against `random`.

Run: python examples/train_policy.py [GAMES]    (about a minute; needs the `rl` extra)
"""

import sys

import numpy as np

import karty
import karty.env

LEARNING_RATE = 0.03
rng = np.random.default_rng(1)


def features(observation):
    """Counts on a gentle scale, and a constant that gives each action a weight of its own."""
    return np.append(np.log1p(observation["observation"], dtype=float) / 4, 1.0)


def train(games):
    env = karty.env.make("makao", seats=2)
    env.reset(seed=1)
    weights = np.zeros((len(env.actions), len(features(env.observe("player_0")))))
    usual_reward = 0.5
    for game in range(games):
        learner, steps = env.possible_agents[game % 2], []
        env.reset()
        while not env.terminations[learner]:
            observation = env.observe(env.agent_selection)
            legal = np.flatnonzero(observation["action_mask"])
            if len(legal) == 1:
                env.step(legal[0])
            elif env.agent_selection != learner:  # Like `random`, it passes only when it must.
                choices = len(legal) - (env.actions[legal[-1]] == "pass")
                env.step(legal[rng.integers(choices)])
            else:
                seen = features(observation)
                scores = weights[legal] @ seen
                chances = np.exp(scores - scores.max())
                chances /= chances.sum()
                chosen = np.argmax(scores + rng.gumbel(size=len(legal)))  # Drawn by its chance.
                steps.append((legal, (np.arange(len(legal)) == chosen) - chances, seen))
                env.step(legal[chosen])
        # What was done in a won game becomes likelier, and in a lost one less likely.
        surprise = env.rewards[learner] - usual_reward
        usual_reward += surprise / 100
        for legal, direction, seen in steps:
            weights[legal] += LEARNING_RATE * surprise * np.outer(direction, seen)
    return weights


def main(games=40_000):
    weights = train(games)

    def policy(observation):
        legal = np.flatnonzero(observation["action_mask"])
        return legal[np.argmax(weights[legal] @ features(observation))]

    player = karty.env.as_player("makao", policy)
    print(karty.simulate("makao", [player, "random"], games=min(games, 4000), seed=2))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
