"""This module tests whether random choices come up as often as they should.

An outcome of chance p comes up in a share q of n independent tries, or further still from p, with
a probability of at most exp(−n · KL(q, p)) on each side. This is Chernoff's bound, where KL is the
Kullback–Leibler divergence. It is exact rather than approximate, so the stated risk always holds.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from math import log
from typing import TypeVar

from karty.classroom.exercises.checks import Contrast
from karty.text.words import Words

OutcomeT = TypeVar("OutcomeT", bound=Hashable)

RISK = 1e-6
"""The highest chance that one test fails correct work. No exercise has more than ten tests."""


def unlikely_outcomes(
    chances: Mapping[OutcomeT, float], seen: Sequence[OutcomeT]
) -> list[OutcomeT]:
    """Return the outcomes that were `seen` too often or too seldom for their `chances`.

    The least likely comes first.

    >>> coin = {"heads": 0.5, "tails": 0.5}
    >>> unlikely_outcomes(coin, ["heads"] * 550 + ["tails"] * 450)
    []
    >>> unlikely_outcomes(coin, ["heads"] * 600 + ["tails"] * 400)
    ['heads', 'tails']
    """
    counts, limit = Counter(seen), log(2 * len(chances) / RISK)
    surprise = {
        outcome: len(seen) * _divergence(counts[outcome] / len(seen), chance)
        for outcome, chance in chances.items()
    }
    unlikely = [outcome for outcome in chances if surprise[outcome] > limit]
    return sorted(unlikely, key=lambda outcome: -surprise[outcome])


def frequency_contrast(
    chances: Mapping[OutcomeT, float],
    seen: Sequence[OutcomeT],
    show: Callable[[OutcomeT], str],
    words: Words,
) -> Contrast:
    """Put how often the least likely outcome should have come up beside how often it did."""
    outcome, tries = unlikely_outcomes(chances, seen)[0], len(seen)
    shown = {"outcome": show(outcome), "tries": str(tries)}
    return Contrast(
        words.say("exercise.about_so_often", count=round(tries * chances[outcome]), **shown),
        words.say("exercise.so_often", count=seen.count(outcome), **shown),
    )


def _divergence(share: float, chance: float) -> float:
    """Return the Kullback–Leibler divergence between coins that land heads with these chances."""
    sides = ((share, chance), (1 - share, 1 - chance))
    return sum(seen * log(seen / expected) for seen, expected in sides if seen)
