"""This module runs `karty train`: it repeats self-play and PPO updates, and saves the progress."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic

import numpy as np

from karty.ai.network.learned import LearnedStrategy
from karty.ai.training.checkpoint import (
    CurvePoint,
    TrainingCheckpoint,
    TrainingSettings,
    replace_file,
)
from karty.ai.training.curriculum import Curriculum
from karty.ai.training.experience import Experience
from karty.ai.training.league import League
from karty.ai.training.model import ppo_step
from karty.compiled.batch import KernelBatch
from karty.compiled.makao.compiler import MakaoCompiler
from karty.core.options import differences
from karty.core.tally import Tally
from karty.core.version import VERSION
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules

_LEARNING_RATE = 1.2e-3
"""The learning rate at the start of a run. It falls linearly to zero."""
_FIRST_ENTROPY_COEFFICIENT, _LAST_ENTROPY_COEFFICIENT = 0.015, 0.002
"""The weight of the entropy bonus at the start and at the end of a run. It falls linearly."""
_CURVE_POINTS = 20
_MOST_SECONDS_UNSAVED = 120
_TEST_TURNS = 400_000
"""The turns after which no more games are begun to measure one point of the learning curve."""
_TEST_GAMES_AT_ONCE = 200


class Training:
    """A `Training` trains one network, resuming from the checkpoint beside `out` if it exists."""

    def __init__(
        self,
        preset: Rules,
        rules: Rules,
        settings: TrainingSettings,
        out: Path,
        players: Mapping[str, Strategy],
    ) -> None:
        """Set up the training of a network for `rules`, whose weights will be saved at `out`.

        `preset` is the game's standard rules. The weights file notes how `rules` differ from them.
        `players` holds the compiled player for each name in `settings`.
        """
        self._preset, self._rules, self._out = preset, rules, out
        shares = Counter(settings.against)
        league = (
            League([players.get(name) for name in shares], list(shares.values()))
            if shares
            else League.for_beginners()
        )
        self._curriculum = Curriculum.of(
            rules, settings.seats, league, with_other_rules=settings.other_rules
        )
        self._yardstick = players.get(settings.yardstick) or HeuristicStrategy()
        start = players.get(settings.start)
        weights = start.weights if isinstance(start, LearnedStrategy) else None
        self.checkpoint = TrainingCheckpoint.open(out, settings, weights)

    def run(
        self,
        seconds: float,
        progress: Callable[[int, int], None],
        report: Callable[[CurvePoint], None],
    ) -> None:
        """Train until the total training time, including earlier runs, reaches `seconds`.

        `progress` is called with the seconds done and the total, and `report` with each new point
        of the learning curve. The checkpoint and the weights are saved however the run ends.
        """
        state = self.checkpoint
        if state.seconds >= seconds:
            return
        experience = self._collect_experience()
        started = monotonic() - state.seconds
        between_points = min(seconds / _CURVE_POINTS, _MOST_SECONDS_UNSAVED)
        try:
            with ThreadPoolExecutor(1) as player:
                while state.seconds < seconds:
                    # The next batch is played meanwhile, by a network that is one iteration old.
                    upcoming = player.submit(self._collect_experience)
                    self._learn(experience, share_left=1 - state.seconds / seconds)
                    experience = upcoming.result()
                    state.seconds = monotonic() - started
                    progress(int(state.seconds), int(seconds))
                    last = state.curve[-1].minutes * 60 if state.curve else 0
                    if state.seconds >= min(seconds, last + max(between_points, 5)):
                        state.curve.append(self._evaluate())
                        self._save()
                        report(state.curve[-1])
        finally:
            self._save()

    def _collect_experience(self) -> Experience:
        """Play the next iteration's batch of games with the current network, and return it."""
        state = self.checkpoint
        state.iterations += 1
        rng = np.random.default_rng([state.settings.seed or 0, state.iterations])
        return Experience(state.model.weights(), self._curriculum, rng)

    def _learn(self, experience: Experience, share_left: float) -> None:
        """Update the model by one epoch of PPO, with `share_left` of the run still to go."""
        state = self.checkpoint
        entropy_coefficient = (
            _LAST_ENTROPY_COEFFICIENT
            + (_FIRST_ENTROPY_COEFFICIENT - _LAST_ENTROPY_COEFFICIENT) * share_left
        )
        model = state.model
        values = model.values(experience.critic_inputs)
        for minibatch in experience.minibatches(values, state.settings.turn_cost):
            model = ppo_step(model, minibatch, _LEARNING_RATE * share_left, entropy_coefficient)
        state.model = model
        state.games += experience.games

    def _evaluate(self) -> CurvePoint:
        """Measure the win rate against the first rival, and return it as a point of the curve.

        The games are played at the smallest table, and always on the same sequence of deals.
        """
        state = self.checkpoint
        bot = LearnedStrategy.from_bytes(state.model.weights().encode(), str(self._out))
        rivals = [self._yardstick] * (min(state.settings.seats) - 1)
        kernel = MakaoCompiler().kernel(self._rules, [bot, *rivals])
        tally = Tally.empty(1 + len(rivals))
        while tally.turns < min(_TEST_TURNS, 4000 * (state.seconds + 1)):
            games = range(tally.games, tally.games + _TEST_GAMES_AT_ONCE)
            tally += kernel.play(KernelBatch(0, games, shuffled=True))
        return CurvePoint(state.seconds / 60, state.games, sum(tally.wins[0]) / tally.games)

    def _save(self) -> None:
        """Write the checkpoint and the weights file, which says how the network was trained."""
        state = self.checkpoint
        rules = ", ".join(differences(self._rules, self._preset)) or "the usual rules"
        recipe = (
            f"karty {VERSION}; {state.settings.game}; {rules}"
            f"{' and others' if state.settings.other_rules else ''}; seed {state.settings.seed}; "
            f"from {state.settings.start or 'random weights'}; "
            f"against {', '.join(state.settings.against) or 'the default rivals'}; "
            f"turn cost {state.settings.turn_cost:g}; "
            f"{state.games:,} games in {state.seconds / 60:.1f} minutes"
        )
        state.save()
        replace_file(self._out, state.model.weights(recipe).encode(), "weights file")
