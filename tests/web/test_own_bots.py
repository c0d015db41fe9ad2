"""`karty serve --bot`."""

import subprocess
import sys

import httpx
import psutil
import pytest

from karty.lab.records import parse_records
from karty.web.own_bots import OwnBots
from tests.web.serving import ServerProcess, Stacked, play_to_the_end, server_in_thread, wait_until

DEAL = "7H 7S JH AS 2C  9C 3C KS 10D 6S  7D  8C"
BOT = """
import os
from karty.makao import Strategy

class Shy(Strategy):
    def best_move(self, cards, effect, top):
        if len(cards) == 7:
            os._exit(3)
        return []
"""


@pytest.fixture(scope="module")
def bot_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("bots") / "shy.py"
    path.write_text(BOT, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def own_bots(bot_file):
    return OwnBots([str(bot_file)])


def test_it_plays_apart_from_the_server_and_its_fault_costs_one_seat(serve, own_bots, caplog):
    before = set(psutil.Process().children())
    site = serve(DEAL, own_bots=own_bots)
    ala = site.host(bots=["own:shy"], rules={"max_turns": 30, "play_drawn": False})
    while not ala.player("shy")["fault"]:
        if ala.play["question"]:
            ala.move("pass")
        else:
            ala.receive()
    assert (ala.player("shy")["fault"], ala.play["view"]["hand_sizes"][1]) == ("exit", 7)
    assert "The bot shy ended its process, with status 3" in caplog.text
    assert ala.player("shy")["fault_reason"] is None  # It could name the bot's cards.
    play_to_the_end(ala)
    assert any(each["kind"] == "play" and each["seat"] == 1 for each in ala.events)
    wait_until(lambda: set(psutil.Process().children()) <= before)


def test_its_fault_is_stored_with_the_game_and_its_stand_in_wins_nothing(database, own_bots):
    with server_in_thread(database, own_bots=own_bots, shuffler=Stacked(DEAL)) as site:
        ala = site.host(bots=["own:shy"], rules={"max_turns": 60, "play_drawn": False})
        for _ in range(3):
            ala.until(lambda state: state["play"]["question"])
            ala.move("pass")
        ala.until(lambda state: state["players"][1]["fault"])
    with server_in_thread(database, own_bots=own_bots) as site:
        ala = site.visit(ala.table, ala.token)
        assert ala.player("shy")["fault"] == "exit"
        play_to_the_end(ala, pick=lambda legal: legal[-1])
        (record,) = parse_records(site.http.get(f"/api/tables/{ala.table}/games/1").text)
    assert record.resume().outcome().places == (2, 1)
    assert (record.outcome.places, ala.play["places"]) == ((1, 2), [1, 2])
    assert [each["wins"] for each in ala.state["players"]] == [1, 0]
    (fault,) = record.faults
    assert (fault.seat, fault.kind, fault.step, fault.stand_in) == (1, "exit", 5, "heuristic")
    assert ala.player("shy")["fault_reason"] == fault.detail == "ended its process, with status 3"


def test_its_process_ends_with_the_table_and_a_bot_stands_in_once_it_is_not_given(
    database, own_bots
):
    before = set(psutil.Process().children())
    with server_in_thread(database, own_bots=own_bots) as site:
        ala = site.host(bots=["own:shy"], rules={"play_drawn": False})
        ala.move("pass")
        ala.until(lambda state: state["play"]["question"])
        assert set(psutil.Process().children()) - before
        ala.leave()
        wait_until(lambda: set(psutil.Process().children()) <= before)
    with server_in_thread(database) as site:
        ala = site.visit(ala.table, ala.token)
        ala.move("pass")
        ala.until(lambda state: state["play"]["question"])
        assert ala.player("shy")["fault"] == "load"


def test_it_is_offered_only_for_its_games_and_no_page_can_name_code(serve, own_bots, bot_file):
    ala = serve(own_bots=own_bots).host()
    for level in ("shy", "shy.py", "own:shy.py", "own:os:system"):
        assert ala.refusal("add_bot", level=level) == "no_bot"
    for _ in range(2):
        ala.ask("add_bot", level="own:shy")
    assert [each["name"] for each in ala.state["players"]] == ["Ala", "shy", "shy 2"]
    ala.ask("configure", game="oczko")
    assert [each["bot"] for each in ala.state["players"]] == [None, "hard", "hard"]
    assert ala.refusal("add_bot", level="own:shy") == "no_bot"
    ala.ask("configure", game="prsi")
    assert [each["name"] for each in ala.state["players"]] == ["Ala", "shy", "shy 2"]


def test_a_built_in_bot_gives_its_seat_to_a_person_before_it_does(serve, own_bots):
    site = serve(own_bots=own_bots)
    ala = site.host(game="mau-mau")
    for level in ("easy", "hard", "own:shy"):
        ala.ask("add_bot", level=level)
    ola = site.visit(ala.table)
    ola.ask("sit", name="Ola")
    assert [each["bot"] for each in ola.state["players"]] == [None, "easy", "own:shy", None]


def test_the_flag_can_be_repeated(database, bot_file):
    server = ServerProcess(database, "--bot", str(bot_file), "--bot", "limit:19")
    try:
        games = httpx.get(f"{server.url}api/catalogue", trust_env=False).json()["games"]
    finally:
        server.kill()
    own = {game["name"]: game["levels"][-1] for game in games}
    assert (own["prsi"], own["oczko"]) == ("own:shy", "own:limit:19")


def test_a_bot_that_cannot_be_loaded_stops_the_start_with_the_cause(tmp_path):
    (tmp_path / "broken.py").write_text("import nothing_at_all\n")
    command = [sys.executable, "-m", "karty", "serve", "--port=0", "--bot", "broken.py"]
    done = subprocess.run([*command, "--database=db"], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 2
    assert "nothing_at_all" in done.stderr
