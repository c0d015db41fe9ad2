"""This module counts the results of a round robin in which every deal is played from both sides."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_STEPS = 4
"""The number of equal steps in a deal's score: each of its two games is lost, tied or won."""
_PRIOR_SCATTER = 0.5
"""What two imagined deals, one won twice and one lost twice, add to a pair's sum of squares.

It keeps a few equal results from looking certain.
"""


class PairResult(NamedTuple):
    """A `PairResult` counts one player's games against one rival."""

    games: int
    wins: int
    ties: int
    losses: int

    @property
    def rate(self) -> float:
        """Return the player's score: the share of the games that it won, with a tie as a half."""
        return (self.wins + self.ties / 2) / self.games


class RoundRobin:
    """A `RoundRobin` adds up the results of each pair of players, deal by deal.

    It holds only whole numbers, so batches of any size add up to the same figures.
    """

    def __init__(self, players: int) -> None:
        """Start counting for this many players."""
        self.players, self.deals = players, 0
        self.pairs = list(combinations(range(players), 2))
        self._wins = np.zeros((players, players), np.int64)
        self._first, self._second = np.transpose(self.pairs)
        sides = np.eye(players, dtype=np.int64)
        self._sides = sides[self._first] - sides[self._second]
        """For each pair and player: +1 for the pair's first, −1 for its second, and else 0."""
        self._squares = np.zeros(len(self.pairs), np.int64)
        """The sum, for each pair, of the square of its first player's lead on each deal."""
        self._products = np.zeros((players, players), np.int64)
        """The sum, for any two players, of the product of their whole leads on each deal."""

    def add(self, results: NDArray[np.int64]) -> None:
        """Count some deals. `results` is indexed by deal, pair and the deal's two games.

        It holds 1 where the pair's first player won, −1 where it lost, and 0 for a tie.
        """
        self.deals += len(results)
        self._wins[self._first, self._second] += (results > 0).sum(axis=(0, 2))
        self._wins[self._second, self._first] += (results < 0).sum(axis=(0, 2))
        leads = results.sum(axis=2)
        self._squares += (leads * leads).sum(axis=0)
        by_player = leads @ self._sides
        self._products += by_player.T @ by_player

    def result_of(self, player: int, rival: int) -> PairResult:
        """Return the games of `player` against `rival`."""
        wins, losses = int(self._wins[player, rival]), int(self._wins[rival, player])
        return PairResult(2 * self.deals, wins, 2 * self.deals - wins - losses, losses)

    def points(self) -> Floats:
        """Return each player's wins against each rival, with a tie counted as half a win."""
        points: Floats = self.deals + (self._wins - self._wins.T) / 2
        np.fill_diagonal(points, 0)
        return points

    def covariance(self) -> Floats:
        """Return the covariance of the players' mean scores on a deal, summed over their rivals.

        The deal is the unit of chance, since all the games on one deal share its luck.
        """
        totals = (self._wins - self._wins.T).sum(axis=1).astype(np.float64)
        scatter = (self._products - np.outer(totals, totals) / self.deals) / _STEPS**2
        covariance: Floats = scatter + _PRIOR_SCATTER * self._sides.T @ self._sides
        return covariance / self.deals**2

    def clear_wins(self, z: float) -> list[tuple[int, int]]:
        """Return each (winner, loser) whose lead over that rival exceeds `z` standard errors."""
        leads = (self._wins - self._wins.T)[self._first, self._second].astype(np.float64)
        scatter = self._squares - leads**2 / self.deals + _PRIOR_SCATTER * _STEPS**2
        return [
            pair if lead > 0 else pair[::-1]
            for pair, lead, error in zip(self.pairs, leads, np.sqrt(scatter), strict=True)
            if abs(lead) > z * error
        ]
