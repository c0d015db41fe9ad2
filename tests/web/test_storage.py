import sqlite3
import sys
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from karty.core.errors import InputError
from karty.web.tables.storage import Storage
from tests.web.serving import HASTY, Site, play_to_the_end, server_in_thread, wait_until

PINNED = Path(__file__).with_name("schema-1.sql")
DEAL = "7H 7S JH AS 2C  9C 3C KS 10D 6S  7D  8D"


def run_sql(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


def test_every_table_goes_on_after_kill_9(process):
    site = Site(process.url)
    with site.cleanup:
        tables = [site.seated("Ola", game=game)[:2] for game in ("makao", "blackjack")]
        for people in tables:
            for _ in range(3):
                for client in people:
                    client.catch_up()
                    if client.play["question"]:
                        client.move(client.play["legal"][-1])
        people = [client for table in tables for client in table]
        for client in people:
            client.catch_up()
        waiting = site.host(name="Ela")
        process.kill()
        process.start()
        back = [site.visit(client.table, client.token) for client in [*people, waiting]]
        for before, after in zip([*people, waiting], back, strict=True):
            assert (after.state["you"], after.play) == (before.state["you"], before.play)
            assert [each["kind"] for each in after.events] == [
                each["kind"] for each in before.events
            ]
        on_turn = [client for client in back[:-1] if client.play["question"]]
        assert [client.move(client.play["legal"][-1]) for client in on_turn] == [None, None]


def test_nobody_hears_of_a_move_until_it_is_stored(serve):
    site = serve(DEAL)
    ala, ola, _ = site.seated("Ola")
    table, disk = site.registry.open_tables[ala.table].table, threading.Event()
    site.storage._thread.submit(disk.wait)
    try:
        ala.send("move", question=ala.play["question"], actions=["7H"])
        wait_until(table.lock.locked)
        assert site.visit(ala.table).play["view"]["pile"] == ["7D"]
        for client in (ala, ola):
            with pytest.raises(TimeoutError):
                client.socket.recv(0.05)
    finally:
        disk.set()
    assert ola.until(lambda state: state["play"]["question"])["play"]["view"]["pile"][-1] == "7H"


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(serve, database):
    ala, ola, _ = serve(DEAL).seated("Ola")
    before = ala.play
    run_sql(
        database,
        "CREATE TRIGGER full BEFORE INSERT ON lines BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
    )
    assert ala.move("7H")["code"] == "web.refusal.storage"
    assert (ala.play, ola.catch_up()) == (before, [])
    run_sql(database, "DROP TRIGGER full")
    assert ala.move("7H") is None


def test_a_database_of_schema_1_goes_on(database, serve):
    run_sql(database, PINNED.read_text(encoding="utf-8"))
    site = serve(limits=replace(HASTY, days_kept=10**6))
    ala, ola = site.visit("pinned", "A" * 43), site.visit("pinned", "O" * 43)
    assert [(each["name"], each["wins"]) for each in ala.state["players"]][::2] == [
        ("Żaneta", 0),
        ("Ala", 1),
    ]
    assert (ala.state["number"], ala.state["you"], ala.state["rules"]["stairs"]) == (2, 2, True)
    assert (ala.state["rules"]["call"], ala.state["clock"]) == ("makao", 60)
    assert ola.play["view"]["drawn"] == "8D"
    assert site.http.get("/api/tables/pinned/games/1").status_code == 200
    play_to_the_end(ala, ola)


def test_a_database_of_schema_2_goes_on(database, serve):
    run_sql(database, PINNED.with_name("schema-2.sql").read_text(encoding="utf-8"))
    site = serve(limits=replace(HASTY, days_kept=10**6))
    ala = site.visit("pinned", "A" * 43)
    assert (ala.state["game"], ala.state["clock"], ala.state["queue"]) == ("prsi", 120, ["Ela"])
    assert ala.player("Ola")["vacated"]
    play_to_the_end(ala)
    ala.ask("reopen")
    ala.ask("configure", game="makao")
    assert ala.state["rules"]["stairs"]


def test_old_tables_are_forgotten_with_their_games(database):
    with server_in_thread(database) as site:
        old, recent = site.host(bots=["easy"]).table, site.host().table
    run_sql(database, f"UPDATE tables SET changed = changed - 31 * 86400 WHERE id = '{old}'")
    with server_in_thread(database) as site:
        assert site.visit(old).greeting["code"] == "web.refusal.no_table"
        assert site.visit(recent).state
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM lines").fetchone() == (0,)


def test_a_damaged_table_is_refused_without_naming_its_cards(site, database):
    token = site.token()
    table = site.create(token, bots=["easy"]).json()["table"]
    run_sql(database, "UPDATE lines SET line = replace(line, '7H', '7S')")
    reason = "The stored table is damaged, and cannot be opened"
    assert site.visit(table).greeting["reason"] == reason
    assert site.http.get(f"/api/tables/{table}/games/1").json()["reason"] == reason


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (PINNED.read_text(encoding="utf-8") + "PRAGMA user_version = 4;", "of schema 4.*Upgrade"),
        ("CREATE TABLE recipes (name);", "not a database of karty serve"),
    ],
    ids=["newer", "foreign"],
)
def test_a_database_that_cannot_be_used_is_refused_and_left_alone(database, script, reason):
    run_sql(database, script)
    before = database.read_bytes()
    with pytest.raises(InputError, match=reason):
        Storage(database)
    assert database.read_bytes() == before


def test_a_path_that_cannot_be_a_database_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("These are my notes, and no database.")
    for name, reason in [
        ("notes.txt", "file is not a database"),
        ("", "it is a folder"),
        ("nowhere/tables.sqlite", "its folder does not exist"),
    ]:
        with pytest.raises(InputError, match=reason):
            Storage(tmp_path / name)


def test_two_servers_cannot_share_a_database(database):
    with closing(Storage(database)), pytest.raises(InputError, match="Another karty serve"):
        Storage(database)
    Storage(database).close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_new_database_is_private_and_survives_a_power_cut(tmp_path):
    with closing(Storage(tmp_path / "tables.sqlite")) as storage:
        assert storage._database.execute("PRAGMA synchronous").fetchone() == (2,)  # 2 is FULL.
    assert (tmp_path / "tables.sqlite").stat().st_mode & 0o077 == 0
