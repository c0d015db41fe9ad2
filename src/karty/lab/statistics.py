"""How sure a result is."""

from math import sqrt
from statistics import NormalDist

_Z_95 = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a rate, which stays honest near 0 and 1 and over few games."""
    if not games:
        return 0.0, 1.0
    spread = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    centre, scale = wins + _Z_95**2 / 2, games + _Z_95**2
    low = (centre - spread) / scale if wins else 0.0
    high = (centre + spread) / scale if wins < games else 1.0
    return low, high


def is_real_lead(only_leader: float, only_rival: float, candidates: int = 2) -> bool:
    """McNemar's test at 95%, from the games that just one of two players won.

    The leader was picked among `candidates` after the fact, so the 5% is shared between them.
    """
    return only_leader - only_rival - 1 > bonferroni_z(candidates) * sqrt(only_leader + only_rival)


def bonferroni_z(candidates: int) -> float:
    """The standard errors that the luckiest of so many candidates exceeds at most 1 time in 20."""
    return NormalDist().inv_cdf(1 - 0.05 / max(candidates, 2))


def paired_interval(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """The 95% interval of a difference of rates on the same games, from those that one alone won.

    One more game for each (Bonett and Price's adjustment) keeps it honest when they are few.
    """
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    spread = _Z_95 * sqrt((first + second - (first - second) ** 2) / (games + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)
