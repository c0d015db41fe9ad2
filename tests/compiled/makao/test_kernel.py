"""The two engines play the same games."""

import random

import pytest

import karty
from karty.makao import CRAZY_EIGHTS, Rules
from karty.makao.players.random import AnyActionStrategy
from tests.makao.tables import random_table

ENGINES = ("compiled", "python")


def tally(players, rules, engine, games=12, **more):
    return karty.simulate("makao", players, games, rules=rules, engine=engine, jobs=1, **more).tally


@pytest.mark.parametrize("seed", range(120))
def test_engines_agree_under_random_rules(seed):
    rules, seats = random_table(seed)
    players = random.Random(seed).choices(["random", "heuristic"], k=seats)
    run = {"seed": seed, "seating": "fixed" if seed % 4 == 0 else "shuffled"}
    assert tally(players, rules, "compiled", **run) == tally(players, rules, "python", **run)


def test_engines_agree_when_the_deal_is_made_again():
    # Ten cards are left, and about one deal in a thousand has no starter among them.
    rules = Rules(hand_size=21, max_turns=2)
    both = [tally(["random"] * 2, rules, engine, 6000, seed=3) for engine in ENGINES]
    assert both[0] == both[1]


def test_engines_agree_on_the_last_seed_and_a_late_game():
    run = {"seed": 2**64 - 1, "only": 10**15}
    players = ["heuristic", "random", "random"]
    assert tally(players, Rules(), "compiled", **run) == tally(players, Rules(), "python", **run)


@pytest.mark.parametrize(("seats", "length"), [(2, 54.5), (4, 57)])
def test_random_games_have_the_known_length(seats, length):
    counted = tally(["random"] * seats, Rules(), "compiled", 200_000, seed=1)
    assert counted.decisions / counted.games == pytest.approx(length, abs=1)


def test_a_random_player_that_also_passes_is_the_same_on_both():
    both = [tally([AnyActionStrategy] * 3, CRAZY_EIGHTS, each, seed=1) for each in ENGINES]
    assert both[0] == both[1]


@pytest.mark.parametrize("decks", [1, 2])
def test_heuristic_players_finish_their_games(decks):
    rules = Rules(play_on=True, decks=decks)
    assert tally(["heuristic"] * 8, rules, "compiled", 3000, seed=1).at_limit < 6


def test_engines_agree_on_games_that_starve():
    rules = Rules(play_on=True, decks=1)
    both = [tally(["heuristic"] * 8, rules, engine, 8, seed=1) for engine in ENGINES]
    assert both[0] == both[1]
    assert both[0].turns > 8 * 200
