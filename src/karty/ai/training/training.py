"""One run of `karty train`: self-play and optimising in turns, with checkpoints and a curve."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic

import numpy as np

from karty.ai.network.learned import LearnedStrategy
from karty.ai.training.checkpoint import Point, Terms, TrainingCheckpoint, replace_file
from karty.ai.training.curriculum import Curriculum
from karty.ai.training.experience import Experience
from karty.ai.training.model import improved
from karty.compiled.batch import KernelBatch
from karty.compiled.makao.compiler import MakaoCompiler
from karty.core.options import differences
from karty.core.version import VERSION
from karty.makao import HeuristicStrategy
from karty.makao.rules import Rules

_LEARNING_RATE = 1.2e-3
"""At the start. It falls evenly to nothing, as does nearly all of the curiosity."""
_FIRST_CURIOSITY, _LAST_CURIOSITY = 0.015, 0.002
_POINTS_OF_THE_CURVE = 20
_MOST_SECONDS_UNSAVED = 120
_TEST_GAMES = 10_000


class Training:
    """Goes on from the checkpoint beside `out`, if there is one."""

    def __init__(self, preset: Rules, rules: Rules, terms: Terms, out: Path) -> None:
        self._preset, self._rules, self._out = preset, rules, out
        self.checkpoint = TrainingCheckpoint.open(out, terms)
        self._curriculum = Curriculum.of(rules, terms.seats, with_other_rules=terms.other_rules)

    def run(
        self, seconds: float, progress: Callable[[int, int], None], tell: Callable[[Point], None]
    ) -> None:
        """Train until it has had so many seconds in all. However it ends, all is saved."""
        state = self.checkpoint
        if state.seconds >= seconds:
            return
        experience = self._play()
        started = monotonic() - state.seconds
        between_points = min(seconds / _POINTS_OF_THE_CURVE, _MOST_SECONDS_UNSAVED)
        try:
            with ThreadPoolExecutor(1) as player:
                while state.seconds < seconds:
                    # The next games are played meanwhile, by a network that is one lesson behind.
                    upcoming = player.submit(self._play)
                    self._learn(experience, left=1 - state.seconds / seconds)
                    experience = upcoming.result()
                    state.seconds = monotonic() - started
                    progress(int(state.seconds), int(seconds))
                    last = state.curve[-1].minutes * 60 if state.curve else 0
                    if state.seconds >= min(seconds, last + max(between_points, 5)):
                        state.curve.append(self._measure())
                        self._save()
                        tell(state.curve[-1])
        finally:
            self._save()

    def _play(self) -> Experience:
        state = self.checkpoint
        state.lessons += 1
        rng = np.random.default_rng([state.terms.seed or 0, state.lessons])
        return Experience(state.model.weights(), self._curriculum, rng)

    def _learn(self, experience: Experience, left: float) -> None:
        state = self.checkpoint
        curiosity = _LAST_CURIOSITY + (_FIRST_CURIOSITY - _LAST_CURIOSITY) * left
        model = state.model
        for piece in experience.pieces(model.values(experience.secrets)):
            model = improved(model, piece, _LEARNING_RATE * left, curiosity)
        state.model = model
        state.games += experience.games

    def _measure(self) -> Point:
        """Against `heuristic` at the smallest table, always on the same deals."""
        state = self.checkpoint
        bot = LearnedStrategy.from_bytes(state.model.weights().encode(), str(self._out))
        rivals = [HeuristicStrategy() for _ in range(min(state.terms.seats) - 1)]
        kernel = MakaoCompiler().kernel(self._rules, [bot, *rivals])
        games = min(_TEST_GAMES, 100 * int(state.seconds + 1))
        tally = kernel.play(KernelBatch(0, range(games), shuffled=True))
        return Point(state.seconds / 60, state.games, sum(tally.wins[0]) / tally.games)

    def _save(self) -> None:
        state = self.checkpoint
        rules = ", ".join(differences(self._rules, self._preset)) or "the usual rules"
        recipe = (
            f"karty {VERSION}; {state.terms.game}; {rules}"
            f"{' and others' if state.terms.other_rules else ''}; seed {state.terms.seed}; "
            f"{state.games:,} games in {state.seconds / 60:.1f} minutes"
        )
        state.save()
        replace_file(self._out, state.model.weights(recipe).encode(), "weights file")
