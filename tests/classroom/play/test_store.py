import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from karty.classroom.folder import read_game
from karty.classroom.scale import Scale
from karty.core.errors import InputError
from tests.classroom.processes import stored_games
from tests.classroom.submissions import (
    LAST_FIT,
    contest,
    hold,
    notebook,
    results_of,
    rows,
    strategy,
    write,
)

# What the pinned folder was made from. Neither it nor these may ever change.
TERMS = contest(seed=2**64 - 1, games=4, rules={"jokers": 1}, faults=2)
CLASS = {
    "Łucja.py": strategy("return legal_cards(cards, effect, top)[:1]"),
    "broken.py": "class",
    "crasher.py": strategy("assert len(cards) == 5\nreturn []"),
}


def pinned(folder, then="", script="format_1.sql"):
    with closing(sqlite3.connect(folder / "tournament.sqlite")) as db:
        db.executescript(Path(__file__).with_name(script).read_text("utf-8") + then)
    return folder


def resumed(folder):
    standings = hold(TERMS, [write(folder / "class", CLASS), "random"], folder)
    return [(row["name"], row["games"], row["wins"], row["faults"]) for row in rows(standings)]


STANDINGS = [("Łucja", 4, 2, 0), ("random", 4, 2, 0), ("broken", 0, 0, 1), ("crasher", 0, 0, 2)]


def test_a_folder_of_format_1_opens(tmp_path):
    assert resumed(pinned(tmp_path)) == STANDINGS
    record = read_game(tmp_path, 0)
    assert (record.seed, record.rules.jokers) == (2**64 - 1, 1)
    assert set(record.players) == {"crasher", "Łucja"}
    assert record.outcome.scores[record.players.index("Łucja")] == 1
    assert [fault.kind for fault in record.faults] == ["crash"]


def test_an_unfinished_folder_of_format_1_resumes(tmp_path):
    assert resumed(pinned(tmp_path, "DELETE FROM games WHERE number > 1;")) == STANDINGS
    assert resumed(tmp_path) == STANDINGS


