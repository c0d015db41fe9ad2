import csv
import io
import zipfile
from dataclasses import replace
from math import isclose

import pytest

from karty import tournament
from karty.classroom.folder import open_store, read_game
from karty.classroom.scale import STAGES, Scale
from karty.core.errors import InputError, KartyError
from karty.core.streams import Stream
from karty.lab.records import parse_records
from tests.classroom.submissions import (
    contest,
    hold,
    in_threads,
    player,
    results_of,
    rows,
    write,
)

OCZKO = contest("oczko", games=30)
AGAINST = {"against": ["croupier", "coin"]}


def by_name(standings):
    return {row["name"]: row for row in rows(standings)}


def test_against_fixed_rivals_no_result_depends_on_a_classmate(tmp_path):
    few = by_name(hold(OCZKO, ["limit:16"], tmp_path / "few", **AGAINST))
    many = by_name(hold(OCZKO, ["coin", "limit:16", "limit:16"], tmp_path / "many", **AGAINST))
    assert len(many) == 3
    results = {
        (row["games"], row["wins"])
        for row in (few["limit:16"], many["limit:16"], many["limit:16#2"])
    }
    assert results == {(32, few["limit:16"]["wins"])}
    deals = [read_game(tmp_path / "many", number).log[0] for number in range(64)]
    assert deals[:32] == deals[32:]
    assert len(set(deals)) == 32


def test_one_rival_fills_a_larger_table_and_a_broken_one_stops_the_run(tmp_path):
    standings = hold(replace(OCZKO, table_size=3), ["limit:16"], tmp_path / "a", against=["coin"])
    assert [each.name for each in standings.rivals] == ["coin", "coin#2"]
    broken = write(tmp_path, {"rival.py": "class"}) / "rival.py"
    with pytest.raises(KartyError, match="The rival rival did not load"):
        hold(OCZKO, ["limit:16"], tmp_path / "b", against=[broken])


@pytest.mark.parametrize("rivals", [{"against": ["croupier"]}, {}], ids=["against", "all meet all"])
def test_only_those_near_a_boundary_play_on(tmp_path, rivals):
    entrants, terms = ["croupier", "limit:17", "limit:2"], contest("blackjack", games=300)
    plain = by_name(hold(terms, entrants, tmp_path / "plain", **rivals))
    longer = by_name(hold(replace(terms, games_each=1200), entrants, tmp_path / "longer", **rivals))
    graded = replace(terms, scale=Scale.parse(f"3=0.01,4={longer['croupier']['rate']:.3f}"))
    standings = hold(graded, entrants, tmp_path / "graded", **rivals)
    found = by_name(standings)
    assert (found["limit:2"]["grade"], found["limit:2"]["in_doubt"]) == ("3", False)
    assert (found["limit:2"]["games"], found["limit:2"]["wins"]) == (300, plain["limit:2"]["wins"])
    assert (found["croupier"]["games"], found["croupier"]["in_doubt"]) == (1200, True)
    for each in standings.ranked:
        met = [standings.head_to_head(each, other) for other in standings.opponents]
        assert (sum(m.games for m in met), sum(m.wins for m in met)) == (each.games, each.wins)
    assert rows(hold(graded, entrants, tmp_path / "graded", **rivals)) == rows(standings)


def test_a_grade_that_is_called_sure_is_rarely_wrong():
    """At worst, with the true rate on the boundary itself, both sides together get the 5%."""
    scale, rng, sure = Scale.parse("3=0.55"), Stream(1), 0
    for _ in range(1000):
        wins = games = 0
        for stage in STAGES:
            wins += sum(rng.random() < 0.55 for _ in range(50 * stage - games))
            if not scale.is_in_doubt(wins, games := 50 * stage):
                sure += 1
                break
    assert 15 < sure < 60


@pytest.mark.parametrize("text", ["3=0.55,3.5=0.6", "3.5=60%, 3=55 %", "3=0,55; 3.5=,6;"])
def test_a_scale_as_people_type_it(text):
    scale = Scale.parse(text)
    assert scale == Scale.parse(str(scale)) == Scale((("3", 0.55), ("3.5", 0.6)))


@pytest.mark.parametrize("text", ["", "3", "3=55", "3=0,55,4=0,65", "3=0.5,4=0.5", "3=0.5,3=0.6"])
def test_a_scale_that_is_unclear_is_refused(text):
    with pytest.raises(InputError, match=r"scale|from 0 to 1"):
        Scale.parse(text)


@pytest.mark.parametrize("rivals", [{"against": ["croupier"]}, {}], ids=["against", "all meet all"])
def test_the_games_of_unchanged_entrants_are_reused(tmp_path, rivals):
    notes, entrants = [], [tmp_path / "class", "limit:14", "limit:17"]
    write(tmp_path, {"class/ala.py": player("return True")})
    first = by_name(hold(OCZKO, entrants, tmp_path / "first", **rivals))
    write(tmp_path, {"class/ala.py": player("return view.total < 16")})
    later = {"previous": tmp_path / "first", "has_seed": False, "notify": notes.append, **rivals}
    second = by_name(hold(replace(OCZKO, seed=9), entrants[::-1], tmp_path / "second", **later))
    assert f"Reusing {60 if rivals else 16} rounds of unchanged entrants." in notes
    assert [row["games"] for row in second.values()] == [first["ala"]["games"]] * 3
    assert (second["ala"]["previous_rank"], second["ala"]["changed"]) == (3, True)
    assert isclose(second["limit:14"]["previous_rate"], first["limit:14"]["rate"])
    assert not second["limit:14"]["changed"]
    with open_store(tmp_path / "second") as store:
        reused = store.tables()[0].first_game
    assert read_game(tmp_path / "second", reused) == read_game(tmp_path / "first", reused)
    hold(replace(OCZKO, seed=9), entrants[1:], tmp_path / "third", **later | {"has_seed": True})
    assert "No earlier game can be reused, since these differ: `seed`." in notes


