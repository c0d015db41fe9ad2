import csv
import json
import sys

import pytest

import karty
from karty.lab.simulate import scores, simulation
from karty.twentyone import Player
from tests.cli.running import karty_here as command


class Chaser(Player):
    def wants_card(self, view):
        return view.total < max(15, view.best_so_far)


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("oczko", ["limit:19", "coin", "limit:21"], {}),
        ("blackjack", [Chaser, *["limit:20"] * 24], {}),
        ("makao", ["random", "heuristic", "random"], {"max_turns": 30}),
    ],
)
def test_both_engines_give_the_same_rows_and_they_add_up(game, players, rules):
    python, compiled = (
        karty.simulate(game, players, 150, 3, rules=rules, engine=engine, jobs=1, rows=True)
        for engine in ("python", "compiled")
    )
    rows = python.rows
    assert rows.tolist() == compiled.rows.tolist()
    assert rows["game"].tolist() == list(range(150))
    assert (rows["decisions"].sum(), rows["at_limit"].sum()) == (python.decisions, python.at_limit)
    for number, player in enumerate(python.players):
        assert set(rows[f"player_{number}"]) == {player.name}
        assert rows[f"score_{number}"].sum() == player.wins


def test_the_games_that_the_limit_ended_are_told():
    short, whole = (
        karty.simulate("makao", ["random"] * 2, 20, 1, rules={"max_turns": most})
        for most in (20, 1000)
    )
    assert 0 < short.at_limit == short.as_dict()["at_limit"] < 20
    assert f"The limit of turns ended {short.at_limit} of the games" in str(short)
    assert (whole.at_limit, "limit" in str(whole)) == (0, False)


def test_a_house_rule_may_be_a_range(tmp_path):
    table = "makao", ["heuristic", "random"], 30, 1
    result = karty.simulate(*table, rules={"Hand-Size": range(4, 7), "jokers": 2})
    single = karty.simulate(*table, rules={"hand_size": 6, "jokers": 2})
    assert [player.name for player in result.players] == [f"hand_size={n}" for n in (4, 5, 6)]
    assert result.runs[2].tally == single.tally
    assert "House rules: jokers=2\n" in str(result)
    flags = "-n 30 --seed 1 --rule hand_size=4..6 --rule jokers=2 --format json --rows"
    done = command("simulate", "makao", "heuristic", "random", *flags.split(), tmp_path / "a.csv")
    assert json.loads(done.stdout)["players"] == result.as_dict()["players"]
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    wins = sum(int(row["score_0"]) for row in rows if row["hand_size"] == "6")
    assert (len(rows), wins) == (90, single.players[0].wins)


def test_the_verdict_of_a_range_uses_the_shared_deals():
    verdicts = [
        str(karty.simulate("oczko", ["limit:12..20", "counting"], seed=seed, engine="compiled"))
        for seed in range(10)
    ]
    assert sum("limit:17 is really ahead" in verdict for verdict in verdicts) >= 6


def test_a_long_range_is_paired_by_its_first_games(monkeypatch):
    def discordant_wins():
        table = "oczko", ["limit:16..17", "counting"], 40_000, 1
        return karty.simulate(*table, engine="compiled").discordant_wins(1, 0)

    exact = discordant_wins()
    for module in (simulation, scores):
        monkeypatch.setattr(module, "PAIRED_GAMES", 10_000)
    estimated = discordant_wins()
    assert estimated[0] - estimated[1] == pytest.approx(exact[0] - exact[1])
    assert estimated == pytest.approx(exact, rel=0.15)


def test_the_moves_stand_between_a_strategys_prints(capsys):
    class Loud(Chaser):
        def wants_card(self, view):
            print("thinking at", view.total, file=sys.stderr)
            return super().wants_card(view)

    told = karty.simulate("oczko", [Loud], seed=1, only=2, moves=True)
    lines = capsys.readouterr().err.splitlines()
    at = lines.index("thinking at 0")
    assert lines[at - 1].startswith("> Loud: seat 0 of 1 holds no cards")
    assert lines[at + 1].startswith("  Loud takes")
    assert told.tally == karty.simulate("oczko", [Chaser], seed=1, only=2).tally


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": {"hand_size": "4..5", "jokers": "0..1"}}, "Only one"),
        ({"rules": {"hand_size": "0..5"}}, "hand_size must be"),
        ({"rules": {"hand_sise": "4..5"}}, "Did you mean 'hand_size'"),
        ({"rules": {"max_turns": range(1, 10**30)}}, "at most 101"),
        ({"rows": "bot.py"}, "must end in .csv"),
        ({"moves": True}, "shows one game"),
    ],
)
def test_bad_requests(options, reason):
    with pytest.raises(karty.KartyError, match=reason):
        karty.simulate("makao", ["random"] * 2, 1, **options)


def test_rows_replace_earlier_rows_but_no_other_file(tmp_path):
    for _ in range(2):
        karty.simulate("oczko", ["limit:15..16"], 2, rows=tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text().count("\n") == 5
    (tmp_path / "grades.csv").write_text("Name,Grade\n")
    with pytest.raises(karty.KartyError, match="exists already"):
        karty.simulate("oczko", ["coin"], 2, rows=tmp_path / "grades.csv")
    assert (tmp_path / "grades.csv").read_text() == "Name,Grade\n"
