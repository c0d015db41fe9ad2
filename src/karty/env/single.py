"""One game at a time behind Gymnasium's `Env`."""

from typing import Any

from gymnasium import Env

from karty.compiled.lockstep.policies import row_of
from karty.compiled.lockstep.tables import Numbers, Observation
from karty.core.errors import whole_number
from karty.env.vector import Info, VectorEnvironment


class SingleEnvironment(Env[Observation, Any]):
    """A vector environment of one table, which never resets by itself."""

    def __init__(self, vector: VectorEnvironment) -> None:
        self._vector = vector
        self.actions, self.engine = vector.actions, vector.engine
        self.observation_space = vector.single_observation_space
        self.action_space = vector.single_action_space

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        observations, info = self._vector.reset(seed=seed)
        super().reset(seed=None if seed is None else int(seed))
        return row_of(observations, 0), _only(info)

    def step(self, action: object) -> tuple[Observation, float, bool, bool, Info]:
        number = whole_number("An action", action, 0, len(self.actions) - 1)
        observations, rewards, terminated, _, info = self._vector.step([number])
        return row_of(observations, 0), float(rewards[0]), bool(terminated[0]), False, _only(info)

    def action_masks(self) -> Numbers:
        """The last observation's `action_mask`, as booleans."""
        mask: Numbers = self._vector.action_masks()[0]
        return mask

    def close(self) -> None:
        self._vector.close()


def _only(info: Info) -> Info:
    return {
        name: entry[0].tolist()
        for name, entry in info.items()
        if not name.startswith("_") and info[f"_{name}"][0]
    }
