"""This module computes confidence intervals and significance tests for win rates."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval of a win rate.

    Unlike the normal approximation, it stays accurate near 0 and 1 and over few games.
    """
    if not games:
        return 0.0, 1.0
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    centre, scale = wins + Z_95**2 / 2, games + Z_95**2
    low = (centre - spread) / scale if wins else 0.0
    high = (centre + spread) / scale if wins < games else 1.0
    return low, high


def is_significant_lead(only_leader: float, only_rival: float, candidates: int = 2) -> bool:
    """Return whether a lead is significant at the 5% level, by McNemar's test.

    `only_leader` and `only_rival` count the games that one player won and the other did not. The
    leader was picked among `candidates` after the games, so a Bonferroni correction applies.
    """
    return only_leader - only_rival - 1 > bonferroni_z(candidates) * sqrt(only_leader + only_rival)


def bonferroni_z(candidates: int) -> float:
    """Return the one-sided critical z-value at the 5% level, corrected for multiple comparisons.

    By chance alone, the luckiest of the candidates exceeds it at most 1 time in 20.
    """
    return NormalDist().inv_cdf(1 - 0.05 / max(candidates, 2))


def paired_interval(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """Return the 95% confidence interval for the difference of two win rates on the same games.

    `only_first` and `only_second` count the games that one player won and the other did not. Adding
    1 to each (Bonett and Price's adjustment) keeps the interval accurate for small counts.
    """
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    spread = Z_95 * sqrt((first + second - (first - second) ** 2) / (games + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)
