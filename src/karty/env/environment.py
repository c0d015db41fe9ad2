"""This module offers any game through PettingZoo's turn-based Agent Environment Cycle (AEC) API."""

from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from karty.catalogue.definition import GameDefinition
from karty.compiled.lockstep.tables import NOBODY, Numbers, Observation
from karty.compiled.result_rows import SCORES
from karty.core.errors import InputError, unknown_name_error, whole_number
from karty.core.match import LARGEST_FEATURE
from karty.core.options import HouseRules
from karty.core.streams import seed_or_fresh
from karty.env.observing import Observer
from karty.env.options import starting_position
from karty.env.python_tables import PythonTables
from karty.env.rendering import RENDER_METADATA, checked_render_mode, describe
from karty.env.spaces import observation_space

_ONLY_TABLE = np.zeros(1, np.int64)


class Environment(AECEnv):  # type: ignore[misc]
    """An `Environment` is a PettingZoo AEC environment with one agent for each seat of a game."""

    def __init__(
        self,
        game: GameDefinition,
        rules: HouseRules,
        seats: int,
        render_mode: str | None,
        observation: str,
    ) -> None:
        """Set up a PettingZoo environment for this game, with `seats` agents.

        `render_mode` is "ansi", "human" or None. `observation` names the layout of the
        observations: "basic" or "full".
        """
        super().__init__()
        seats = whole_number("The number of seats", seats, game.seats[0], game.seats[-1])
        game.check_table(rules, seats)
        name = f"karty_{game.name}_v0"
        self.metadata = {"name": name, "is_parallelizable": False, **RENDER_METADATA}
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._rules, self._observer = rules, Observer(game, observation)
        self.actions = tuple(map(str, self._observer.actions))
        """The text of each action, indexed by the action's number."""
        self.observation_spaces = {
            agent: observation_space(self._observer, rules, seats) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }
        (width,) = self.observation_spaces["player_0"]["observation"].shape or ()
        self.state_space = spaces.Box(0, LARGEST_FEATURE, (seats * width,), np.int8)

        compiled = self._observer.encoding.tables(rules, [None] * seats, 1)
        self._tables = compiled or PythonTables(game, rules, [None] * seats, 1)
        self.engine = "compiled" if compiled else "python"
        self._seed = seed_or_fresh(None)
        self._number = np.full(1, -1)
        """The number of the episode's game, as an array of one. It is −1 before any `reset`."""
        self._action = np.zeros(1, np.int64)
        self._agent_on_turn: str | None = None
        self.agent_selection = self.possible_agents[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the Gymnasium space of this agent's observations, with their action masks."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the discrete Gymnasium space of this agent's action numbers."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new episode, which begins from the position `options["state"]` if one is given.

        `reset(seed=S)` deals game 0 of seed S, as `karty simulate` does. Each later `reset()`
        without a seed deals the next game.
        """
        seats = len(self.possible_agents)
        position = starting_position(options, self._observer, self._rules, seats)
        if seed is not None:
            self._seed, self._number[0] = seed_or_fresh(seed), -1
        self._number += 1
        if position is None:
            self._tables.deal(_ONLY_TABLE, self._seed, self._number, shuffled=False)
        else:
            self._tables.resume(_ONLY_TABLE, self._seed, self._number, position, range(seats))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_on()

    def observe(self, agent: str) -> Observation:
        """Return the agent's observation and action mask. The mask is all zeros out of turn."""
        if agent == self._agent_on_turn:
            seen = self._seen_on_turn
        elif agent in self.possible_agents:
            seen = self._observe_seats([self.possible_agents.index(agent)])
        else:
            raise unknown_name_error("agent", agent, self.possible_agents)
        return {
            "observation": seen["observation"][0].copy(),
            "action_mask": seen["action_mask"][0].copy(),
        }

    def state(self) -> Numbers:
        """Return every seat's observation, joined in seat order, so that all the hands show."""
        state: Numbers = self._observe_seats(range(len(self.possible_agents)))["observation"]
        return state.ravel()

    def step(self, action: object) -> None:
        """Take the action with this number for the selected agent.

        An illegal action raises an error and changes nothing.
        """
        if self._agent_on_turn is None:
            self._require_game()
            if not self.agents:
                raise InputError("The episode is over for every agent: call reset().")
            self._was_dead_step(action)
            return
        self._action[0] = number = self._observer.number(action)
        if not self._seen_on_turn["action_mask"][0, number]:
            self._refuse(self.actions[number])
        self._tables.act(_ONLY_TABLE, self._action)
        self._hand_on()

    def render(self) -> str | None:
        """Describe the position as the seat on turn sees it, or the scores if the game is over.

        The text is printed in "human" render mode, and returned otherwise.
        """
        self._require_game()
        text = describe(self._tables, 0)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Do nothing, because this environment holds no resources."""

    def _hand_on(self) -> None:
        """Select the agent on turn and look at the game from its seat, or else end the episode."""
        tables, seat = self._tables, self._tables.asked.item()
        if seat == NOBODY:
            self._agent_on_turn = None
            self.rewards = dict(zip(self.agents, tables.results[0, SCORES].tolist(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self._agent_on_turn = self.agents[seat]
            self._seen_on_turn = tables.observe(_ONLY_TABLE, tables.seats, self._observer.is_full)
        if self.render_mode == "human":
            self.render()

    def _observe_seats(self, seats: Sequence[int]) -> Observation:
        """Return a batch with the observation of each of these seats."""
        self._require_game()
        same_table = np.zeros(len(seats), np.int64)
        return self._tables.observe(same_table, np.array(seats), self._observer.is_full)

    def _refuse(self, action: str) -> NoReturn:
        """Raise the error that says why the seat on turn may not take this action."""
        self._observer.encoding.check(self._tables.view(0), action)
        raise AssertionError(f"only the action mask forbids {action}")

    def _require_game(self) -> None:
        """Raise `InputError` if `reset` has not been called."""
        if self._number[0] < 0:
            raise InputError("The environment has no game yet: call reset() first.")
