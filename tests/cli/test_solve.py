"""`karty solve`."""

import csv
import json
import sys

import pytest

from karty.cli import main

CROUPIER = """\
from karty.twentyone import TabulatedPlayer

print("loading")


class Mine(TabulatedPlayer):
    def wants_card_at(self, total, best, seat):
        print("thinking")
        return total < 17
"""


@pytest.fixture
def solve(capfd, monkeypatch, tmp_path):
    """Runs the command in a scratch folder, and gives its output or, if it fails, its errors."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["karty", "solve", *arguments.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, errors = capfd.readouterr()
        assert stopped.value.code == status, errors
        assert not (status and out)
        return errors if status else out

    return run


def test_the_table_gives_points_and_totals(solve):
    lines = [line.split() for line in solve("oczko limit:17 limit:20").splitlines()]
    assert ["0", "limit:17", "0.521841492"] in lines
    assert ["1", "limit:20", "0.336520027"] in lines
    assert ["17", "17.4686%", "-"] in lines


def test_json_with_a_rule_from_a_flag_or_a_file(solve, tmp_path):
    (tmp_path / "soft.toml").write_text("soft_aces = true")
    for rules in ("--rule soft_aces=true", "--rules soft.toml"):
        result = json.loads(solve(f"blackjack croupier limit:15 {rules} --format json"))
        assert (result["game"], result["rules"]["soft_aces"]) == ("blackjack", True)
        assert list(result["players"][0]) == ["name", "seat", "rate", "totals", "bust"]
        rates = {player["name"]: player["rate"] for player in result["players"]}
        assert rates == pytest.approx({"croupier": 0.542736983, "limit:15": 0.506092231}, abs=1e-9)


def test_a_students_file_is_solved_and_its_prints_spoil_no_csv(solve, tmp_path):
    (tmp_path / "=mine.py").write_text(CROUPIER)
    mine, _ = csv.DictReader(solve("oczko =mine.py limit:20 --format csv").splitlines())
    assert mine["name"] == "'=mine"
    assert float(mine["rate"]) == pytest.approx(0.521841492, abs=1e-9)
    assert float(mine["total_16"]) == 0 < float(mine["total_17"])


def test_a_fault_in_the_file_is_reported_with_its_line(solve, tmp_path):
    (tmp_path / "mine.py").write_text(CROUPIER.replace("total < 17", "total < limit"))
    assert "mine.py, line 9: return total < limit" in solve("oczko mine.py", status=1)


def test_the_chart_is_of_two_optimal_players_unless_told(solve):
    lines = solve("oczko --chart").splitlines()
    assert "Seat 1: optimal#2" in lines
    assert "none |" + "  T" * 16 + "  ." * 5 in lines
    assert max(map(len, lines)) <= 80


def test_the_chart_as_data_at_a_table_too_large_to_solve(solve):
    table = "blackjack limit:12 coin croupier sleeper --chart --format"
    players = json.loads(solve(f"{table} json"))["players"]
    assert {"best": None, "total": 11, "takes": 1} in players[0]["chart"]
    assert {"best": None, "total": 12, "takes": 0} in players[0]["chart"]
    rows = csv.DictReader(solve(f"{table} csv").splitlines())
    assert {row["takes"] for row in rows if row["name"] == "coin"} == {"0.5"}


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("oczko limit:17 limit:20", "Seat 0, limit:17: scores 52.18%"),
        ("oczko --chart", "Best total so far"),
        ("blackjack croupier --chart", "Seat 0: croupier"),
    ],
)
def test_plots(solve, tmp_path, table, words):
    solve(f"{table} --plot picture.svg")
    assert words in (tmp_path / "picture.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("makao random random", "Only oczko and blackjack"),
        ("oczko", "Name the players"),
        ("oczko optimul", "Did you mean 'optimal'"),
        ("oczko limit:12..20 coin", "takes no range"),
        ("oczko coin coin coin coin", "karty simulate"),
        ("oczko karty.twentyone:HumanPlayer", "TabulatedPlayer"),
        ("oczko coin --plot odds.txt", ".png or .svg"),
        (f"oczko {'coin ' * 11} --chart --plot chart.png", "10 seats"),
    ],
)
def test_wrong_input_is_explained(solve, arguments, reason):
    assert reason in solve(arguments, status=2)
