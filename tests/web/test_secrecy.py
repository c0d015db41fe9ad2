"""What the real traffic gives away."""

import hashlib
import json
import random
import re

import pytest

from karty.lab.records import parse_records
from tests.web.serving import Stacked, play_to_the_end, server_in_thread

CARD = re.compile(r"(?<![\w*])(10|[2-9JQKA])([HDCS♥♦♣♠])(?!\w)")
SUIT_LETTERS = str.maketrans("♥♦♣♠", "HDCS")


def cards_named(text):
    return {rank + suit.translate(SUIT_LETTERS) for rank, suit in CARD.findall(text)}


def known_by_event_count(record, seat):
    """For each length of the seat's events, the cards that it has held or seen on the pile."""
    known, by_count = set(), {}
    for match in record.steps():
        view = match.view(seat)
        buried = [event.cards[0] for event in view.history if event.kind == "bury"]
        known |= set(map(str, (*view.hand, *view.pile, *buried)))
        by_count[len(view.history)] = set(known)
    return by_count


@pytest.mark.parametrize("seed", range(3))
def test_no_message_holds_a_hidden_card_or_a_token(serve, seed):
    site, rng = serve(shuffler=Stacked(seed=seed)), random.Random(seed)
    clients = site.seated("Ola", bots=["easy"], rules={"max_turns": 60})
    assert site.http.get(f"/api/tables/{clients[0].table}/games/1").status_code == 409
    play_to_the_end(*clients, pick=rng.choice)
    record = next(parse_records(site.http.get(f"/api/tables/{clients[0].table}/games/1").text))
    assert record.seed is None
    tokens = [client.token for client in clients]
    secrets = tokens + [hashlib.sha256(token.encode()).hexdigest() for token in tokens]
    for client in clients:
        known, told = known_by_event_count(record, client.state["you"]) | {0: set()}, 0
        for text in client.traffic:
            told += len(json.loads(text)["events"])
            assert cards_named(text) <= known[told]
            assert not any(secret in text for secret in secrets)
        assert cards_named("".join(client.traffic)) == known[told]
        assert [event["n"] for event in client.events] == list(range(1, told + 1))


def traffic_of_others(tmp_path, cards, moves, name, **table):
    """All that Ola and a spectator are sent while Ala makes these moves."""
    with server_in_thread(tmp_path / name, shuffler=Stacked(cards)) as site:
        ala, ola, spectator = site.seated("Ola", **table)
        for move in moves:
            assert ala.move(*move.split()) is None
        for client in (ola, spectator):
            client.catch_up()
        assert ola.play["question"]
        return ola.traffic, spectator.traffic


OLAS = "9C 3C KS 10D 6S"


@pytest.mark.parametrize(
    ("one", "other", "table"),
    [
        pytest.param(
            (f"7H 7S JH AS 2C {OLAS} 7D", ["7H"]),
            (f"7H 8S JH AS 2C {OLAS} 7D", ["7H"]),
            {},
            id="a further card that is kept",
        ),
        pytest.param(
            (f"7H 7S JH AS 2C {OLAS} 7D 8D", ["pass", "end"]),
            (f"7H 7S JH AS 2C {OLAS} 7D 8S", ["pass"]),
            {},
            id="a drawn card that fits and is kept",
        ),
        pytest.param(
            ("KH KS KD", ["take", "take", "take"]),
            ("2H", ["take", "stand"]),
            {"game": "blackjack"},
            id="closed cards: how many, and whether they passed 21",
        ),
    ],
)
def test_others_are_sent_the_same_bytes_whatever_the_secret(tmp_path, one, other, table):
    assert traffic_of_others(tmp_path, *one, "one", **table) == traffic_of_others(
        tmp_path, *other, "other", **table
    )


