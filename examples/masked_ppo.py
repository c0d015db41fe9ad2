"""Train a Makao policy with the masked PPO of sb3-contrib, and seat it in a simulation.

Run: python examples/masked_ppo.py [STEPS]    (about a minute; needs `rl` and sb3-contrib)
"""

import sys

import numpy as np
import torch
from gymnasium.spaces import Box
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import karty
import karty.env


def features(observations):
    return np.log1p(observations["observation"], dtype=np.float32)


class Games(VecEnv):
    """Stable-Baselines3 has a vector interface of its own, which resets within the same step."""

    def __init__(self, count):
        self.env = karty.env.make_vector(
            "makao", count, ["heuristic"], observation="basic", autoreset_mode="SameStep"
        )
        shape = self.env.single_observation_space["observation"].shape
        super().__init__(count, Box(0, 5, shape), self.env.single_action_space)

    def reset(self):
        return features(self.env.reset(seed=self._seeds[0])[0])

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, _, _ = self.env.step(self.actions)
        return features(observations), rewards, terminated, [{} for _ in rewards]

    def env_method(self, method_name, *args, indices=None, **kwargs):
        return getattr(self.env, method_name)(*args, **kwargs)

    def get_attr(self, attr_name, indices=None):
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name, value, indices=None):
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.env.close()


def train(steps):
    games = Games(512)
    model = MaskablePPO(
        "MlpPolicy", games, 2e-3, n_steps=32, batch_size=2048, n_epochs=2, gamma=1.0, seed=1
    )
    # A learner that passes at random almost never wins, and so has nothing to learn from.
    with torch.no_grad():
        model.policy.action_net.bias[games.env.actions.index("pass")] = -3
    return model.learn(steps)


def main(steps=500_000):
    torch.set_num_threads(1)
    model = train(steps)

    def policy(observations):
        masks = observations["action_mask"] != 0
        return model.predict(features(observations), action_masks=masks, deterministic=True)[0]

    player = karty.env.as_player("makao", policy, observation="basic", batched=True)
    for rival in ("random", "heuristic"):
        print(karty.simulate("makao", [player, rival], 2000, seed=2, jobs=1, engine="compiled"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
