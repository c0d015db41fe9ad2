import csv
import io
import json
import re
from pathlib import Path

import pytest

from karty.bots.faults import Fault
from karty.core.faults import FaultKind
from karty.lab.tournament.referee import PlayedGame
from karty.lab.tournament.report import report_html
from karty.lab.tournament.results import spreadsheet, write_results
from karty.lab.tournament.scoreboard import Scoreboard
from karty.lab.tournament.standings import Standings
from karty.lab.tournament.wording import standings_text
from tests.lab.tournament.classroom import contest

MARKUP = '<img src="x">'
NAMES = ["Łucja Żak", "=1+1", "a;@b", MARKUP]


@pytest.fixture
def standings():
    scoreboard = Scoreboard(len(NAMES), fault_limit=1)
    for pair, wins in {(0, 1): 150, (0, 2): 180, (1, 2): 80}.items():
        for game in range(200):
            scoreboard.enter(
                PlayedGame(scoreboard.next_game, pair, (game < wins, game >= wins), 9, "", {})
            )
    fault = Fault(FaultKind.CRASH, f"raised \x1b[2J{MARKUP}", MARKUP, MARKUP, "seat 1 holds 7H")
    scoreboard.enter(PlayedGame(600, (2, 3), (1, 0), 9, "", {1: fault}))
    scoreboard.timings[0].count(0.002)
    return Standings(contest(), NAMES, scoreboard, 1.0)


def test_the_csv_is_marked_as_utf8_and_holds_no_formula(standings, tmp_path):
    write_results(standings, tmp_path)
    assert (tmp_path / "standings.csv").read_bytes().startswith(b"\xef\xbb\xbfrank")
    table = list(csv.DictReader(io.StringIO(spreadsheet(standings, ".")[1:])))
    assert [(row["rank"], row["name"], row["rate"]) for row in table] == [
        ("1", "Łucja Żak", "0.8250"),
        ("2", "a;'@b", "0.3500"),
        ("3", "'=1+1", "0.3250"),
        ("", MARKUP, "0.0000"),
    ]


def test_where_decimals_have_commas_the_csv_has_semicolons(standings):
    first = spreadsheet(standings, ",").splitlines()[1]
    assert first == "1;Łucja Żak;400;330;0,8250;0,7847;0,8591;1;1;no;0;no"


def test_the_json_has_the_fixed_fields(standings, tmp_path):
    write_results(standings, tmp_path)
    document = json.loads((tmp_path / "standings.json").read_text(encoding="utf-8"))
    fixed = "version game rules seed games engine decisions seconds players"
    assert set(fixed.split()) <= set(document)
    assert {"name", "wins", "rate", "low", "high", "games", "faults"} <= set(document["players"][3])
    assert (document["games"], document["counted_games"]) == (601, 600)
    assert document["fault_log"][0]["position"] == "seat 1 holds 7H"


def test_the_report_stands_alone_and_users_text_stays_text(standings):
    page = report_html(standings, Path("results"))
    assert "<img" not in page
    assert "\x1b" not in page
    assert page.count("&lt;img src=&#34;x&#34;&gt;") >= 4
    assert not re.search(r'<script|<link|url\(|href="[^#]', page)
    assert 'title="Łucja Żak 150 : 50 =1+1">75<' in page
    assert "Game 600: seat 1 holds 7H" in page
    assert "2 ms" in page


def test_the_table_marks_neighbours_that_cannot_be_told_apart(standings):
    text = standings_text(standings)
    assert [line[:4].strip() for line in text.splitlines()[4:7]] == ["1", "2 ~", "3"]
    assert "\x1b" not in text