# The cache is too small for the write, so part of it reaches the file before any commit.
DYING_WRITER = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE games SET moves = hex(zeroblob(50000))")
os._exit(0)
"""


@pytest.mark.parametrize(
    "read",
    [resumed, stored_games, lambda folder: read_game(folder, 1)],
    ids=["resume", "count", "replay"],
)
def test_a_write_that_was_cut_short_is_undone(tmp_path, read):
    database = pinned(tmp_path) / "tournament.sqlite"
    expected, whole = read(tmp_path), database.read_bytes()
    subprocess.run([sys.executable, "-c", DYING_WRITER, database], check=True)
    assert database.read_bytes() != whole
    assert read(tmp_path) == expected


def test_reading_a_folder_of_format_1_changes_nothing(tmp_path):
    before = (pinned(tmp_path) / "tournament.sqlite").read_bytes()
    assert read_game(tmp_path, 1).number == 1
    with pytest.raises(InputError, match="the file of Łucja has changed"):
        hold(
            TERMS,
            [write(tmp_path / "class", CLASS | {"Łucja.py": strategy("0")}), "random"],
            tmp_path,
        )
    assert (tmp_path / "tournament.sqlite").read_bytes() == before


def test_format_1_goes_on_with_the_names_and_files_that_it_began_with(tmp_path):
    """It entered a test's dummy, kept Moodle's suffix, and could not read a notebook."""
    moodle = "broken_7_assignsubmission_file_x"
    files = {
        "Łucja/test_bot.py": CLASS["Łucja.py"],
        "Łucja/bot.py": strategy("return []"),
        f"{moodle}.py": CLASS["broken.py"],
        "crasher.py": CLASS["crasher.py"],
        "late.ipynb": "{}",
    }
    change = "DELETE FROM games WHERE number > 1;"
    change += f"UPDATE entrants SET name = '{moodle}' WHERE number = 0;"
    results = results_of(
        TERMS, [write(tmp_path / "class", files), "random"], pinned(tmp_path, change)
    )
    first = rows(results.standings)[0]
    assert (first["name"], first["file"], first["wins"]) == ("Łucja", "test_bot.py", 2)
    assert [name for name, _ in results.left_out] == [moodle, "late"]


# What the pinned folder of format 2 was made from. Its seed is as short as that release drew them.
TERMS_2 = replace(contest(seed=3141592653, games=6), scale=Scale.parse("2=0"))
CLASS_2 = {
    "ala/src/bot.py": strategy(),
    "ala/log.txt": "from a run of her own",
    "iza/bot.py": TERMS.game.starter,
    "iza/testowy_bot.py": strategy("return []"),
    "ola.ipynb": notebook(strategy(LAST_FIT)),
    "ula/a.py": strategy(),
    "ula/b.py": strategy("return []"),
}


@pytest.mark.parametrize("last_game", [17, 8, -1])
def test_a_folder_of_format_2_goes_on_with_what_it_began_with(tmp_path, last_game):
    """Work that is read differently now keeps its games, but gets no grade."""
    pinned(tmp_path, f"DELETE FROM games WHERE number > {last_game};", "format_2.sql")
    for _ in ("upgraded", "read again"):
        work = [write(tmp_path / "class", CLASS_2)]
        results = results_of(TERMS_2, work, tmp_path, has_seed=False, against=["random"])
        found = [(r["name"], r["file"], r["wins"], r["grade"]) for r in rows(results.standings)]
        assert found == [
            ("ola", "ola.ipynb", 2, None),
            ("ala", "src/bot.py", 1, "2"),
            ("iza", "bot.py", 1, None),
            ("ula", None, 0, None),
        ]
        assert [each.name for each in results.to_decide] == ["ola", "iza", "ula"]
        assert results.aliases["ala"] == "Ivory Marten"
    assert read_game(tmp_path, 0).seed == TERMS_2.seed
    write(tmp_path / "class", {"ala/src/bot.py": strategy(LAST_FIT)})
    with pytest.raises(InputError, match="the file of ala has changed"):
        results_of(TERMS_2, work, tmp_path, against=["random"])


def test_a_folder_of_format_1_keeps_its_reasons_as_they_were_stored(tmp_path):
    work = [write(tmp_path / "class", CLASS), "random"]
    pinned(tmp_path)
    found = rows(hold(TERMS, work, tmp_path, language="pl"))
    assert [(row["name"], row["games"], row["wins"], row["faults"]) for row in found] == STANDINGS
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        page = archive.read("crasher/feedback.html").decode()
    assert "Awaria:</b> raised AssertionError" in page


def test_an_old_folder_hands_on_its_aliases_but_not_its_seed(tmp_path):
    before = (pinned(tmp_path, script="format_2.sql") / "tournament.sqlite").read_bytes()
    work = write(tmp_path / "class", {k: v for k, v in CLASS_2.items() if "log" not in k})
    terms, options = replace(TERMS_2, seed=2**63), {"against": ["random"], "previous": tmp_path}
    results = results_of(terms, [work], tmp_path / "next", has_seed=False, **options)
    assert (results.as_dict()["seed"], results.aliases["ala"]) == (str(2**63), "Ivory Marten")
    changed = {row["name"]: row["changed"] for row in rows(results.standings)}
    assert (changed["ala"], changed["iza"]) == (False, True)
    assert (tmp_path / "tournament.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("PRAGMA user_version = 4;", "is of format 4.*Upgrade karty"),
        ("PRAGMA application_id = 7;", "another program's database"),
        ("DROP TABLE games;", "is damaged"),
        ("UPDATE games SET entrants = '[';", "is damaged"),
        ("UPDATE games SET moves = '0 *';", "Game 0 of .* is damaged"),
    ],
)
def test_a_newer_or_damaged_store_is_refused(tmp_path, change, said):
    with pytest.raises(InputError, match=said):
        read_game(pinned(tmp_path, change), 0)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    write(tmp_path, {"tournament.sqlite": "my notes " * 20})
    with pytest.raises(InputError, match="is not a tournament's"):
        resumed(tmp_path)
    assert (tmp_path / "tournament.sqlite").read_text() == "my notes " * 20
