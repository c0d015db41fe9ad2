import os
import threading

import pytest

import karty
from karty.lab.records import read_records
from karty.makao import Player, RandomStrategy
from karty.twentyone import LimitPlayer


def test_any_number_of_jobs_gives_the_same_games():
    class Local(RandomStrategy):
        pass

    runs = [
        karty.simulate("makao", [first, "heuristic", "random"], 150, 5, engine=engine, jobs=jobs)
        for first, engine, jobs in [
            (Local, "python", 1),
            (Local, "python", 2),
            ("random", "compiled", 1),
            ("random", "compiled", 5),
        ]
    ]
    assert [run.engine for run in runs] == ["python", "python", "compiled", "compiled"]
    assert all(run.tally == runs[0].tally for run in runs)


def test_a_worker_that_dies_is_a_clear_error():
    class Dies(RandomStrategy):
        def start_game(self):
            os._exit(3)

    with pytest.raises(karty.StrategyError, match="worker process died"):
        karty.simulate("makao", [Dies, "random"], 10, jobs=2)


def test_a_player_that_cannot_travel_plays_here_unless_jobs_were_asked_for():
    locked = RandomStrategy()
    locked.lock = threading.Lock()
    assert karty.simulate("makao", [locked, "random"], 5).games == 5
    with pytest.raises(karty.KartyError, match="jobs=1"):
        karty.simulate("makao", [locked, "random"], 5, jobs=2)


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_one_game_of_a_run_can_be_played_alone(tmp_path, engine):
    table = ("makao", ["random", "heuristic"], 8, 2)
    karty.simulate(*table, record=tmp_path / "all", jobs=1)
    alone = karty.simulate(*table, only=6, record=tmp_path / "one", engine=engine)
    (record,) = read_records(tmp_path / "one")
    assert record == list(read_records(tmp_path / "all"))[6]
    assert (alone.games, alone.decisions) == (1, record.outcome.decisions)


def test_a_record_never_replaces_another_kind_of_file(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    with pytest.raises(karty.KartyError, match="exists already"):
        karty.simulate("oczko", ["random"], 1, record=tmp_path / "bot.py")
    assert (tmp_path / "bot.py").read_text() == "mine"


def test_a_range_runs_the_table_once_for_each_value():
    result = karty.simulate("oczko", ["counting", "limit:15..17"], 200, seed=1)
    single = karty.simulate("oczko", ["counting", LimitPlayer(16)], 200, seed=1)
    assert [player.name for player in result.players] == ["limit:15", "limit:16", "limit:17"]
    assert result.players[1].wins == single.players[1].wins
    assert len(result.as_dict()["runs"]) == 3


def test_the_verdict_tells_a_real_lead_from_chance():
    assert "heuristic is really ahead" in str(
        karty.simulate("makao", ["random", "heuristic"], 99, 1)
    )
    assert "Too close to call" in str(karty.simulate("makao", ["random", "random"], 99, 1))


def test_mean_places_are_given_under_play_on():
    result = karty.simulate("makao", ["random"] * 3, 50, seed=1, rules={"play-on": "true"})
    assert sum(player.mean_place for player in result.players) == pytest.approx(6)
    assert "Mean place" in str(result)


def test_a_name_stays_text_in_a_notebook_and_a_terminal():
    result = karty.simulate("makao", [Player("<b>\x1b[2J", RandomStrategy()), "heuristic"], 20, 1)
    assert "<b>" not in result._repr_html_()
    assert "\x1b" not in str(result)


@pytest.mark.parametrize(
    ("first", "file", "start"),
    [("limit:17", "a.png", b"\x89PNG"), ("limit:1..3", "a.SVG", b"<?xml")],
)
def test_plots(tmp_path, first, file, start):
    karty.simulate("oczko", [first, "random"], 20, seed=1).plot(tmp_path / file)
    assert (tmp_path / file).read_bytes().startswith(start)
