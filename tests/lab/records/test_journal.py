from dataclasses import replace

import pytest

from karty import KartyError
from karty.lab.records import lines_since, read_records
from karty.lab.records.journal import Journal
from karty.lab.records.run_file import open_for_run
from tests.lab.records.games import recorded


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda _: tmp_path / "data")


def never(*moved):
    raise AssertionError(moved)


def test_each_move_is_added_and_games_follow_each_other(tmp_path):
    path = tmp_path / "game.jsonl"
    journal = Journal.create(path)
    for record in (recorded(steps=0), recorded(steps=3), recorded()):
        journal.save(record, never)
        assert list(read_records(path)) == [record]
    journal.start_next_game()
    journal.save(recorded(number=1), never)
    assert list(read_records(path)) == [recorded(), recorded(number=1)]


def test_no_file_is_overwritten(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(KartyError, match="exists already"):
        Journal.create(path)
    assert path.read_text() == "mine"


def test_a_cut_file_in_utf_16_is_reopened_with_its_earlier_games(tmp_path):
    path = tmp_path / "game.jsonl"
    text = recorded("oczko").text() + recorded(steps=4).text()
    path.write_bytes(text.encode("utf-16")[:-9])
    Journal.reopen(path, read_records(path, warn=print)).save(recorded(), never)
    assert list(read_records(path)) == [recorded("oczko"), recorded()]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("mishap", [lambda path: path.unlink(), lambda path: path.write_text("x")])
def test_the_game_moves_to_a_spare_file_if_its_own_is_lost(tmp_path, mishap):
    path, moves = tmp_path / "game.jsonl", []
    journal = Journal.create(path)
    journal.save(recorded(steps=1), never)
    mishap(path)
    journal.save(recorded(steps=2), lambda *moved: moves.append(moved))
    journal.save(recorded(), never)
    ((lost, _, spare),) = moves
    assert (lost, spare.parent) == (path, tmp_path / "data" / "games")
    assert list(read_records(spare)) == [recorded()]


def test_a_game_that_no_folder_takes_is_kept_as_text(tmp_path, monkeypatch):
    (tmp_path / "data").touch()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "data"))
    journal = Journal()
    journal.save(recorded(), never)
    assert journal.unsaved == recorded().text()


@pytest.mark.parametrize(("name", "rounds"), [("makao", 1), ("blackjack", 3)])
def test_the_lines_of_each_move_add_up_to_the_record(tmp_path, name, rounds):
    record, path = recorded(name, rounds=rounds), tmp_path / "game.jsonl"
    journal, start = Journal.create(path), recorded(name, rounds=rounds, steps=0)
    journal.save(start, never)
    logged = len(start.log)
    for match in record.steps():
        journal.add(lines_since(match, logged), never)
        logged = len(match.log)
    assert lines_since(match, logged) == []
    assert path.read_text(encoding="utf-8") == record.text()


@pytest.mark.parametrize(
    "later",
    [
        replace(recorded(), strategies=("human", "random")).text(),
        replace(recorded(), seed=None).text(),
        replace(recorded(), players=("random", "human#2")).text(),
        "My notes\non this game\n",
    ],
    ids=["played", "on the server", "simulated with a person", "notes"],
)
def test_a_run_keeps_a_file_that_holds_more_than_simulated_games(tmp_path, later):
    path, data = tmp_path / "joined.jsonl", (recorded().text() + later).encode()
    path.write_bytes(data)
    with pytest.raises(KartyError, match="left as it is"), open_for_run(path):
        pass
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], data)


def test_one_run_at_a_time_writes_a_record(tmp_path):
    path = tmp_path / "games.jsonl"
    for _ in range(2):
        with open_for_run(path) as first:
            first.write(recorded().text())
            first.flush()
            with pytest.raises(KartyError, match="Another run"), open_for_run(path):
                pass
        assert list(read_records(path)) == [recorded()]
    assert list(tmp_path.iterdir()) == [path]
