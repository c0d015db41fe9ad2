"""This module offers any game through PettingZoo's turn-based Agent Environment Cycle (AEC) API."""

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from karty.catalogue.definition import GameDefinition
from karty.compiled.lockstep.tables import Observation
from karty.core.errors import InputError, unknown_name_error, whole_number
from karty.core.match import Match
from karty.core.options import HouseRules
from karty.core.streams import GameStreams, Stream, seed_or_fresh
from karty.env.observing import Observer
from karty.env.spaces import observation_space

_RENDER_MODES = ["ansi", "human"]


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
        if render_mode not in (None, *_RENDER_MODES):
            raise unknown_name_error("render mode", render_mode, _RENDER_MODES)
        self.metadata = {
            "name": f"karty_{game.name}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._game, self._rules = game, rules
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._observer = Observer(game, observation)
        self.actions = tuple(map(str, self._observer.actions))
        """The text of each action, indexed by the action's number."""
        self._streams: GameStreams | None = None
        self._current_match: Match | None = None
        self._unused_rng = Stream(0)
        """A placeholder random stream for the views, since an observation needs no randomness."""

        self.observation_spaces = {
            agent: observation_space(self._observer, rules, seats) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the Gymnasium space of this agent's observations, with their action masks."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the discrete Gymnasium space of this agent's action numbers."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new episode.

        `reset(seed=S)` deals game 0 of seed S, as `karty simulate` does. Each later `reset()`
        without a seed deals the next game.
        """
        if seed is None and self._streams is not None:
            self._streams = GameStreams(self._streams.seed, self._streams.number + 1)
        else:
            self._streams = GameStreams(seed_or_fresh(seed))
        self.agents = self.possible_agents.copy()
        self._current_match = self._game.start(
            self._rules, len(self.agents), self._streams.dealing()
        )
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._current_match.seat]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """Return the agent's observation and action mask. The mask is all zeros out of turn."""
        match = self._require_match()
        legal = match.legal_actions() if agent == self.agent_selection else ()
        return self._observer.observe(match.view(self._seats[agent], self._unused_rng), legal)

    def step(self, action: object) -> None:
        """Take the action with this number for the selected agent.

        An illegal action raises an error and changes nothing.
        """
        match = self._require_match()
        if match.is_over:
            self._was_dead_step(action)
            return
        match.apply(self._observer.action(action))
        if match.is_over:
            self.rewards = dict(zip(self.agents, match.outcome().scores, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[match.seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Describe the position as the seat on turn sees it, or the scores if the game is over.

        The text is printed in "human" render mode, and returned otherwise.
        """
        match = self._require_match()
        text = f"game over: scores {list(match.outcome().scores)}"
        if not match.is_over:
            text = f"{match.view(match.seat)}\nlegal: {' '.join(match.legal_actions())}"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Do nothing, because this environment holds no resources."""

    def _require_match(self) -> Match:
        """Return the current game, or raise `InputError` if `reset` has not been called."""
        if self._current_match is None:
            raise InputError("The environment has no game yet: call reset() first.")
        return self._current_match
