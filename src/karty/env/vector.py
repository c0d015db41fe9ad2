"""Many games of one learner behind Gymnasium's `VectorEnv`."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from karty.bots.imports import withdraw_proxies
from karty.compiled.lockstep.policies import action_numbers, are_illegal, row_of, why_illegal
from karty.compiled.lockstep.tables import Numbers, Observation
from karty.core.errors import InputError, quoted, unknown, whole_number
from karty.core.options import HouseRules
from karty.core.streams import seed_or_fresh
from karty.env.episodes import Episodes
from karty.env.observing import Observer
from karty.env.spaces import observation_space
from karty.lab.simulate.engines import one_of

MOST_ENVS = 2**16
Info = dict[str, Any]


class VectorEnvironment(VectorEnv[Observation, Any, Numbers]):
    """`reset(seed=S)` deals the first games of `karty simulate --seed S`, one to each table."""

    def __init__(
        self,
        observer: Observer,
        rules: HouseRules,
        opponents: Iterable[object],
        num_envs: int,
        seating: str,
        illegal: str,
        autoreset_mode: object,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVS)
        self._mode = _autoreset_mode(autoreset_mode)
        self._raises = one_of("choice for illegal actions", illegal, "raise", "warn") == "raise"
        shuffled = one_of("seating", seating, "shuffled", "fixed") == "shuffled"
        self._episodes = episodes = Episodes(observer, rules, opponents, self.num_envs, shuffled)
        self.metadata = {"autoreset_mode": self._mode, "render_modes": []}
        self.engine = episodes.engine
        self.actions = tuple(map(str, observer.actions))
        """The text of each action, by its number."""
        self.single_observation_space = observation_space(observer, rules, episodes.size)
        self.single_action_space = spaces.Discrete(len(self.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._everywhere = np.arange(self.num_envs)
        self._masks: Numbers | None = None
        """None until the first `reset`, and after an opponent's fault."""

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next game at every table, or at those of `options["reset_mask"]`."""
        tables = self._to_reset(options or {})
        if seed is not None:
            seed = seed_or_fresh(seed)
            if len(tables) < self.num_envs:
                raise InputError("A seed is for all the tables, so it cannot go with a reset_mask.")
            super().reset(seed=seed)
            self._episodes.restart(seed)
        self._masks = None
        self._episodes.deal(tables)
        return self._observe(), self._whereabouts()

    def step(self, actions: object) -> tuple[Observation, Numbers, Numbers, Numbers, Info]:
        episodes, numbers = self._episodes, action_numbers(actions, self.num_envs)
        were_over = episodes.are_over
        refused = are_illegal(numbers, self._current_masks()) & ~were_over
        if self._mode is AutoresetMode.DISABLED and were_over.any():
            raise InputError(f"The game{self._at(were_over.argmax())} is over: call reset().")
        if refused.any():
            self._refuse(numbers, int(refused.argmax()))
        moving, acting_seats = np.flatnonzero(~(were_over | refused)), episodes.seats.copy()
        self._masks = None
        episodes.act(moving, numbers[moving])

        terminated = episodes.are_over & ~were_over
        ended = np.flatnonzero(terminated)
        scores, at_limit = episodes.outcomes(ended)
        info = _info(terminated, scores=scores, at_limit=at_limit)
        if self._mode is AutoresetMode.SAME_STEP and len(ended):
            final_info = info | self._whereabouts(terminated)
            info |= _info(terminated, final_obs=self._last_seen(ended), final_info=final_info)
            episodes.deal(ended)
        elif self._mode is AutoresetMode.NEXT_STEP:
            episodes.deal(np.flatnonzero(were_over))
        info |= self._whereabouts(illegal=refused)
        rewards = scores[self._everywhere, acting_seats]
        return self._observe(), rewards, terminated, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> Numbers:
        """The last observation's `action_mask`, as booleans."""
        return self._current_masks().astype(bool)

    def close_extras(self, **_: object) -> None:
        withdraw_proxies()

    def _current_masks(self) -> Numbers:
        if self._masks is None:
            raise InputError("The environment has no game under way: call reset() first.")
        return self._masks

    def _observe(self) -> Observation:
        observations = self._episodes.observe(self._everywhere)
        # A finished game ignores its action, and an empty mask would break a masked softmax.
        observations["action_mask"][self._episodes.are_over] = 1
        self._masks = observations["action_mask"].copy()
        return observations

    def _last_seen(self, ended: Numbers) -> Numbers:
        """As Gymnasium has it: an array of objects, with None where the game goes on."""
        observations, last = self._episodes.observe(ended), np.full(self.num_envs, None)
        observations["action_mask"][:] = 1
        last[ended] = [row_of(observations, row) for row in range(len(ended))]
        return last

    def _whereabouts(self, tables: Numbers | None = None, **more: Numbers) -> Info:
        tables = np.ones(self.num_envs, bool) if tables is None else tables
        return _info(
            tables, seat=self._episodes.seats.copy(), game=self._episodes.games.copy(), **more
        )

    def _refuse(self, actions: Numbers, table: int) -> None:
        reason = why_illegal(actions[table], self._current_masks()[table], self.actions)
        if self._raises or not 0 <= actions[table] < len(self.actions):
            raise InputError(f"The learner{self._at(table)} chose {reason}")
        # The text is always the same, so that Python shows it once.
        warnings.warn(
            "An illegal action was refused, and changed nothing. Choose among those that the "
            'action mask allows; illegal="raise" makes this an error that names the action.',
            stacklevel=3,
        )

    def _at(self, table: object) -> str:
        return f" in environment {table}" if self.num_envs > 1 else ""

    def _to_reset(self, options: Info) -> Numbers:
        if "reset_mask" not in options:
            return self._everywhere
        self._current_masks()
        chosen = np.asarray(options["reset_mask"])
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans, not {quoted(chosen)}.")
        return np.flatnonzero(chosen)


def _info(tables: Numbers, **entries: object) -> Info:
    """Gymnasium pairs each entry with one that says which tables have it."""
    return entries | {f"_{name}": tables.copy() for name in entries}


def _autoreset_mode(given: object) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        raise unknown("autoreset mode", given, [mode.value for mode in AutoresetMode]) from None
