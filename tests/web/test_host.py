"""Nobody can hold a table up: the turn clock, and what a host can do."""

from tests.web.serving import play_to_the_end

DEAL = "7H 7S JH AS 2C  9C 3C KS 10D 6S  7D  8D"
WIN = {"cards": "7H 7S 7C 7D"}


def table_of(site, client):
    return site.registry.open_tables[client.table].table


def run_out(site, client):
    """Let the running turn clock end now."""
    clock = table_of(site, client)._turn_clock
    clock._timer._loop.call_soon_threadsafe(clock._end)


def test_a_bot_stands_in_when_the_clock_runs_out_and_the_player_is_told_what_it_played(serve):
    ala, ola, _ = serve(DEAL, second=0.002).seated("Ola")
    ola.until(lambda state: state["play"]["question"])
    assert ola.player("Ala")["presence"] == "replaced"
    ala.until(lambda state: state["stand_in_events"])
    played = [each for each in ala.events if each["n"] in ala.state["stand_in_events"]]
    assert {(each["kind"], each["seat"]) for each in played} == {("play", 0)}
    ola.until(lambda state: state["paused"])  # Nobody is paying attention any more.
    assert not ola.state["timed"]


def test_the_seat_and_the_role_of_host_come_back_with_the_player(serve):
    site = serve(DEAL)
    ala, ola, _ = site.seated("Ola")
    assert (ola.state["clock"], ola.state["timed"], ola.player("Ala")["host"]) == (60, True, True)
    assert 50 < ola.state["seconds_left"] <= 60
    run_out(site, ala)
    ola.until(lambda state: state["play"]["question"])
    assert ola.state["host"]
    ala.catch_up()  # Pings are no sign of a person.
    assert ala.state["idle"]
    ala.ask("here")
    assert (ala.state["host"], ala.player("Ala")["presence"]) == (True, "here")


def test_neither_a_sign_of_life_nor_a_secret_draw_wins_time(serve):
    site = serve(DEAL, bot_pause=600)
    ala, *_ = site.seated("Ola")
    timer = table_of(site, ala)._turn_clock._timer
    ala.move("pass")
    ala.ask("here")
    assert table_of(site, ala)._turn_clock._timer is timer
    run_out(site, ala)
    ala.until(lambda state: state["idle"])
    ala.ask("here")
    assert table_of(site, ala).bot_due == "medium"


def test_there_is_no_clock_for_one_person_and_the_host_can_turn_it_off(site):
    assert not site.host(bots=["easy"]).state["timed"]
    ala, ola, _ = site.seated("Ola")
    assert ola.refusal("set_clock", seconds=0) == "host_only"
    assert ala.refusal("set_clock", seconds=1) == "malformed"
    ala.ask("set_clock", seconds=0)
    assert (ala.state["clock"], ala.state["timed"]) == (0, False)


def test_the_role_passes_on_from_an_idle_host_who_can_then_be_removed(serve):
    site = serve(host_patience=0.05)
    ala = site.host()
    ola = site.visit(ala.table)
    ola.ask("sit", name="Ola")
    ola.until(lambda state: state["host"])
    ola.ask("remove", name="Ala")
    ola.ask("add_bot", level="easy")
    assert ola.ask("start") is None
    assert ala.until(lambda state: state["play"])["you"] is None


def test_without_a_clock_an_idle_host_on_turn_can_be_played_for(serve):
    site = serve(DEAL, host_patience=600)
    ala, ola, _ = site.seated("Ola")
    ala.ask("set_clock", seconds=0)
    clock = table_of(site, ala)._host_clock
    clock._timer._loop.call_soon_threadsafe(clock._end)
    ola.until(lambda state: state["host"])
    ola.ask("hand_over", name="Ala")
    ola.until(lambda state: state["play"]["question"])


def test_a_rematch_waits_for_an_idle_player_only_as_long_as_the_clock(serve):
    site = serve(**WIN, bot_pause=600)
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 1})
    ala.move("7H")
    assert not ala.state["timed"]
    ola.ask("rematch")
    assert ola.state["timed"]
    run_out(site, ala)
    ola.until(lambda state: state["number"] == 2)


def test_the_host_ends_a_game_that_then_counts_for_nobody(site):
    ala, ola, _ = site.seated("Ola")
    assert ola.refusal("end", number=1) == "host_only"
    assert ala.refusal("end", number=0) == "stale"
    ala.ask("end", number=1)
    assert (ala.play, [each["wins"] for each in ala.state["players"]]) == (None, [0, 0])
    assert site.http.get(f"/api/tables/{ala.table}/games/1").status_code == 409
    ala.ask("start")
    assert ala.state["number"] == 2


def test_a_bot_finishes_the_game_of_one_who_is_removed(serve):
    ala, ola, _ = serve(DEAL).seated("Ola", rules={"max_turns": 8})
    ala.ask("remove", name="Ola")
    ola.catch_up()
    assert (ola.state["you"], ola.play["view"]["hand"]) == (None, [])
    play_to_the_end(ala)
    ala.send("rematch")
    ala.until(lambda state: state["number"] == 2)
    assert "Ola" not in [each["name"] for each in ala.state["players"]]
    assert len(ala.state["players"]) == 2


def test_a_watcher_queues_for_the_next_game_and_takes_a_bots_place_if_need_be(serve):
    site = serve("7H 8S 9S 10S 7D")
    ala, ela = site.seated(game="mau-mau", bots=["easy"] * 3, rules={"hand_size": 1})
    ela.ask("sit", name="Ela")
    assert (ela.state["you"], ela.state["queued"]) == (None, "Ela")
    ala.move("7H")
    ala.send("rematch")
    ela.until(lambda state: state["number"] == 2)
    assert (ela.state["you"], len(ela.state["players"]), ela.state["queue"]) == (2, 4, [])


def test_standing_up_keeps_the_wins_and_another_game_keeps_the_rules(serve):
    ala, *_ = serve(**WIN).seated("Ola", rules={"hand_size": 1})
    ala.move("7H")
    for kind, fields in [
        ("reopen", {}),
        ("configure", {"game": "oczko", "rounds": 9}),
        ("configure", {"game": "makao"}),
        ("remove", {"name": "Ala"}),
        ("sit", {"name": "Alicja"}),
    ]:
        assert ala.ask(kind, **fields) is None
    assert (ala.player("Alicja")["wins"], ala.state["rules"]["hand_size"]) == (1, 1)
    ala.ask("configure", game="oczko")
    assert ala.state["rounds"] == 9


def test_more_players_than_a_game_seats_are_refused_with_the_reason(site):
    ala = site.host()
    for _ in range(4):
        ala.ask("add_bot", level="easy")
    ala.ask("configure", game="mau-mau")
    assert ala.refusal("start") == "too_many_players"


def test_the_first_page_learns_how_its_tables_stand(serve):
    site = serve(**WIN)
    token = site.token()
    wanted = [{}, {"bots": ["easy"]}, {"bots": ["easy"], "rules": {"hand_size": 1}}]
    tables = [site.create(token, **each).json()["table"] for each in wanted]
    site.visit(tables[-1], token).move("7H")
    asked = {"tables": [*tables, "gone", site.host().table]}
    headers = {"cookie": f"karty_token={token}"}
    found = site.http.post("/api/tables/summaries", json=asked, headers=headers).json()["tables"]
    assert [each["stage"] for each in found] == ["lobby", "playing", "over"]
