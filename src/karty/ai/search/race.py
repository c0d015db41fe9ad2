"""Finding the best action by play-outs, which go to those actions that may still be the best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from karty.ai.network.learned import Opinion
from karty.ai.search.play_outs import WIN, PlayOuts
from karty.makao.engine.actions import Action

_FIRST_DEALS = 24
_SURE = 2.0
"""An action drops out once it is behind by so many standard errors."""
_NEGLIGIBLE = 0.003
_WORTH_OF_A_SCORE = 0.0008
"""The chance that a point of the network's score counts for, beside the play-outs."""
_WIDEST_GAP = 12


class RankedAction(NamedTuple):
    action: Action
    chance: float
    error: float
    """The standard error of its distance from the best action, or for that one, of its chance."""


def race(search: PlayOuts, opinions: Sequence[Opinion], play_outs: int) -> list[RankedAction]:
    """The best action first. Rounds of twice as many deals follow while they can change that."""
    actions = [opinion.action for opinion in opinions]
    scores = np.array([opinion.score for opinion in opinions])
    priors = _WORTH_OF_A_SCORE * np.maximum(scores - scores.max(), -_WIDEST_GAP)
    running = list(range(len(actions)))
    deals = max(1, min(_FIRST_DEALS, play_outs // len(running)))
    results = np.zeros((len(running), 0), np.int64)
    dropped: list[tuple[int, float, float]] = []
    """The actions that are out, each with its distance from the best and the error of that."""
    while True:
        fresh = search.chances([actions[at] for at in running], deals)
        results, play_outs = np.hstack([results, fresh]), play_outs - fresh.size
        merits = results.sum(axis=1) / results.shape[1] / WIN + priors[running]
        leader = int(merits.argmax())
        behind = merits[leader] - merits
        errors = _standard_errors(results - results[leader])
        stays = behind + _NEGLIGIBLE < _SURE * errors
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
    """From sums of whole numbers, which no machine rounds in a way of its own."""
    count = rows.shape[1]
    spread = (rows * rows).sum(axis=1) / count - (rows.sum(axis=1) / count) ** 2
    # One more result that differs by a third of a win, so that a few alike never look certain.
    return np.asarray(np.sqrt(spread.clip(0) + (WIN / 3) ** 2 / count) / np.sqrt(count) / WIN)