ORIGINAL = """
from karty.twentyone import Player
class Bot(Player):
    def wants_card(self, view):
        safe = [card for card in view.unseen if view.total + card.code // 4 <= 21]
        risk = 1 - len(safe) / len(view.unseen)
        if view.total < view.best_so_far:
            return True
        for earlier in view.earlier_totals:
            if earlier > 21 and view.total >= 12:
                return False
        return risk < 0.4 + 0.1 * (view.seats - view.seat)
"""
RENAMED = (
    ORIGINAL.replace("safe", "ok").replace("view", "v").replace("risk", "p").replace("Bot", "Mine")
)
DISGUISED = RENAMED.replace("        if v.", '        """My own."""  # Truly.\n\n        if  v.')
WORKSHEET = """Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Ala Nowak,,5.00,-,
Participant 2,Ola Lis,,5.00,-,
Participant 6,=Absent,2.00,5.00,-,
"""


@pytest.fixture(scope="module")
def semester(tmp_path_factory):
    folder, starter = tmp_path_factory.mktemp("semester"), OCZKO.game.starter
    work = {
        "Ala Nowak_1": ORIGINAL,
        "Ola Lis_2": DISGUISED,
        "Ewa Kot_3": starter,
        "Iza Wilk_4": starter.replace("16", "17 // (view.total != 20)"),
        "Ula Sowa_5": "from karty.twentyone import Croupier\nclass Mine(Croupier): pass",
    }
    write(
        folder / "class",
        {f"{name}_assignsubmission_file/bot.py": code for name, code in work.items()},
    )
    roster = write(folder, {"grades.csv": WORKSHEET}) / "grades.csv"
    with in_threads():
        options = {"grades": {2: 0, 5: 0.99}, "roster": roster, "max_faults": 99, "jobs": 1}
        options["sandbox"] = "auto"
        return folder / "out", tournament(
            "oczko", folder / "class", folder / "out", 24, 987654321, **options
        )


def test_a_renamed_copy_is_found_and_the_starter_makes_none(semester):
    out, result = semester
    assert result.as_dict()["similar"] == [["Ala Nowak", "Ola Lis"]]
    assert result.as_dict()["borrowed"] == {"Ula Sowa": "Croupier"}
    evidence = (out / "copies.html").read_text(encoding="utf-8")
    assert "<mark>        risk = 1 - len(safe) / len(view.unseen)</mark>" in evidence
    assert "<mark>from karty" not in evidence
    assert "Ala Nowak, Ola Lis" in result._repr_html_()


def test_the_worksheet_comes_back_filled_in(semester):
    out, result = semester
    filled = list(csv.reader(io.StringIO((out / "worksheet.csv").read_text(encoding="utf-8-sig"))))
    assert [row[:5] for row in filled[1:]] == [
        ["Participant 1", "Ala Nowak", "2", "5.00", "-"],
        ["Participant 2", "Ola Lis", "2", "5.00", "-"],
        ["Participant 6", "'=Absent", "2.00", "5.00", "-"],
    ]
    assert filled[1][5] == "Your strategy scored in 13 of 24 rounds (54.2%)."
    assert result.as_dict()["left_out"] == [{"name": "=Absent", "reason": "Handed in nothing."}]
    asked = [each["name"] for each in result.as_dict()["to_decide"]]
    assert asked == ["Ewa Kot", "Iza Wilk", "Ula Sowa"]
    assert repr(result).startswith("For you to decide:\n  Ewa Kot: Nobody on the roster has")


def test_feedback_names_no_classmate_and_the_classs_ranking_nobody(semester):
    out, result = semester
    ranking = (out / "ranking.html").read_text(encoding="utf-8")
    players = result.as_dict()["players"]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        for row in players:
            folder = f"{row['name']}_{row['id']}_assignsubmission_file_"
            page, game = (
                archive.read(f"{folder}/{name}").decode()
                for name in ("feedback.html", "game.jsonl")
            )
            assert [each["name"] for each in players if each["name"] in page + game + ranking] == [
                row["name"]
            ]
            assert "987654321" not in page + game + ranking
            assert page.partition("you are <b>")[2].partition("</b>")[0] in ranking
            assert ("ZeroDivisionError" in page + game) == (row["name"] == "Iza Wilk")
            assert next(iter(parse_records(game))).outcome


def test_feedback_has_the_students_habits(tmp_path):
    entrants = [write(tmp_path / "class", {"ala.py": player("return True")}), "croupier"]
    results = results_of(contest("oczko", games=40), entrants, tmp_path / "out")
    (habit, *_) = results.reviews[0].habits
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        assert habit.description in archive.read("ala/feedback.html").decode()
