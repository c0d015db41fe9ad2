import json

import pytest

import karty
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.tune import checkpoint
from karty.lab.tune.tuning import TuningRun
from karty.lab.workers.running import Workers
from karty.twentyone import Player
from tests.cli.running import karty_here as command

BOT = """\
from karty.twentyone import Player

class Bot(Player):
    SHARE = 0.4
    word = "a"

    def __init__(self, least=5):
        self.least = least

    def wants_card(self, view):
        return view.total < self.least + 10 * self.SHARE
"""


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "cache_folder", lambda: tmp_path)
    (tmp_path / "bot.py").write_text(BOT)
    return str(tmp_path / "bot.py")


def test_it_finds_the_best_limit_and_rates_it_on_fresh_deals(tmp_path):
    words = "tune oczko limit:12 N=5..21 --against counting --seed 1 --format json --plot"
    found = json.loads(command(*words.split(), tmp_path / "a.svg").stdout)
    assert (found["best"], found["player"], found["verdict"]) == ({"N": 17}, "limit:17", "better")
    assert (found["start"]["values"], found["games"] <= 200_000) == ({"N": 12}, True)
    fresh = 200_000 + found["fresh_deals"]
    rows = karty.simulate("oczko", ["limit:17", "counting"], fresh, 1, rows=True).rows
    assert found["rate"] == rows["score_0"][200_000:].mean()
    assert (tmp_path / "a.svg").exists()


def test_whole_and_real_parameters(bot):
    found = karty.tune("oczko", bot, {"least": range(15), "SHARE": (0, 1)}, 12_000, 1, jobs=1)
    assert found.start == {"least": 5, "SHARE": 0.4}
    assert [type(value) for value in found.best.values()] == [int, float]
    assert 14 < found.best["least"] + 10 * found.best["SHARE"] <= 18
    assert "The gain is real" in str(found)
    assert karty.simulate("oczko", [found.player], 1).games == 1


def test_a_gain_that_is_only_chance_is_called_so():
    class Moody(Player):
        def __init__(self, mood):
            self.mood = mood

        def wants_card(self, view):
            return view.total < 16 + (view.rng.random() + self.mood) % 1 * 2

    found = karty.tune("oczko", Moody, ["mood=0.0..1.0"], 3000, 2, jobs=1)
    assert (found.start, found.verdict) == ({"mood": 0.5}, "chance")
    assert "may be only chance" in found._repr_html_()


def test_a_stopped_run_goes_on_and_ends_as_an_unbroken_one(bot):
    def run(progress):
        setup = ExperimentSetup.read("oczko", None, None, "counting")
        tuning = TuningRun(setup, bot, ["least=0..20"], 4000, "compiled", has_seed=False)
        with Workers(1) as workers:
            tuning.play(workers, progress)
        return tuning

    def stop_late(done, total):
        if done > 0.7 * total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(stop_late)
    (saved,) = checkpoint.cache_folder().glob("tune-*.json")
    stored = json.loads(saved.read_text())
    resumed = run(None).result()
    assert (resumed.setup.seed, saved.exists()) == (stored["seed"], False)
    unbroken = karty.tune("oczko", bot, ["least=0..20"], 4000, stored["seed"], against="counting")
    assert (resumed.trials, resumed.test) == (unbroken.trials, unbroken.test)

    saved.write_text(json.dumps(stored | {"wins": dict.fromkeys(stored["wins"], 0)}))
    assert run(None).result().trials[0].rate == 0  # So stored games are not played again.
    saved.write_text("{damaged")
    assert run(None).result().trials[0].rate > 0


def test_an_interrupted_run_prints_the_best_values_so_far(capsys):
    class Interrupted(Player):
        rounds = 0

        def __init__(self, least=5):
            self.least = least

        def start_game(self):
            Interrupted.rounds += 1
            if Interrupted.rounds > 2500:
                raise KeyboardInterrupt

        def wants_card(self, view):
            return view.total < self.least

    with pytest.raises(KeyboardInterrupt):
        karty.tune("oczko", Interrupted, ["least=0..20"], 4000, 1, against="counting", jobs=1)
    said = " ".join(capsys.readouterr().out.split())
    assert "best values after 10 of 13 generations. They have not been tested" in said
    assert 12 < int(said.rpartition("Interrupted:least=")[2]) < 20


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        (["lest=1..5"], "Did you mean 'least'"),
        (["least=5..1"], "must go upwards"),
        (["least=1,5..2,5"], "between two numbers"),
        (["least=1..2", "least=1..3"], "twice"),
        (["word=1..2"], "only numbers"),
        (["random"], "NAME=LOW..HIGH"),
        ({"least": (0, float("inf"))}, "between two numbers"),
        ([], "Give 1 to 30"),
    ],
)
def test_bad_parameters(bot, parameters, reason):
    with pytest.raises(karty.KartyError, match=reason):
        karty.tune("oczko", bot, parameters)


def test_a_player_with_nothing_to_tune_is_refused():
    with pytest.raises(karty.KartyError, match="heuristic has no parameters"):
        karty.tune("makao", "heuristic", ["x=1..2"])
