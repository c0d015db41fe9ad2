import json

import numpy as np
import pytest

import karty
from karty.core.advice import naming_flags
from karty.lab.compare.sequential import SequentialTest
from karty.twentyone import OCZKO, LimitPlayer, Player, solve
from tests.cli.running import karty_here as command


def verdicts(lead, runs, margin=0.05):
    """Of made-up deals, half of which both players do equally well in."""
    rng = np.random.default_rng(1)
    for _ in range(runs):
        test = SequentialTest(1, margin)
        while not test.is_decided:
            test.add(rng.choice([-1, 0, 1], 1000, p=[0.25 - lead / 2, 0.5, 0.25 + lead / 2]))
        yield test


@pytest.mark.parametrize(("lead", "right"), [(0, "equal"), (0.05, "first"), (-0.2, "second")])
def test_looking_again_and_again_does_not_spoil_the_five_percent(lead, right):
    tests = list(verdicts(lead, 40))
    assert sum(test.verdict != right for test in tests) <= 2
    ever_missed = [any(not low < lead < high for *_, low, high in test.looks) for test in tests]
    assert sum(ever_missed) <= 2


def test_a_rare_difference_is_not_taken_for_none():
    test = SequentialTest(2, 0.01)
    test.add(np.zeros(300, np.int64))
    assert test.verdict == "undecided"
    test.add(np.zeros(3000, np.int64))
    assert (test.verdict, test.has_differed) == ("equal", False)


def test_the_interval_holds_the_exact_difference():
    def exact(limit):
        seated = [[LimitPlayer(limit), LimitPlayer(18)], [LimitPlayer(18), LimitPlayer(limit)]]
        return sum(solve(OCZKO, table)[seat].rate for seat, table in enumerate(seated)) / 2

    result = karty.compare("oczko", "limit:14", "limit:17", seed=1, against="limit:18")
    assert result.verdict == "second"
    assert result.low < exact(14) - exact(17) < result.high < 0
    assert result.games == 4 * result.deals < 200_000
    assert "limit:17 is better than limit:14, by " in str(result)


def test_every_deal_is_played_from_every_seat():
    rivals = ["limit:16", "coin"]
    result = karty.compare("oczko", "limit:17", "counting", 600, 2, against=rivals)
    tables = [["counting", *rivals], ["coin", "counting", "limit:16"], [*rivals, "counting"]]
    runs = [karty.simulate("oczko", table, 100, 2, seating="fixed") for table in tables]
    assert result.rates[1] == sum(run.players[seat].wins for seat, run in enumerate(runs)) / 300
    assert result.difference == pytest.approx(result.rates[0] - result.rates[1])
    assert (result.verdict, result.games) == ("undecided", 600)


def test_a_player_is_equal_to_itself():
    result = karty.compare("makao", "heuristic", "heuristic", seed=1)
    assert (result.verdict, result.difference) == ("equal", 0)
    assert "within 1 point of each other" in str(result)


def test_the_verdict_does_not_depend_on_the_engine_or_the_workers():
    results = [
        karty.compare("blackjack", "limit:12", "limit:16", seed=4, engine=engine, jobs=jobs)
        for engine, jobs in [("python", 1), ("python", 2), ("compiled", 3)]
    ]
    assert len({(each.games, each.rates, each.low, each.high) for each in results}) == 1


def test_the_command(tmp_path):
    words = "compare makao heuristic random --seed 1 --rule hand_size=3 --format json --plot"
    document = json.loads(command(*words.split(), tmp_path / "a.png").stdout)
    assert (document["verdict"], document["rules"]["hand_size"]) == ("first", 3)
    assert 0 < document["low"] < document["difference"] < document["high"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_fault_names_the_simulation_that_repeats_it():
    class Broken(Player):
        def wants_card(self, view):
            return 1 / (view.seat - 1) > 0

    again = r"\['coin', Broken\], rules={'jack': 5}, seating='fixed', seed=7, only=0\)"
    with pytest.raises(karty.StrategyError, match=again):
        karty.compare("oczko", Broken, "coin", 10, 7, rules={"jack": 5})
    again = "simulate oczko coin Broken --rule jack=5 --seating fixed --seed 7 --only 0"
    with naming_flags(), pytest.raises(karty.StrategyError, match=again):
        karty.compare("oczko", Broken, "coin", 10, 7, rules={"jack": 5})


@pytest.mark.parametrize(
    ("first", "options", "reason"),
    [
        ("human", {}, "asks a person"),
        ("limit:1..5", {}, "is a range"),
        ("coin", {"margin": float("nan")}, "The margin is in points"),
        ("coin", {"games": 3, "against": ["coin"]}, "from 4 to"),
        ("coin", {"against": ["coin"] * 100}, "1 to 100 players"),
    ],
)
def test_bad_input(first, options, reason):
    with pytest.raises(karty.KartyError, match=reason):
        karty.compare("oczko", first, "coin", **options)
