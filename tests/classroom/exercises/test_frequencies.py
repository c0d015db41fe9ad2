"""The test of random choices keeps its promise to correct work, and still catches a biased coin."""

from math import comb

import pytest

from karty.classroom.exercises.frequencies import RISK, unlikely_outcomes
from karty.classroom.exercises.twentyone.rounds import FEWEST_ROUNDS_COUNTED
from tests.classroom.exercises.solving import exercise

TRIES = 400


def chance_of_failing(claimed, true):
    """The exact chance that a coin which lands heads with the `true` chance fails the test."""
    chances = {True: claimed, False: 1 - claimed}
    return sum(
        comb(TRIES, heads) * true**heads * (1 - true) ** (TRIES - heads)
        for heads in range(TRIES + 1)
        if unlikely_outcomes(chances, [True] * heads + [False] * (TRIES - heads))
    )


@pytest.mark.parametrize("chance", [1 / 2, 1 / 7, 1 / 16])
def test_correct_work_fails_less_often_than_the_stated_risk(chance):
    assert 0 < chance_of_failing(chance, chance) < RISK


def test_a_clear_bias_is_caught():
    assert chance_of_failing(1 / 2, 0.28) > 0.999


@pytest.mark.parametrize("game", ["makao", "oczko", "blackjack"])
def test_all_the_tests_together_fail_correct_work_less_than_once_in_10_000_runs(game):
    counted = [
        case
        for check in exercise(game).checks
        for case in check.cases
        if case.is_random
        if getattr(case, "repeats", 0) >= FEWEST_ROUNDS_COUNTED
        or (game == "makao" and any(case.chances.values()))
    ]
    assert 3 <= len(counted) <= 10
    assert len(counted) * RISK < 1e-4
