import csv
import io
import json
from math import log, log10

import numpy as np
import pytest

import karty
from karty.lab.rank.ratings import Ratings
from karty.lab.rank.round_robin import RoundRobin
from karty.twentyone import OCZKO, LimitPlayer, Player, solve
from tests.cli import running


def simulated(chances, deals, rng, ties=0.0, shared_luck=0.0):
    """A round robin whose scores have these means. Some deals give all their games one luck."""
    results = RoundRobin(len(chances))
    means = np.array([chances[pair] for pair in results.pairs])[:, None]
    luck = rng.random((deals, len(results.pairs), 2))
    luck = np.where(rng.random((deals, 1, 1)) < shared_luck, rng.random((deals, 1, 1)), luck)
    tie = ties * np.minimum(means, 1 - means)
    results.add((luck < means - tie).astype(int) - (luck > means + tie))
    return results


def chances_of(elo):
    return 1 / (1 + 10 ** ((elo - elo[:, None]) / 400))


@pytest.mark.parametrize(
    ("elo", "deals", "ties", "shared_luck"),
    [
        ([-60, 60], 500, 0, 0),
        ([-150, -20, 0, 30, 140], 500, 0, 0),
        ([-150, -20, 0, 30, 140], 500, 0.6, 0),
        ([-150, -20, 0, 30, 140], 500, 0.3, 0.7),
        ([-400, 50, 100, 250], 30, 0.2, 0.3),
    ],
)
def test_the_intervals_cover_the_true_ratings(elo, deals, ties, shared_luck):
    rng, elo, covered, false_alarms = np.random.default_rng(1), np.array(elo), [], 0
    for _ in range(300):
        ratings = Ratings(simulated(chances_of(elo), deals, rng, ties, shared_luck))
        bounds = map(ratings.interval, range(len(elo)))
        covered += [low <= true <= high for true, (low, high) in zip(elo, bounds, strict=True)]
        false_alarms += bool(ratings.cycle())
    assert 0.93 < np.mean(covered) < (0.97 if deals > 100 else 0.995)
    assert not false_alarms


def test_a_circle_is_found_and_equal_players_make_none():
    rng, chances = np.random.default_rng(2), np.full((4, 4), 0.5)
    assert not any(Ratings(simulated(chances, 300, rng)).cycle() for _ in range(100))
    chances[0, 1], chances[1, 3], chances[0, 3] = 0.6, 0.6, 0.4
    assert Ratings(simulated(chances, 2000, rng)).cycle() in ([0, 1, 3], [1, 3, 0], [3, 0, 1])


def test_a_win_against_the_ratings_is_told_from_a_circle():
    chances = np.full((3, 3), 0.5)
    chances[0, 1], chances[0, 2], chances[1, 2] = 0.45, 0.9, 0.55
    ratings = Ratings(simulated(chances, 5000, np.random.default_rng(3)))
    assert (ratings.order, ratings.cycle(), ratings.upsets()) == ([0, 1, 2], [], [(1, 0)])


def test_ties_of_twenty_one_count_as_a_half():
    first, second = (solve(OCZKO, map(LimitPlayer, pair)) for pair in [(17, 19), (19, 17)])
    lead = (first[0].rate - first[1].rate + second[1].rate - second[0].rate) / 2
    result = karty.rank("oczko", ["limit:19", "limit:17"], 4_000_000, seed=1)
    best, games = result.players[0], result.head_to_head["limit:17"]["limit:19"]
    assert best.name == "limit:17"
    assert best.rate == pytest.approx(0.5 + lead / 2, abs=0.0005)
    assert best.low < 200 * log10((1 + lead) / (1 - lead)) < best.high
    assert games.ties > 400_000 < games.losses
    assert games.wins + games.ties + games.losses == games.games == 4_000_000


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_same_player_twice_is_exactly_level_at_any_table(size):
    result = karty.rank("makao", ["heuristic", "random", "heuristic"], 60, 1, table_size=size)
    assert result.head_to_head["heuristic"]["heuristic#2"].rate == 0.5
    assert [player.name for player in result.players] == ["heuristic", "heuristic#2", "random"]
    assert "heuristic over heuristic#2" in " ".join(str(result).split())


