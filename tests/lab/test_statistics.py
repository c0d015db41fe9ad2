import random

import pytest

from karty.lab.statistics import is_significant_lead, wilson_interval


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(507, 1000, (0.4760, 0.5379)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilson_interval(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("players", [2, 4, 8])
def test_equal_players_are_seldom_called_apart(players):
    rng, alarms = random.Random(1), 0
    for _ in range(1000):
        winners = rng.choices(range(players), k=300)
        second, first = sorted(map(winners.count, range(players)))[-2:]
        alarms += is_significant_lead(first, second, players)
    assert alarms < 60


def test_a_clear_lead_is_called():
    assert is_significant_lead(540, 460)
    assert not is_significant_lead(525, 475)
