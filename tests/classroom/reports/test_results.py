import csv
import io
import json
import re
from html import unescape
from pathlib import Path

import pytest

from karty.bots.faults import Fault
from karty.bots.seats import Timing
from karty.classroom.grading.copies import CopyGroup
from karty.classroom.grading.results import Results
from karty.classroom.grading.standings import Standings
from karty.classroom.intake.entrant import Entrant, LeftOut
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.scoreboard import Scoreboard
from karty.classroom.reports.aliases import alias_in, aliases_for
from karty.classroom.reports.pages import report_html
from karty.classroom.reports.tournament_files import write_results
from karty.classroom.reports.wording import results_text
from karty.classroom.reports.writing import spreadsheet
from karty.core.faults import FaultKind
from karty.text.shell import command
from karty.text.words import Words
from tests.classroom.submissions import contest

MARKUP = '<img src="x">'
NAMES = ["Łucja Żak", "=1+1", "a;@b", MARKUP]


@pytest.fixture
def results():
    scoreboard = Scoreboard(len(NAMES), fault_limit=1)
    for pair, wins in {(0, 1): 150, (0, 2): 180, (1, 2): 80}.items():
        for game in range(200):
            scoreboard.add_game(
                PlayedGame(scoreboard.next_game, pair, (game < wins, game >= wins), 9, "", {}, 0)
            )
    fault = Fault(FaultKind.CRASH, f"raised \x1b[2J{MARKUP}", MARKUP, MARKUP, "seat 1 holds 7H")
    scoreboard.add_game(PlayedGame(600, (2, 3), (1, 0), 9, "", {1: fault}, 0))
    scoreboard.add_timings((0, 1), {0: Timing(1, 1, 0.002, 0.002)})
    entrants = [Entrant(name, "2:", file="bot.py", class_name="Bot") for name in NAMES]
    return Results(
        Standings(contest(), entrants, scoreboard),
        aliases=aliases_for(NAMES, 1),
        not_entered=[LeftOut("cv.pdf", MARKUP)],
    )


def test_the_csv_is_marked_as_utf8_and_holds_no_formula(results, tmp_path):
    write_results(results, tmp_path)
    assert (tmp_path / "standings.csv").read_bytes().startswith(b"\xef\xbb\xbfrank")
    table = list(csv.DictReader(io.StringIO(spreadsheet(results, ".")[1:])))
    assert [(row["rank"], row["name"], row["rate"]) for row in table] == [
        ("1", "Łucja Żak", "0.8250"),
        ("2", "a;'@b", "0.3500"),
        ("3", "'=1+1", "0.3250"),
        ("", MARKUP, "0.0000"),
        ("", "cv.pdf", ""),
    ]


def test_where_decimals_have_commas_the_csv_has_semicolons(results):
    first = spreadsheet(results, ",").splitlines()[1]
    assert first == "1;Łucja Żak;400;330;0,8250;0,7847;0,8591;1;1;no;0;no;bot.py;Bot;;"


def test_the_json_has_the_fixed_fields(results, tmp_path):
    write_results(results, tmp_path)
    document = json.loads((tmp_path / "standings.json").read_text(encoding="utf-8"))
    fixed = "version game rules seed games engine decisions seconds players"
    assert set(fixed.split()) <= set(document)
    assert {"name", "wins", "rate", "low", "high", "games", "faults"} <= set(document["players"][3])
    assert document["head_to_head"]["=1+1"]["Łucja Żak"] == {
        "games": 200,
        "wins": 50,
        "losses": 150,
    }
    assert (document["games"], document["counted_games"]) == (601, 600)
    assert document["fault_log"][0]["position"] == "seat 1 holds 7H"


def test_the_report_stands_alone_and_users_text_stays_text(results):
    page = report_html(results, Path("results"))
    assert "<img" not in page
    assert "\x1b" not in page
    assert page.count("&lt;img src=&#34;x&#34;&gt;") >= 4
    assert not re.search(r'<script|<link|url\(|href="[^#]', page)
    assert 'title="Łucja Żak 150 : 50 =1+1">75<' in page
    assert "Game 600: seat 1 holds 7H" in page
    assert "2 ms" in page
    assert command("karty", "replay", Path("results").absolute(), "--only", "K") in unescape(page)


def test_copies_are_marked_on_the_podium(results):
    results.standings.ranked.append(results.standings.ranked[-1])  # A podium needs four entrants.
    results.copies = [CopyGroup(["Łucja Żak", "=1+1"], [])]
    podium = report_html(results, Path("results")).partition('class="podium"')[2]
    places = podium.partition("<section")[0].split('class="place-')[1:]
    assert ['href="copies.html"' in place for place in places] == [True, False, True]


def test_aliases_stay_distinct_in_polish():
    aliases = aliases_for([f"student {number}" for number in range(600)], 1).values()
    assert len({alias_in(each, Words("pl")) for each in aliases}) == 600
    assert alias_in("White Owl 2", Words("pl")) == "Biała Sowa 2"


def test_the_table_marks_neighbours_that_cannot_be_told_apart(results):
    text = results_text(results)
    assert [line[:4].strip() for line in text.splitlines()[4:7]] == ["1", "2 ~", "3"]
    assert "\x1b" not in text


def test_one_long_name_does_not_widen_the_ranking(results):
    results.standings.ranked[0].name = long = "Maria " * 30 + "Nowak"
    text = results_text(results)
    assert max(map(len, text.splitlines()[2:7])) <= 80
    assert f"{long}: bot.py:Bot" in text


def test_aliases_differ_and_stay_when_others_come():
    names = [f"student {number}" for number in range(1000)]
    assert len(set(aliases_for(names, 1).values())) == 1000
    assert aliases_for(names[:2], 1).items() <= aliases_for(names[:4], 1).items()
    earlier = aliases_for(names[500:], 1)
    assert earlier.items() <= aliases_for(names[:500], 2, earlier).items()
    assert aliases_for(names[:4], 1) != aliases_for(names[:4], 2)
