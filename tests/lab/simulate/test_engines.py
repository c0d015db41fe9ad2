"""The choice of `auto` follows what the players cost, and whether the kernel is cached."""

import pytest

import karty
from karty.compiled.cache import is_warm
from karty.lab.simulate import engines
from karty.makao import Strategy


class Passer(Strategy):
    def __init__(self):
        self.games = 0

    def start_game(self):
        self.games += 1

    def best_move(self, cards, effect, top):
        return []

    def play_drawn(self, card, effect, top):
        return False


@pytest.mark.parametrize(
    ("players", "games", "is_cached", "engine"),
    [
        (["random", "random"], 5, True, "python"),
        (["random", "random"], 300, False, "python"),
        (["random", "random"], 30_000, False, "compiled"),
        (["random", "random"], 2000, True, "compiled"),
        (["learned", "heuristic"], 300, True, "compiled"),
        (["learned", "heuristic"], 12, False, "python"),
        (["learned", "learned"], 900, False, "compiled"),
    ],
)
def test_the_quicker_engine_finishes_the_run(monkeypatch, players, games, is_cached, engine):
    monkeypatch.setattr(engines, "is_warm", lambda module: is_cached)
    result = karty.simulate("makao", players, games, 1, jobs=1)
    compiled = karty.simulate("makao", players, games, 1, jobs=1, engine="compiled")
    assert (result.engine, result.tally) == (engine, compiled.tally)


def test_long_games_are_noticed_and_no_game_is_played_twice(monkeypatch):
    monkeypatch.setattr(engines, "is_warm", lambda module: False)
    passer = Passer()
    result = karty.simulate("makao", [passer, Passer()], 800, 1, jobs=1, rows=True)
    assert (result.engine, passer.games) == ("compiled", 800)
    assert list(result.rows["game"]) == list(range(800))


def test_a_comparison_that_is_soon_decided_compiles_nothing(monkeypatch):
    monkeypatch.setattr(engines, "is_warm", lambda module: False)
    assert karty.compare("oczko", "limit:17", "coin", seed=1, jobs=1).engine == "python"
    assert karty.compare("oczko", "limit:17", "limit:17", seed=1, margin=0).engine == "compiled"


def test_the_cache_tells_kernels_apart_by_their_whole_name():
    karty.simulate("oczko", ["coin"], 1, engine="compiled")
    assert is_warm("karty.compiled.twentyone.rounds")
    assert not is_warm("karty.compiled.makao.rounds")
