"""This module defines `Judge`, the one analysis behind hints, reviews, the coach and feedback."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from karty.ai.judge.habits import HabitNamer
from karty.ai.judge.scene import GameNarrator
from karty.core.match import Estimate, Hint
from karty.core.streams import Stream
from karty.text.words import Words


class Judge(ABC):
    """A `Judge` rates the legal actions of one game. It may load Numba."""

    habits: ClassVar[HabitNamer]
    """The object that sorts a player's mistakes into named habits."""
    narrator: ClassVar[GameNarrator]
    """The object that shows the positions and the moves to the player who is being judged."""

    @abstractmethod
    def choose(self, view: Any) -> str:
        """Return the action that the judge would take at a glance, with no search."""

    @abstractmethod
    def analyse(
        self, view: Any, effort: float = 1.0, among: Collection[str] | None = None
    ) -> Sequence[Estimate]:
        """Return an estimate for each legal action, or for those `among` them, best first.

        Random numbers come from the view's `rng`. An `effort` of 1 takes up to a fifth of a second,
        and 0 gives the shortest search.
        """

    @abstractmethod
    def warm_up(self) -> None:
        """Load all that `analyse` and the strongest bots need, compiling it on first use."""

    def hint(self, view: Any) -> Hint:
        """Return the full analysis of a position, with the reason for its best move.

        The search always has the same seed, so a review finds exactly the hint that was given.
        """
        best, *others = self._repeatable_analysis(view)
        estimates = [best._replace(move=self._hinted_move(view, best)), *others]
        return Hint(estimates, self.habits.reason(view, estimates))

    def describe(self, view: Any, words: Words) -> str:
        """Return the position in which a seat is to act, as sentences on one line."""
        return self.narrator.scene(view, words).text(words)

    def _repeatable_analysis(self, view: Any) -> Sequence[Estimate]:
        """Return the analysis at full effort, which depends on nothing but the position."""
        return self.analyse(view._replace(rng=Stream(0)))

    def _hinted_move(self, view: Any, best: Estimate) -> tuple[str, ...]:
        """Return the whole move that a hint advises. By default it is the best estimate's own."""
        return best.move
