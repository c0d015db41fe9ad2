import json
import socket
from contextlib import suppress
from dataclasses import replace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from karty.web.limits import RateLimit, ServerLimits
from tests.web.serving import HASTY, play_to_the_end, wait_until

ANOTHER_SITE = "http://127.0.0.1:1"


def last_words(client):
    """The refusal with which the server hangs up."""
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        while True:
            message = client.receive()
    return message["code"].removeprefix("web.refusal.")


def test_another_sites_page_is_refused(site):
    ala = site.host()
    for origin in (ANOTHER_SITE, "null", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            site.visit(ala.table, ala.token, origin=origin)
        for path in ("/api/tables", "/api/review"):
            assert site.http.post(path, headers={"origin": origin}).status_code == 403
    assert site.visit(ala.table, ala.token, origin=site.url.rstrip("/")).state["you"] == 0


def test_every_response_carries_the_content_security_policy(site):
    for path in ("/", "/t/any", "/static/js/main.js", "/api/catalogue", "/nowhere"):
        policy = site.http.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
    assert site.http.get("/docs").status_code == 404
    assert site.http.get("/static/%2e%2e/app.py").status_code == 404


def test_behind_a_proxy_with_tls_the_cookie_is_secure(site):
    assert "Secure" not in site.http.get("/").headers["set-cookie"]
    proxied = site.http.get("/", headers={"x-forwarded-proto": "https"})
    assert "Secure" in proxied.headers["set-cookie"]


def test_malformed_messages_are_refused_and_the_connection_goes_on(site):
    ala = site.host()
    lone_surrogate = json.dumps({"type": "sit", "name": "\ud800"})
    extra_field = json.dumps({"type": "hint", "question": "1.0", "play_outs": 10**9})
    for data in [
        "",
        "{",
        "[" * 4000,
        "7",
        '{"type": "eval"}',
        b"\xff",
        lone_surrogate,
        extra_field,
    ]:
        ala.socket.send(data)
        assert ala.receive()["code"] == "web.refusal.malformed"
    assert ala.ask("add_bot", level="easy") is None


def test_a_message_that_is_too_large_is_refused(site):
    ala = site.host()
    ala.send("sit", name="x" * 5000)
    assert last_words(ala) == "too_large"
    assert site.create(ala.token, name="x" * 5000).status_code == 413
    huge = site.visit(ala.table)
    huge.socket.send("x" * 70_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        huge.receive()


def test_rates_are_limited(serve):
    few = RateLimit(3, 0)
    site = serve(
        limits=ServerLimits(messages=few, new_tables=few, visits=few, uploads=RateLimit(0, 0))
    )
    ala = site.host()
    for _ in range(4):
        ala.send("ping")
    assert last_words(ala) == "too_fast"
    assert [site.create(ala.token).status_code for _ in range(3)] == [200, 200, 429]
    greetings = [site.visit(ala.table).greeting.get("code") for _ in range(3)]
    assert greetings == [None, None, "web.refusal.too_fast"]
    assert site.http.post("/api/review").status_code == 429


def test_tables_and_connections_are_limited(serve):
    site = serve(limits=replace(HASTY, tables=2, connections=2))
    ala, ola = site.host(), site.host()
    refusal = site.create(ala.token)
    assert (refusal.status_code, refusal.json()["code"]) == (503, "web.refusal.too_many_tables")
    assert site.visit(ala.table).greeting["code"] == "web.refusal.server_full"
    ola.leave()
    wait_until(lambda: ola.table not in site.registry.open_tables)
    assert site.visit(ala.table).state


def test_spectators_are_limited_and_cannot_crowd_a_player_out(serve):
    site = serve(limits=replace(HASTY, connections_per_table=2))
    ala = site.host()
    spectator = site.visit(ala.table)
    ala.leave()
    spectator.until(lambda state: state["players"][0]["presence"] == "gone")
    assert site.visit(ala.table).state
    assert site.visit(ala.table).greeting["code"] == "web.refusal.table_full"
    assert site.visit(ala.table, ala.token).state["you"] == 0


def test_a_wrong_link_is_refused_in_the_readers_language(site):
    assert site.visit("nothing", lang="pl").greeting["reason"].startswith("Nie ma takiego stołu")
    assert site.http.get("/api/tables/nothing/games/1").status_code == 404
    assert site.http.get(f"/api/tables/{site.host().table}/games/{10**30}").status_code == 404


def test_a_client_that_does_not_read_holds_nobody_up_and_is_dropped(serve):
    site = serve(limits=replace(HASTY, unsent_messages=200))
    ala, ola, _ = site.seated("Ola", rules={"max_turns": 10})
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", httpx.URL(site.url).port))
    slow = site.visit(ala.table, sock=narrow, max_queue=1, close_timeout=0, ping_interval=None)
    visitors = site.registry.open_tables[ala.table].table.presence.visitors
    stuck = visitors[-1]

    def ask_without_reading(until):
        with suppress(ConnectionClosed):
            while not until():
                slow.send("start")  # Each refusal carries the whole state.
                ala.catch_up()

    ask_without_reading(until=lambda: len(stuck._unsent) > 20)
    play_to_the_end(ala, ola)
    assert stuck in visitors
    ask_without_reading(until=stuck.fell_behind.is_set)
    wait_until(lambda: stuck not in visitors)
    with suppress(OSError):  # The server may have hung up first.
        narrow.shutdown(socket.SHUT_RDWR)