def test_a_pending_drawn_card_is_hidden_from_newcomers_and_after_a_restart(database):
    with server_in_thread(database, shuffler=Stacked(f"7H 7S JH AS 2C {OLAS} 7D 8D")) as site:
        ala, ola, spectator = site.seated("Ola")
        before = ola.play, spectator.play
        ala.move("pass")
        assert (site.visit(ala.table, ola.token).play, site.visit(ala.table).play) == before
    with server_in_thread(database) as site:
        assert (site.visit(ala.table, ola.token).play, site.visit(ala.table).play) == before
        assert site.visit(ala.table, ala.token).play["view"]["drawn"] == "8D"


def heard_while_ola_thinks(path, drawn, calls):
    """What Ala and Ela are sent about their calls, whether or not Ola has secretly drawn."""
    with server_in_thread(path, shuffler=Stacked("7H 9S  2C 3C  4C 5C  7D  8H")) as site:
        ala, ola, ela, _ = site.seated("Ola", "Ela", rules={"hand_size": 2})
        ala.move("7H")
        if drawn:
            ola.move("pass")
        for seat, action in calls:
            (ala, ola, ela)[seat].ask("call", number=1, action=action, id=7)
        for client in (ala, ela):
            client.catch_up()
        heard = [re.sub(r'"seconds_left":\d+', "", text) for text in ala.traffic + ela.traffic]
        shown = ela.play["calls"]
        ola.move("end" if drawn else "pass")
        if ola.play["question"]:
            ola.move("end")
        ela.catch_up()
        return heard, shown, ela.play["view"]["hand_sizes"][0], ela.play["calls"]


@pytest.mark.parametrize(
    ("calls", "cards"),
    [([[2, "catch:0"], [2, "catch:0"], [0, "makao:0"]], 6), ([[0, "makao:0"], [2, "catch:0"]], 1)],
)
def test_a_call_is_acknowledged_alike_whether_or_not_a_drawn_card_is_pending(
    tmp_path, calls, cards
):
    pending = heard_while_ola_thinks(tmp_path / "one", True, calls)
    assert pending == heard_while_ola_thinks(tmp_path / "other", False, calls)
    assert pending[1:] == (calls[:1], cards, [])


def test_a_catch_that_a_secret_draw_has_beaten_is_not_refused(serve):
    ala, ola, _ = serve("4H 9S  2C 3C  7H  8H").seated("Ola", rules={"hand_size": 2})
    ala.move("4H")
    ola.move("pass")
    ala.move("pass")
    assert ola.ask("call", number=1, action="catch:0") is None
    assert ola.play["calls"] == [[1, "catch:0"]]
    ala.move("end")
    ola.catch_up()
    assert ola.play["view"]["hand_sizes"] == [2, 2]


def test_makao_said_while_a_drawn_card_is_pending_counts_at_once(serve):
    ala, ola, _ = serve("7H 9S  2C 3C  7D  8H").seated("Ola", rules={"hand_size": 2})
    ala.move("7H")
    ola.move("pass")
    assert ala.ask("call", number=1, action="makao:0") is None
    assert ola.refusal("call", number=1, action="catch:0") == "makao.refusal.no_catch"


def test_links_and_tokens_are_long_and_random_and_tokens_are_not_stored(site, database):
    hosts = [site.host(), site.host()]
    assert hosts[0].table != hosts[1].table
    assert hosts[0].token != hosts[1].token
    assert (len(hosts[0].table), len(hosts[0].token)) == (22, 43)
    assert "httponly" in site.http.get("/").headers["set-cookie"].lower()
    stored = b"".join(path.read_bytes() for path in database.parent.glob("*.sqlite*"))
    assert hosts[0].table.encode() in stored
    assert hosts[0].token.encode() not in stored


def test_a_stranger_with_no_token_holds_no_seat_not_even_a_bots(site):
    ala = site.host()
    ala.ask("add_bot", level="easy")
    stranger = site.visit(ala.table, "short")
    assert stranger.state["you"] is None
    assert stranger.refusal("sit", name="Ola") == "no_cookie"
    assert site.create("short").json()["code"] == "web.refusal.no_cookie"
