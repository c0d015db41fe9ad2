import pytest

from karty.catalogue import GAMES
from karty.web.tables.bots.levels import strengths_of
from karty.web.tables.screens import SCREENS
from tests.web.serving import play_to_the_end


def names(client):
    return [player["name"] for player in client.state["players"]]


def test_every_game_has_a_screen():
    assert {game.area for game in GAMES} == set(SCREENS)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_one_request_starts_a_game_against_bots_of_every_strength(site, game):
    bots = [*strengths_of(game)][-3:] if game.name == "makao" else ["easy", "medium", "hard"]
    rules = {"max_turns": 16} if game.area == "makao" else {}
    ala = site.host(game=game.name, bots=bots, rules=rules)
    assert [player["bot"] for player in ala.state["players"]] == [None, *bots]
    assert rules.items() <= ala.state["rules"].items()
    play_to_the_end(ala)
    winners = [place == 1 for place in ala.play["places"]]
    assert [player["wins"] for player in ala.state["players"]] == winners


def test_guests_sit_down_rename_themselves_and_stand_up(site):
    ala = site.host()
    guest = site.visit(ala.table)
    assert (guest.state["you"], guest.state["host"]) == (None, False)
    guest.ask("sit", name="  Z\u0307aneta \t K ")
    assert (names(guest), guest.state["you"]) == (["Ala", "Żaneta K"], 1)
    assert guest.refusal("sit", name="ALA") == "name_taken"
    guest.ask("sit", name="Ola")
    assert names(guest) == ["Ala", "Ola"]
    guest.ask("remove", name="Ola")
    assert (names(guest), guest.state["you"]) == (["Ala"], None)


def test_a_name_must_be_short_visible_text(site):
    guest = site.visit(site.host().table)
    for name in ["", "  ", "x" * 21, "a\x1b[2J", "a\u202eb", "\u200b", "a\0"]:
        assert guest.refusal("sit", name=name) == "name"


def test_only_the_host_runs_the_table(site):
    ala = site.host()
    ola, spectator = site.visit(ala.table), site.visit(ala.table)
    ola.ask("sit", name="Ola")
    for client in (ola, spectator):
        assert client.refusal("start") == "host_only"
        assert client.refusal("add_bot", level="easy") == "host_only"
        assert client.refusal("configure", game="oczko") == "host_only"
    assert ola.refusal("remove", name="Ala") == "host_only"
    assert spectator.refusal("remove", name="Ola") == "host_only"
    ala.ask("remove", name="Ola")
    assert names(ala) == ["Ala"]


def test_a_guest_is_host_while_the_owner_is_away(serve):
    site = serve(grace=0)
    ala = site.host()
    ola = site.visit(ala.table)
    ola.ask("sit", name="Ola")
    ala.leave()
    ola.until(lambda state: state["host"])
    assert site.visit(ala.table, ala.token).state["host"]
    ola.until(lambda state: not state["host"])


def test_rules_that_cannot_be_played_are_refused_and_change_nothing(site):
    ala = site.host()
    assert ala.refusal("start") == "too_few_players"
    ala.ask("configure", rules={"stairs": True, "hand_size": 50})
    rules = ala.state["rules"]
    assert ala.refusal("configure", rules={"multiple": "single"}) == "contradiction.stairs"
    assert ala.refusal("configure", rules={"max_turns": 1001}) == "too_high"
    assert "Unknown option" in ala.ask("configure", rules={"cards": "os:system"})["reason"]
    assert "Unknown game" in ala.ask("configure", game="poker")["reason"]
    assert ala.refusal("configure", rounds=51) == "malformed"
    assert (ala.state["rules"], rules["stairs"]) == (rules, True)
    for _ in range(7):
        ala.ask("add_bot", level="easy")
    assert ala.refusal("add_bot", level="easy") == "no_seat"
    assert ala.refusal("start") == "too_few_cards"


def test_a_bot_is_named_only_by_its_strength(site):
    ala = site.host()
    for level in ["bot.py", "os:system", "expert:10000000", "own:bot.py"]:
        assert ala.refusal("add_bot", level=level) == "no_bot"
        assert site.create(ala.token, bots=[level]).status_code == 400


def test_a_running_game_cannot_be_changed(site):
    ala, *_ = site.seated("Ola")
    assert ala.refusal("sit", name="Ela") == "started"
    assert ala.refusal("configure", rules={"stairs": True}) == "started"
    assert ala.refusal("start") == "started"
    assert ala.refusal("rematch") == ala.refusal("reopen") == "not_over"


def test_a_rematch_waits_for_all_moves_the_seats_up_and_keeps_the_score(serve):
    ala, ola, spectator = serve("7H 7S 7D").seated("Ola", rules={"hand_size": 1})
    ala.move("7H")
    assert spectator.refusal("rematch") == "watching"
    ala.ask("rematch")
    ola.catch_up()
    assert (ola.state["number"], ola.state["players"][0]["ready"]) == (1, True)
    ola.send("rematch")
    ola.until(lambda state: state["number"] == 2)
    assert (names(ola), ola.state["events"][0]["n"]) == (["Ola", "Ala"], 1)
    ola.move("7H")
    ala.ask("reopen")
    assert ala.play is None
    assert [player["wins"] for player in ala.state["players"]] == [1, 1]


def test_a_rematch_does_not_wait_for_one_who_has_left(serve):
    ala, ola, _ = serve("7H 7S 7D", grace=0, bot_pause=60).seated("Ola", rules={"hand_size": 1})
    ala.move("7H")
    ala.ask("rematch")
    ola.leave()
    ala.until(lambda state: state["number"] == 2)


def test_a_bot_that_sits_a_game_out_comes_back_with_its_wins(serve):
    ala, _ = serve("9S 7H 7D").seated(bots=["master"], rules={"hand_size": 1, "play_drawn": False})
    ala.move("pass")
    ala.until(lambda state: state["play"]["places"])
    ala.ask("reopen")
    master = ala.state["players"][1]
    ala.ask("configure", game="oczko")
    substitute = ala.state["players"][1]
    assert (substitute["bot"], substitute["wins"]) == ("hard", 0)
    assert substitute["replaces"] == {"name": master["name"], "bot": "master"}
    for game, wanted in [("blackjack", substitute), ("makao", master), ("oczko", substitute)]:
        ala.ask("configure", game=game)
        assert ala.state["players"][1] == wanted
    assert (master["bot"], master["wins"]) == ("master", 1)


def test_people_queue_in_a_lobby_that_people_fill_and_get_the_next_free_seat(site):
    ala = site.host(game="mau-mau")
    *_, ula, iza = guests = [site.visit(ala.table) for _ in range(4)]
    for guest, name in zip(guests, ["Ola", "Ela", "Ula", "Iza"], strict=True):
        guest.ask("sit", name=name)
    assert (iza.state["you"], iza.state["left_waiting"]) == (None, ["Iza"])
    ula.ask("remove", name="Ula")
    assert iza.until(lambda state: not state["queue"])["you"] == 3
