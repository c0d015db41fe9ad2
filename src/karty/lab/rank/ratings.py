"""This module fits Bradley–Terry ratings to a round robin, and finds where they do not fit it.

In that model, a player who is rated 400 Elo points above a rival scores ten times as much as that
rival does in their games.
"""

from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise
from math import log

import numpy as np

from karty.lab.rank.round_robin import Floats, RoundRobin
from karty.lab.statistics import Z_95, bonferroni_z

_ELO_POINTS = 400 / log(10)
"""The Elo points that stand for one unit of the logarithm of the odds."""
_PRIOR_POINTS = 0.5
"""What one imagined tie adds to each side of a pair, so that every rating is finite."""
_MOST_ITERATIONS = 10_000


class Ratings:
    """`Ratings` holds the players' ratings on the Elo scale, whose mean is 0, and their errors."""

    def __init__(self, results: RoundRobin) -> None:
        """Fit the ratings by maximum likelihood, and estimate their covariance."""
        from choix import ilsr_pairwise_dense

        self._results = results
        points = results.points() + _PRIOR_POINTS * (1 - np.eye(results.players))
        strengths = ilsr_pairwise_dense(points, max_iter=_MOST_ITERATIONS)
        self.elo: Floats = _ELO_POINTS * strengths
        # This is the sandwich estimator. Unlike the usual one, it allows for ties, for games that
        # share a deal, and for results that the model does not fit.
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        slopes = expected * expected.T
        sensitivity = _centred_inverse(np.diag(slopes.sum(axis=1)) - slopes)
        self._covariance = _ELO_POINTS**2 * sensitivity @ results.covariance() @ sensitivity
        self.order: list[int] = np.argsort(-self.elo.round(6), kind="stable").tolist()
        """The players from the best to the worst. Equals stay in their given order."""
        self._clear_wins = results.clear_wins(bonferroni_z(2 * len(results.pairs)))

    def interval(self, player: int) -> tuple[float, float]:
        """Return the 95% confidence interval of this player's rating."""
        margin = Z_95 * float(np.sqrt(self._covariance[player, player]))
        return float(self.elo[player]) - margin, float(self.elo[player]) + margin

    def close_neighbours(self) -> list[tuple[int, int]]:
        """Return the neighbours in the ranking whose gap may be only chance."""
        variances = self._covariance.diagonal()
        errors = np.sqrt(variances + variances[:, None] - 2 * self._covariance)
        return [
            (upper, lower)
            for upper, lower in pairwise(self.order)
            if self.elo[upper] - self.elo[lower] <= Z_95 * errors[upper, lower]
        ]

    def cycle(self) -> list[int]:
        """Return players of whom each clearly beats the next, and the last the first; or `[]`."""
        winners_first: TopologicalSorter[int] = TopologicalSorter()
        for winner, loser in self._clear_wins:
            winners_first.add(loser, winner)
        try:
            winners_first.prepare()
        except CycleError as error:
            return list(error.args[1][:-1])
        return []

    def upsets(self) -> list[tuple[int, int]]:
        """Return each (winner, loser) in which a player clearly beats one that is rated higher.

        The upsets of the best players come first.
        """
        pairs = combinations(self.order, 2)
        return [(lower, upper) for upper, lower in pairs if (lower, upper) in self._clear_wins]

    def unbeaten_below_the_top(self) -> int | None:
        """Return a player that outscores every rival, and clearly the first, yet is not first."""
        points = self._results.points()
        outscored = (points > points.T).sum(axis=1)
        player = int(outscored.argmax())
        beats_all = outscored[player] == len(points) - 1
        return player if beats_all and (player, self.order[0]) in self._clear_wins else None

    def unbounded_gaps(self) -> list[int]:
        """Return each number of leading players against whom no other player has scored at all.

        The games then show only the least that the gap below those players can be.
        """
        points = self._results.points()[np.ix_(self.order, self.order)]
        return [top for top in range(1, len(points)) if not points[top:, :top].any()]


def _centred_inverse(information: Floats) -> Floats:
    """Return the pseudo-inverse of an information matrix, for ratings whose mean is fixed at 0."""
    mean = 1 / len(information)
    return np.linalg.inv(information + mean) - mean
