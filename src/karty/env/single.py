"""This module offers one game at a time through Gymnasium's `Env` API."""

from typing import Any

from gymnasium import Env

from karty.compiled.lockstep.policies import row_of
from karty.compiled.lockstep.tables import Numbers, Observation
from karty.core.errors import whole_number
from karty.env.rendering import RENDER_METADATA
from karty.env.vector import Info, VectorEnvironment


class SingleEnvironment(Env[Observation, Any]):
    """A `SingleEnvironment` is a Gymnasium `Env` that plays one game at a time.

    It wraps a vector environment that has one sub-environment and autoreset disabled.
    """

    def __init__(self, vector: VectorEnvironment) -> None:
        """Present a vector environment of one game, without autoreset, as a Gymnasium `Env`."""
        self._vector, self.metadata, self.render_mode = vector, RENDER_METADATA, vector.render_mode
        self.actions, self.engine = vector.actions, vector.engine
        self.observation_space = vector.single_observation_space
        self.action_space = vector.single_action_space

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next game, or the first of `seed`, and return its observation and info.

        With `options["state"]`, the game starts from that position, with the learner on turn.
        """
        observations, info = self._vector.reset(seed=seed, options=options)
        super().reset(seed=None if seed is None else int(seed))
        return row_of(observations, 0), _unbatch_info(info)

    def step(self, action: object) -> tuple[Observation, float, bool, bool, Info]:
        """Take the learner's action, and play the opponents until the learner must act again.

        Return the observation, reward, terminated, truncated (always false) and info.
        """
        number = whole_number("An action", action, 0, len(self.actions) - 1)
        observations, rewards, terminated, _, info = self._vector.step([number])
        return (
            row_of(observations, 0),
            float(rewards[0]),
            bool(terminated[0]),
            False,
            _unbatch_info(info),
        )

    def render(self) -> str | None:
        """Return the position as the learner sees it, or print it in "human" render mode."""
        texts = self._vector.render()
        return texts[0] if texts else None

    def action_masks(self) -> Numbers:
        """Return the last observation's `action_mask` as booleans."""
        mask: Numbers = self._vector.action_masks()[0]
        return mask

    def close(self) -> None:
        """Close the vector environment that this one wraps."""
        self._vector.close()


def _unbatch_info(info: Info) -> Info:
    """Convert the info of a vector environment of size one into a single environment's info."""
    return {
        name: entry[0].tolist()
        for name, entry in info.items()
        if not name.startswith("_") and info[f"_{name}"][0]
    }
