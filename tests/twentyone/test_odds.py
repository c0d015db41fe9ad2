"""Exact odds, against the known answers and against simulation."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karty.compiled.batch import KernelBatch
from karty.core.errors import InputError
from karty.twentyone import OCZKO, Croupier, LimitPlayer, Player, Rules, solve
from karty.twentyone.solver import exact
from tests.twentyone.tables import GAME, KNOWN_ANSWERS, SIMPLE_NAMES, any_rules, seat


def assert_simulation_agrees(rules, names):
    players, rounds = seat(names), 300_000
    tally = GAME.compiler.kernel(rules, players).play(KernelBatch(5, range(rounds), shuffled=False))
    for odds, wins in zip(solve(rules, players), tally.wins, strict=True):
        error = (abs(odds.rate * (1 - odds.rate)) / rounds) ** 0.5
        assert sum(wins) / rounds == pytest.approx(odds.rate, abs=4.5 * error + 2 / rounds)
        assert sum(odds.totals) + odds.bust == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(("rules", "names", "chances"), KNOWN_ANSWERS)
def test_known_answers(rules, names, chances):
    assert [odds.rate for odds in solve(rules, seat(names))] == pytest.approx(chances, abs=1e-9)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(any_rules(lowest_pips=2), st.lists(SIMPLE_NAMES, min_size=2, max_size=2))
def test_simulation_agrees_under_any_rules(rules, names):
    assert_simulation_agrees(rules, " ".join(names))


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (Rules(jack=9, queen=10, king=10), "limit:3 chaser optimal"),
        (Rules(jack=9, queen=10, king=10), "sleeper random optimal"),
        (Rules(persian_eye=True), "limit:9 counting cautious"),
        (Rules(soft_aces=True, open_cards=False), "limit:6 cautious chaser"),
        (Rules(persian_eye=True), "coin optimal"),
    ],
)
def test_simulation_agrees_where_seats_react_to_earlier_ones(rules, names):
    assert_simulation_agrees(rules, names)


def test_totals_of_one_card_are_the_shares_of_the_deck():
    for odds in solve(OCZKO, seat("limit:1 limit:1 limit:1")):
        cards = [0, 0, 8, 8, 8, 4, 4, 4, 4, 4, 4, 4] + [0] * 10
        assert odds.totals == pytest.approx([count / 52 for count in cards], abs=1e-15)
        assert odds.bust == 0


def test_a_lone_player_scores_unless_it_passes_21():
    (odds,) = solve(OCZKO, [Croupier()])
    assert odds.rate == pytest.approx(1 - odds.bust)
    assert odds.totals[16] == 0 < odds.totals[17]


def test_the_size_of_the_pieces_changes_nothing(monkeypatch):
    players = seat("limit:5 limit:7 chaser")
    whole = solve(OCZKO, players)
    for name in ("_POSITIONS_AT_ONCE", "_LAST_TURNS_AT_ONCE", "_MOST_UNMERGED_POSITIONS"):
        monkeypatch.setattr(exact, name, 20)
    for pieced, odds in zip(solve(OCZKO, players), whole, strict=True):
        assert [pieced.rate, *pieced.totals] == pytest.approx([odds.rate, *odds.totals], abs=1e-13)


@pytest.mark.parametrize(
    ("rules", "players", "reason"),
    [
        (OCZKO, seat("coin " * 4), "too large.*4 seats.*karty.simulate"),
        (Rules(jack=1, soft_aces=True), seat("coin " * 3), "too large.*hands.*karty.simulate"),
        (OCZKO, [Croupier(), Player()], "Player is neither.*TabulatedPlayer.*karty.simulate"),
        (OCZKO, [], "1 to 100 players, not 0"),
        (OCZKO, ["limit:17"], "'limit:17' is not a Player"),
        (OCZKO, LimitPlayer(17), "must be a list, not"),
        ("oczko", [Croupier()], "must be OCZKO, BLACKJACK or a Rules"),
    ],
)
def test_what_cannot_be_solved_is_refused_before_the_work(monkeypatch, rules, players, reason):
    monkeypatch.setattr(exact, "exact_chances", None)
    with pytest.raises(InputError, match=reason):
        solve(rules, players)


def test_heavy_libraries_load_only_when_needed():
    program = """
import sys, karty.pl
from karty.twentyone import *
Game().play([CountingPlayer(), LimitPlayer(17)], 3)
assert "numpy" not in sys.modules
solve(OCZKO, [OptimalPlayer(), Croupier()])
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
