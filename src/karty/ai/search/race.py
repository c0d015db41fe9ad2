"""This module finds the best action by racing: only actions that may be best get play-outs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from karty.ai.network.learned import Opinion
from karty.ai.search.play_outs import WIN, PlayOuts
from karty.makao.engine.actions import Action

_FIRST_DEALS = 24
"""The number of deals on which each action is played out in the first round."""
_ELIMINATION_Z = 2.0
"""The number of standard errors by which an action must trail the leader to be dropped."""
_NEGLIGIBLE_DIFFERENCE = 0.003
"""A difference in the chance to win that is too small to spend more play-outs on."""
_PRIOR_WEIGHT = 0.0008
"""The chance to win that one point of the network's score adds to the play-outs' estimate."""
_LARGEST_SCORE_GAP = 12
"""The most points of score that the prior can count against an action."""


class RankedAction(NamedTuple):
    """A `RankedAction` is an action with the chance to win that a race estimated for it."""

    action: Action
    chance: float
    error: float
    """The standard error of the gap to the best action; for the best action, of its chance."""


def race(search: PlayOuts, opinions: Sequence[Opinion], play_outs: int) -> list[RankedAction]:
    """Rank the actions of `opinions`, best first, with a budget of about `play_outs` play-outs.

    Each round doubles the number of deals and drops the actions that are clearly behind. The race
    ends when one action is left or the budget is spent.
    """
    actions = [opinion.action for opinion in opinions]
    scores = np.array([opinion.score for opinion in opinions])
    priors = _PRIOR_WEIGHT * np.maximum(scores - scores.max(), -_LARGEST_SCORE_GAP)
    running = list(range(len(actions)))
    deals = max(1, min(_FIRST_DEALS, play_outs // len(running)))
    results = np.zeros((len(running), 0), np.int64)
    dropped: list[tuple[int, float, float]] = []
    """The index of each dropped action, its gap to the leader, and that gap's standard error."""
    while True:
        fresh = search.chances([actions[at] for at in running], deals)
        results, play_outs = np.hstack([results, fresh]), play_outs - fresh.size
        estimates = results.sum(axis=1) / results.shape[1] / WIN + priors[running]
        leader = int(estimates.argmax())
        behind = estimates[leader] - estimates
        errors = _standard_errors(results - results[leader])
        stays = behind + _NEGLIGIBLE_DIFFERENCE < _ELIMINATION_Z * errors
        stays[leader] = True
        deals = min(results.shape[1], play_outs // int(stays.sum()))
        if deals < 1:
            stays = np.arange(len(running)) == leader
        dropped += [(running[at], behind[at], errors[at]) for at in np.flatnonzero(~stays)]
        running, results = [running[at] for at in np.flatnonzero(stays)], results[stays]
        if len(running) == 1:
            break
    best = float(results.sum() / results.size / WIN)
    return [
        RankedAction(actions[running[0]], best, float(_standard_errors(results)[0])),
        *[
            RankedAction(actions[at], max(0.0, best - float(distance)), float(error))
            for at, distance, error in sorted(dropped, key=lambda each: each[1])
        ],
    ]


def _standard_errors(rows: np.typing.NDArray[np.int64]) -> np.typing.NDArray[np.float64]:
    """Return the standard error of the mean of each row of results, as a chance from 0 to 1.

    The sums are of integers, so every machine gets the same answer.
    """
    count = rows.shape[1]
    spread = (rows * rows).sum(axis=1) / count - (rows.sum(axis=1) / count) ** 2
    # Add the variance of one result that is off by a third of a win, so that a few equal results
    # never look certain.
    return np.asarray(np.sqrt(spread.clip(0) + (WIN / 3) ** 2 / count) / np.sqrt(count) / WIN)
