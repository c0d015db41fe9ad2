"""The kernel plays the very rounds that the Python engine plays."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karty.compiled.batch import KernelBatch
from karty.core.referee import play_to_end
from karty.core.streams import MAX_GAME_NUMBER, MAX_SEED, GameStreams
from karty.core.tally import Tally
from karty.twentyone import BLACKJACK, OCZKO, Rules
from tests.twentyone.tables import GAME, KNOWN_ANSWERS, SIMPLE_NAMES, any_rules, seat


def python_tally(rules, players, seed, games, shuffled):
    seats = len(players)
    tally = Tally.empty(seats)
    for number in games:
        streams = GameStreams(seed, number)
        order = streams.seating(seats) if shuffled else range(seats)
        agents = [GAME.agent(players[player]) for player in order]
        state = GAME.start(rules, seats, streams.dealing())
        tally.count(play_to_end(state, agents, ["?"] * seats, streams), order, with_places=False)
    return tally


def assert_engines_agree(rules, names, seed=1, games=range(150), shuffled=True):
    players = seat(names)
    assert GAME.compiler.refusal(rules, players) is None
    compiled = GAME.compiler.kernel(rules, players).play(
        KernelBatch(seed, games, shuffled=shuffled)
    )
    assert compiled == python_tally(rules, players, seed, games, shuffled)


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(
    rules=any_rules(),
    names=st.integers(1, 20).flatmap(lambda n: st.lists(SIMPLE_NAMES, min_size=n, max_size=n)),
    seed=st.integers(0, MAX_SEED),
    first=st.integers(0, MAX_GAME_NUMBER),
    rounds=st.integers(30, 70),
    shuffled=st.booleans(),
)
def test_engines_agree_on_any_table(rules, names, seed, first, rounds, shuffled):
    assert_engines_agree(rules, " ".join(names), seed, range(first, first + rounds), shuffled)


@pytest.mark.parametrize("rules", [OCZKO, BLACKJACK, Rules(soft_aces=True, persian_eye=True)])
@pytest.mark.parametrize(
    "names", ["optimal", "optimal optimal", "coin optimal", "optimal sleeper random optimal"]
)
def test_engines_agree_on_optimal(rules, names):
    assert_engines_agree(rules, names)


@pytest.mark.parametrize("rules", [OCZKO, BLACKJACK])
def test_engines_agree_when_the_deck_runs_out(rules):
    ten = "limit:22 counting random coin croupier cautious sleeper optimal chaser limit:12 "
    assert_engines_agree(rules, ten * 10)
    assert_engines_agree(rules, "limit:22 " * 30, games=range(30))


def test_engines_agree_on_the_rules_with_most_hands():
    rules = Rules(jack=1, queen=1, king=2, soft_aces=True, persian_eye=True)
    assert_engines_agree(rules, "limit:21 counting cautious")


@pytest.mark.parametrize("games", [range(0), range(5, 6), range(3, 400, 7)])
def test_any_range_of_rounds_can_be_played(games):
    assert_engines_agree(OCZKO, "coin limit:17", games=games)


def test_threads_share_one_kernel():
    kernel = GAME.compiler.kernel(OCZKO, seat("counting coin limit:17 optimal"))
    parts = [range(start, start + 50_001) for start in range(0, 200_004, 50_001)]
    with ThreadPoolExecutor(4) as pool:
        tallies = pool.map(lambda games: kernel.play(KernelBatch(3, games, shuffled=True)), parts)
    assert sum(tallies, Tally.empty(4)) == kernel.play(
        KernelBatch(3, range(200_004), shuffled=True)
    )


@pytest.mark.parametrize(("rules", "names", "chances"), KNOWN_ANSWERS)
def test_simulated_rates_match_the_known_answers(rules, names, chances):
    rounds = 2_000_000
    tally = GAME.compiler.kernel(rules, seat(names)).play(
        KernelBatch(21, range(rounds), shuffled=False)
    )
    four_errors = 4 * 0.5 / rounds**0.5
    assert [sum(wins) / rounds for wins in tally.wins] == pytest.approx(chances, abs=four_errors)
