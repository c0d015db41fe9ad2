"""The page over a socket delayed by 150 ms each way, with its buttons tapped twice."""

import sqlite3
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, button, card, cards_in_hand, seat_of
from tests.web.slow_link import Finger, slow_link


@pytest.fixture
def phone(open_page):
    """Opens a client's table, or the first page. Gives the page and a finger."""
    with ExitStack() as stack:

        def open_slowly(site, client=None):
            url, cut = stack.enter_context(slow_link(site))
            path, options = (f"t/{client.table}", seat_of(client)) if client else ("", {})
            page = open_page(url + path, viewport=PHONE, **options)
            stack.callback(page.context.close)
            page.cut_link = cut
            page.locator(".felt, .lobby, .home").wait_for()
            return page, Finger(page)

        yield open_slowly


def kinds(client):
    client.catch_up()
    return [event["kind"] for event in client.events if event["seat"] is not None]


def no_complaint(page):
    return page.get_by_role("alert").inner_text() == ""


def test_makao_holds_in_flight_before_a_draw_and_through_a_reconnect(serve, phone):
    site = serve("7H 9S  2C 3C  7D  5S 5H")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 2})
    page, finger = phone(site, ala)
    shout = button(page, "Makao!")
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            send.call(this, text);
            if (text.includes('"7H"') && text.includes('"move"')) {
                setTimeout(() => document.querySelector('.shout').click());
            }
        };
    }""")
    finger.twice(card(page, "7 of hearts"))
    ola.until(lambda _: ola.events[-1]["kind"] == "makao")
    expect(shout).to_have_class("button shout said")

    ola.move("pass")
    expect(page.locator(".prompt p")).to_have_text("Your turn")
    finger.twice(shout)
    finger.twice(button(page, "Draw"))
    expect(button(page, "Keep")).to_be_enabled()
    page.cut_link()
    page.reload()
    expect(shout).to_have_class("button shout armed")
    finger.twice(card(page, "5 of hearts"))
    assert kinds(ola)[-4:] == ["pass", "draw", "play", "makao"]
    assert no_complaint(page)


def test_quick_taps_on_cards_all_count_and_cancel_does_not_draw(serve, phone):
    site = serve("7H 7C 7S 9S KC  2C 3C 4C 5C 6C  7D")
    ala, ola, _ = site.seated("Ola")
    page, finger = phone(site, ala)
    finger.twice(card(page, "7 of hearts"))
    expect(card(page, "7 of hearts")).to_have_attribute("data-order", "1")
    finger.twice(button(page, "Cancel"))
    assert kinds(ola) == []

    finger.taps(card(page, "7 of clubs"), card(page, "9 of spades"))
    expect(page.get_by_role("alert")).to_contain_text("9♠ cannot be added to 7♣")
    finger.taps(card(page, "7 of spades"), card(page, "7 of hearts"))
    ola.until(lambda state: state["play"]["question"])
    assert ola.play["view"]["pile"] == ["7D", "7C", "7S", "7H"]


def test_a_catch_is_acknowledged_and_the_caught_player_is_told(serve, phone):
    site = serve("7H 9S  2C 3C  4C 5C  7D  8H")
    ala, ola, ela, _ = site.seated("Ola", "Ela", rules={"hand_size": 2})
    ala.move("7H")
    ola.move("pass")
    page, finger = phone(site, ela)
    finger.twice(page.get_by_role("button", name="Catch Ala"))
    expect(page.locator(".news")).to_contain_text("Ela catches Ala")
    assert no_complaint(page)
    ola.move("8H")
    finger.twice(button(page, "Draw"))
    page.context.add_cookies(seat_of(ala)["storage_state"]["cookies"])
    page.reload()
    expect(page.locator(".news")).to_contain_text("are caught · You draw")
    expect(page.locator(".news")).to_be_in_viewport(ratio=1)


def test_twenty_one_from_the_first_page_to_a_rematch(serve, phone, database):
    page, finger = phone(serve("10H 9S 8C 7D 10C 6S"))
    finger.twice(page.get_by_role("button", name="Oczko"))
    finger.twice(page.get_by_text("House rules: the usual ones"))
    page.get_by_label("Rounds").fill("2")
    finger.twice(page.get_by_role("switch", name="Soft aces"))
    expect(page.get_by_text("House rules: 1 changed")).to_be_visible()
    finger.twice(button(page, "Play against bots"), settles=False)
    own_cards = page.locator(".row").first.locator(".card")
    finger.twice(button(page, "Take a card"))
    expect(own_cards).to_have_count(1)
    finger.twice(button(page, "Hint"))
    expect(page.locator(".hint .chance").first).to_contain_text("Take a card")
    finger.twice(button(page, "Stand"))
    expect(button(page, "Stand")).to_have_count(0)
    finger.twice(button(page, "Next round"))
    expect(page.get_by_role("heading", name="Round 2 of 2")).to_be_visible()
    expect(own_cards).to_have_count(0)
    finger.twice(button(page, "Stand"))
    finger.twice(button(page, "Rematch"))
    expect(page.locator(".score h1")).to_have_text("Oczkogame 2")
    assert no_complaint(page)
    with closing(sqlite3.connect(database)) as stored:
        ((seating,),) = stored.execute("SELECT seating FROM tables")
    assert '"soft_aces":true' in seating


def test_the_lobby_and_the_hosts_buttons(site, phone):
    ala = site.host()
    guests = [site.visit(ala.table) for _ in range(3)]
    for guest, name in zip(guests, ["Ola", "Ela", "Iza"], strict=True):
        guest.ask("sit", name=name)
    page, finger = phone(site, ala)
    finger.twice(button(page, "Remove Ola"))
    finger.twice(button(page, "Easy"))
    expect(page.locator(".players li")).to_have_count(4)
    finger.twice(page.get_by_text("What the cards do"))
    finger.twice(button(page, "Q"))
    finger.twice(button(page, "cancels a penalty"))
    expect(button(page, "cancels a penalty")).to_have_attribute("aria-pressed", "true")

    page.get_by_label("Hand size").first.fill("60")
    finger.twice(button(page, "Deal"))
    expect(page.get_by_role("alert")).to_have_text("Hand size: give a whole number from 1 to 50")
    page.get_by_label("Hand size").first.fill("6")
    finger.twice(button(page, "Deal"))
    assert len(cards_in_hand(page)) == 6
    assert no_complaint(page)
    assert kinds(ala) == []
    assert ala.state["rules"]["functions"] == "Q: wild, open, cancel"

    expect(page.get_by_role("timer")).to_be_in_viewport()
    finger.twice(page.get_by_text("Run the table"))
    finger.twice(button(page, "Let a bot play").first)
    ala.catch_up()
    assert [each["presence"] for each in ala.state["players"][1:3]] == ["replaced", "here"]
    finger.twice(button(page, "End the game"))
    finger.twice(page.get_by_role("dialog").get_by_role("button", name="End the game"))
    expect(page.locator(".players li")).to_have_count(4)
    assert ala.until(lambda state: not state["play"])["number"] == 1


def test_a_guest_sits_down_and_uses_the_bar(site, phone):
    ala = site.host()
    page, finger = phone(site, site.visit(ala.table))
    page.get_by_label("Your name").fill("Ola")
    finger.twice(button(page, "Sit down"))
    expect(page.locator(".players li")).to_have_count(2)
    finger.twice(button(page, "Copy"))
    finger.twice(button(page, "Stand up"))
    expect(page.locator(".players li")).to_have_count(1)

    finger.twice(button(page, "Dark theme"))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    finger.twice(button(page, "Polski"))
    expect(button(page, "English")).to_be_visible()


def test_close_stays_put_while_the_rules_load_and_taps_nothing_beneath(site, phone):
    page, finger = phone(site, site.visit(site.host().table))
    page.route("**/api/rules?*", lambda request: None)  # Unanswered until `unroute`.
    page.reload()
    dialog, close = page.get_by_role("dialog"), button(page, "Close")
    finger.twice(button(page, "How to play"))
    expect(dialog).to_contain_text("Loading")
    before = close.bounding_box()
    page.unroute("**/api/rules?*")
    expect(dialog).to_contain_text("Penalties")
    assert close.bounding_box() == before
    finger.twice(close)
    expect(dialog).to_be_hidden()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_the_pickers_and_the_buttons_after_a_game(serve, phone):
    site = serve("JH * 9S 9C  2C 3C 4C 5C  7H  2D 3D")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 4, "jokers": 1})
    page, finger = phone(site, ala)
    picker = page.get_by_role("dialog")
    finger.twice(card(page, "jack"))
    finger.twice(card(page, "joker"))
    finger.twice(button(picker, "jack of clubs"))
    finger.twice(button(picker, "9"))
    expect(page.locator(".pending")).to_have_text("9 demanded")
    ola.move("pass")
    finger.twice(card(page, "9 of spades, playable"))
    finger.twice(button(page, "Makao!"))
    finger.twice(button(page, "Play"))
    ola.move("pass")
    finger.twice(card(page, "9 of clubs, playable"))
    assert kinds(ola)[:7] == ["play", "play", "ask", "pass", "draw", "play", "makao"]
    assert no_complaint(page)
    finger.twice(button(page, "Change the players or the rules"))
    expect(page.locator(".players .wins")).to_have_text(["1", "0"])
    assert no_complaint(page)


def test_the_guided_game(site, phone):
    page, finger = phone(site)
    finger.twice(button(page, "Guided first game"), settles=False)
    for words, controls in [
        ("tap it", [card(page, "9 of hearts")]),
        ("press Draw", [button(page, "Draw")]),
        ("battle card", [card(page, "2 of diamonds")]),
        ("demands a rank", [card(page, "jack"), button(page, "8")]),
        ("first press", [button(page, "Makao!"), card(page, "8 of c"), card(page, "8 of d")]),
        ("last card", [card(page, "6 of diamonds")]),
    ]:
        expect(page.locator(".guide")).to_contain_text(words)
        for control in controls:
            finger.twice(control)
            assert no_complaint(page)
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