def test_a_pair_plays_the_games_of_simulate_from_both_sides():
    names = ["heuristic", "random"]
    there, back = (
        karty.simulate("makao", seated, 50, 7, seating="fixed") for seated in (names, names[::-1])
    )
    games = karty.rank("makao", names, 100, 7).head_to_head["heuristic"]["random"]
    assert games.wins == there.players[0].wins + back.players[1].wins


def test_the_engine_and_the_jobs_change_nothing():
    documents = [
        karty.rank("oczko", ["limit:15..17", "coin"], 400, 1, engine=engine, jobs=jobs).as_dict()
        | {"seconds": 0, "engine": ""}
        for engine, jobs in [("python", 1), ("compiled", 1), ("compiled", 2), ("auto", None)]
    ]
    assert all(each == documents[0] for each in documents)
    assert len(documents[0]["players"]) == 4


def test_a_player_that_never_scores_has_a_finite_rating_and_a_remark():
    result = karty.rank("oczko", ["cautious", "sleeper"], 200, seed=1)
    assert result.players[0].rating == pytest.approx(200 * log(401) / log(10))
    assert "may be far wider" in " ".join(str(result).split())


def test_a_player_that_beats_all_but_is_not_first_is_named():
    result = karty.rank("oczko", ["limit:12..20"], 100_000, seed=1)
    first = result.players[0].name
    assert first != "limit:18"
    assert all(games.rate > 0.5 for games in result.head_to_head["limit:18"].values())
    assert "limit:18 outscores every other player" in str(result)
    assert result.upsets[0][1] == first
    assert max(map(len, str(result).splitlines()[1:])) <= 80


def test_a_real_circle_is_reported():
    class Signalling(Player):
        """Shows in the first seat which hand it is, and knows in the second whom it beats."""

        def wants_card(self, view):
            if not view.seat:
                return len(view.hand) < self.number
            rival = len(view.earlier_hands[0])
            return (rival == (self.number + 1) % 3 and view.total <= view.best_so_far) or False

    kinds = [type(f"P{number}", (Signalling,), {"number": number}) for number in range(3)]
    result = karty.rank("oczko", kinds, 400, 1, rules={"ace": 1}, jobs=1)
    assert sorted(result.cycle) == ["P0", "P1", "P2"]
    assert "The results are not transitive: P" in str(result)


@pytest.mark.parametrize(
    ("players", "more", "reason"),
    [
        (["random"], {}, "2 to 32 players, not 1"),
        (["limit:0..40"], {}, "not 41"),
        ("random", {}, "must be a list"),
        (["random", "human"], {}, "asks a person"),
        (["random", "coin"], {"table_size": 1}, "table size"),
        (["random", "coin"], {"games": 0}, "number of games"),
    ],
)
def test_bad_input(players, more, reason):
    with pytest.raises(karty.KartyError, match=reason):
        karty.rank("oczko", players, **more)


def test_the_command_gives_the_same_figures_in_each_format(tmp_path):
    line = ["rank", "oczko", "coin", "limit:17", "counting", "-n", "100", "--seed", "1", "--format"]
    document = json.loads(running.karty_here(*line, "json").stdout)
    done = running.karty_here(*line, "csv", "--plot", tmp_path / "rank.svg")
    for row, player in zip(
        csv.DictReader(io.StringIO(done.stdout)), document["players"], strict=True
    ):
        assert (row["name"], float(row["rating"])) == (player["name"], player["rating"])
        for rival, games in document["head_to_head"][player["name"]].items():
            assert float(row[f"against {rival}"]) == games["rate"]
    assert "Elo rating" in (tmp_path / "rank.svg").read_text()
