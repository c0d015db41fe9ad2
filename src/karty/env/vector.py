"""This module offers many games at once through Gymnasium's `VectorEnv` API."""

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
from karty.core.errors import InputError, quoted, unknown_name_error, whole_number
from karty.core.options import HouseRules
from karty.core.streams import seed_or_fresh
from karty.env.episodes import Episodes
from karty.env.observing import Observer
from karty.env.options import starting_position
from karty.env.rendering import RENDER_METADATA, checked_render_mode
from karty.env.spaces import observation_space
from karty.lab.simulate.engines import one_of

MOST_ENVS = 2**16
Info = dict[str, Any]


class VectorEnvironment(VectorEnv[Observation, Any, Numbers]):
    """A `VectorEnvironment` is a Gymnasium `VectorEnv` with one game in each sub-environment.

    One agent, the learner, plays in all of them. `reset(seed=S)` deals the first games of `karty
    simulate --seed S`, one to each sub-environment.
    """

    def __init__(
        self,
        observer: Observer,
        rules: HouseRules,
        opponents: Iterable[object],
        num_envs: int,
        seating: str,
        illegal: str,
        autoreset_mode: object,
        render_mode: str | None,
    ) -> None:
        """Set up `num_envs` games side by side, in which the learner plays against `opponents`.

        `seating` is "shuffled" for a new order of seats in each game, or "fixed". `illegal` says
        what an illegal action does: "raise" or "warn". `autoreset_mode` names one of Gymnasium's
        modes of resetting finished games. `render_mode` is "ansi", "human" or None.
        """
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVS)
        self._autoreset = _autoreset_mode(autoreset_mode)
        self._raises_on_illegal = (
            one_of("choice for illegal actions", illegal, "raise", "warn") == "raise"
        )
        shuffled = one_of("seating", seating, "shuffled", "fixed") == "shuffled"
        self._episodes = episodes = Episodes(observer, rules, opponents, self.num_envs, shuffled)
        self.metadata = {"autoreset_mode": self._autoreset, **RENDER_METADATA}
        self.render_mode = checked_render_mode(render_mode)
        self._observer, self._rules = observer, rules
        self.engine = episodes.engine
        self.actions = tuple(map(str, observer.actions))
        """The text of each action, indexed by the action's number."""
        self.single_observation_space = observation_space(observer, rules, episodes.seat_count)
        self.single_action_space = spaces.Discrete(len(self.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all_envs = np.arange(self.num_envs)
        self._masks: Numbers | None = None
        """The latest action masks, or None before any `reset` and after an opponent's fault."""

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next game in every sub-environment, or in those of `options["reset_mask"]`.

        With `options["state"]`, those games start from that position, with the learner on turn.
        """
        seats = self._episodes.seat_count
        position = starting_position(options, self._observer, self._rules, seats, "reset_mask")
        envs = self._envs_to_reset(options or {})
        if seed is not None:
            seed = seed_or_fresh(seed)
            if len(envs) < self.num_envs:
                raise InputError(
                    "A seed resets all the environments, so it cannot be used with a reset_mask. "
                    "Leave out one of the two."
                )
            super().reset(seed=seed)
            self._episodes.restart(seed)
        self._masks = None
        if position is None:
            self._episodes.deal(envs)
        else:
            self._episodes.resume(envs, position)
        return self._observe(), self._seat_and_game_info()

    def step(self, actions: object) -> tuple[Observation, Numbers, Numbers, Numbers, Info]:
        """Take one action in each sub-environment, and play the opponents that follow it.

        Return the observations, rewards, terminations, truncations (always false) and info.
        Finished games are reset as the autoreset mode says.
        """
        episodes, numbers = self._episodes, action_numbers(actions, self.num_envs)
        were_over = episodes.are_over
        refused = are_illegal(numbers, self._current_masks()) & ~were_over
        if self._autoreset is AutoresetMode.DISABLED and were_over.any():
            raise InputError(
                f"The game{self._env_phrase(were_over.argmax())} is over: call reset()."
            )
        if refused.any():
            self._report_illegal_action(numbers, int(refused.argmax()))
        moving, acting_seats = np.flatnonzero(~(were_over | refused)), episodes.seats.copy()
        self._masks = None
        episodes.act(moving, numbers[moving])

        terminated = episodes.are_over & ~were_over
        ended = np.flatnonzero(terminated)
        scores, at_limit = episodes.outcomes(ended)
        info = _masked_info(terminated, scores=scores, at_limit=at_limit)
        if self._autoreset is AutoresetMode.SAME_STEP and len(ended):
            final_info = info | self._seat_and_game_info(terminated)
            info |= _masked_info(
                terminated, final_obs=self._final_observations(ended), final_info=final_info
            )
            episodes.deal(ended)
        elif self._autoreset is AutoresetMode.NEXT_STEP:
            episodes.deal(np.flatnonzero(were_over))
        info |= self._seat_and_game_info(illegal=refused)
        rewards = scores[self._all_envs, acting_seats]
        return self._observe(), rewards, terminated, np.zeros(self.num_envs, bool), info

    def render(self) -> tuple[str, ...] | None:
        """Describe each game as its learner sees it, or its scores if it is over.

        The texts are printed in "human" render mode, and returned otherwise.
        """
        self._current_masks()
        texts = self._episodes.describe()
        if self.render_mode != "human":
            return texts
        print(*texts, sep="\n")
        return None

    def action_masks(self) -> Numbers:
        """Return the last observation's `action_mask` as booleans."""
        return self._current_masks().astype(bool)

    def close_extras(self, **_: object) -> None:
        """Restore the entries of `sys.modules` that loading the opponents' files displaced."""
        withdraw_proxies()

    def _current_masks(self) -> Numbers:
        """Return the latest action masks, or raise `InputError` if a `reset` is needed first."""
        if self._masks is None:
            raise InputError("The environment has no game under way: call reset() first.")
        return self._masks

    def _observe(self) -> Observation:
        """Return every sub-environment's observation, and keep the masks to check the next step."""
        observations = self._episodes.observe(self._all_envs)
        # A finished game ignores its action, and an empty mask would break a masked softmax.
        observations["action_mask"][self._episodes.are_over] = 1
        self._masks = observations["action_mask"].copy()
        if self.render_mode == "human":
            self.render()
        return observations

    def _final_observations(self, ended: Numbers) -> Numbers:
        """Return `info["final_obs"]`, the last observation of each episode that has ended.

        As in Gymnasium, it is an array of objects, with None where the episode goes on.
        """
        observations, last = self._episodes.observe(ended), np.full(self.num_envs, None)
        observations["action_mask"][:] = 1
        last[ended] = [row_of(observations, row) for row in range(len(ended))]
        return last

    def _seat_and_game_info(self, envs: Numbers | None = None, **more: Numbers) -> Info:
        """Return an info dict with the learner's seats, the games' numbers and `more` entries.

        The boolean array `envs` marks the sub-environments that have these entries: by default,
        all.
        """
        envs = np.ones(self.num_envs, bool) if envs is None else envs
        return _masked_info(
            envs, seat=self._episodes.seats.copy(), game=self._episodes.games.copy(), **more
        )

    def _report_illegal_action(self, actions: Numbers, env_index: int) -> None:
        """Raise `InputError` for one sub-environment's illegal action, or warn if so configured.

        An action outside the action space always raises.
        """
        reason = why_illegal(actions[env_index], self._current_masks()[env_index], self.actions)
        if self._raises_on_illegal or not 0 <= actions[env_index] < len(self.actions):
            raise InputError(f"The learner{self._env_phrase(env_index)} chose {reason}")
        # The text is always the same, so that Python shows it once.
        warnings.warn(
            "An illegal action was refused, and changed nothing. Choose among those that the "
            'action mask allows; illegal="raise" makes this an error that names the action.',
            stacklevel=3,
        )

    def _env_phrase(self, env_index: object) -> str:
        """Return " in environment N" for a message, or "" if there is only one sub-environment."""
        return f" in environment {env_index}" if self.num_envs > 1 else ""

    def _envs_to_reset(self, options: Info) -> Numbers:
        """Return the indices of the sub-environments in `options["reset_mask"]`, or else of all."""
        if "reset_mask" not in options:
            return self._all_envs
        self._current_masks()
        chosen = np.asarray(options["reset_mask"])
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans, not {quoted(chosen)}.")
        return np.flatnonzero(chosen)


def _masked_info(envs: Numbers, **entries: object) -> Info:
    """Return an info dict of `entries`, with Gymnasium's mask `_name` beside each `name`.

    Each mask is a copy of `envs`, which marks the sub-environments that have the entry.
    """
    return entries | {f"_{name}": envs.copy() for name in entries}


def _autoreset_mode(given: object) -> AutoresetMode:
    """Return the `AutoresetMode` that `given` names, or raise `InputError`."""
    try:
        return AutoresetMode(given)
    except ValueError:
        raise unknown_name_error(
            "autoreset mode", given, [mode.value for mode in AutoresetMode]
        ) from None
