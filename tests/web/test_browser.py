"""The page in a real Chromium. Any error in its console fails the test."""

import json
import re

import pytest
from playwright.sync_api import expect

from karty.lab.records import RecordedFault, read_records
from tests.web.browsing import PHONE, button, card, cards_in_hand
from tests.web.records import blunder, recorded

MARKUP = "<img src=x>&lt;"


def act(page):
    """Do the first thing that the page offers, if any, once it has its answer to the last."""
    offer = page.wait_for_function("""() => {
        const offers = ['.pick', '.playable', '.actions .primary:enabled', '.pass:enabled'];
        const found = offers.find((each) => document.querySelector(each));
        return document.querySelector('.page').ariaBusy === 'false' && [found];
    }""").json_value()[0]
    if offer:
        page.locator(offer).first.press("Enter", delay=60)  # Within the limit of messages.
    return bool(offer)


def test_two_people_play_makao_through_a_reload_and_a_restart(
    process, open_page, console_errors, tmp_path
):
    ala = open_page(process.url)
    ala.get_by_label("Your name").fill("Ala")
    button(ala, "Open a table for friends").click()
    ola = open_page(ala.locator("input.link").input_value(), viewport=PHONE, locale="pl")
    ola.get_by_label("Twoje imię").fill(MARKUP)
    button(ola, "Usiądź").click()
    ala.get_by_label("Limit of turns").fill("10")
    ala.get_by_label("Limit of turns").press("Tab")
    expect(ola.locator(".summary")).to_contain_text("Limit tur10")
    button(ala, "Deal").click()
    expect(ala.locator(".seat .name")).to_have_text(MARKUP)

    def play(steps):
        while steps and not ala.locator(".result").count():
            steps -= act(ala) or act(ola)

    def hands():
        for page in (ala, ola):
            page.reload()
            expect(page.locator(".hand .card")).not_to_have_count(0)
        return cards_in_hand(ala), cards_in_hand(ola)

    play(3)
    for page in (ala, ola):
        expect(page.locator(".page")).to_have_attribute("aria-busy", "false")
    before = hands()
    assert hands() == before
    assert console_errors == []
    process.kill()
    expect(ala.locator(".offline")).to_be_visible()
    expect(ola.locator(".offline")).to_be_visible()
    process.start()
    for page in (ala, ola):
        expect(page.locator(".offline")).to_have_count(0)
    assert (cards_in_hand(ala), cards_in_hand(ola)) == before
    # Chromium itself reports each attempt to reach a server that is down.
    console_errors[:] = [each for each in console_errors if "ERR_CONNECTION_" not in each]
    play(-1)

    expect(ola.locator(".result")).to_be_visible()
    with ala.expect_download() as download:
        ala.get_by_role("link", name="Download the record").click()
    (record,) = read_records(download.value.path())
    assert record.players == ("Ala", MARKUP)
    wins = [str(int(place == 1)) for place in record.outcome.places]
    expect(ala.locator(".score .wins")).to_have_text(wins)
    button(ala, "Rematch").click()
    button(ola, "Rewanż").click()
    expect(ola.locator(".prompt p")).to_have_text("Twoja kolej")
    expect(ala.locator(".score .wins")).to_have_text(wins[::-1])


def test_oczko_is_played_by_keys_and_reviewed(serve, open_page):
    page = open_page(serve("10H 9S 8C 7D 10C 6S").url)
    page.get_by_role("button", name="Oczko").click()
    page.get_by_text("House rules:").click()
    page.get_by_label("Rounds").fill("2")
    button(page, "Play against bots").click()
    own_total = page.locator(".row .total b").first
    for round_ in range(1, 3):
        if round_ > 1:
            expect(button(page, "Next round")).to_be_visible()
            page.keyboard.press("n")
        expect(button(page, "Take a card")).to_be_enabled()
        for total in ("10", "19"):
            page.keyboard.press("t")
            expect(own_total).to_have_text(total)
        expect(page.get_by_role("heading", name=f"Round {round_} of 2")).to_be_visible()
        if round_ == 1:
            page.keyboard.press("h")
            expect(page.locator(".hint .chance").first).to_have_text(
                re.compile(r"Stand – another card is not worth the risk[+−]?0\.\d\d")
            )
        page.keyboard.press("s")
        expect(page.locator(".row small").first).to_have_text(re.compile(f"{round_} point"))
    expect(page.get_by_role("heading", name="You win!")).to_be_focused()
    page.get_by_role("link", name="Review").click()
    button(page, "Step forward").click()
    expect(own_total).to_have_text("10")
    page.keyboard.press("End")
    expect(page.locator(".row small").first).to_have_text("2 points")


def withhold_acknowledgements(page):
    """Keep the page in the moment between the state that a command causes and its `done`."""

    def relay(socket):
        def pass_on(text):
            if json.loads(text)["type"] != "done":
                socket.send(text)

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/socket*", relay)
    page.reload()


def test_a_decision_in_oczko_can_be_made_as_soon_as_it_shows(serve, page_of):
    site = serve("10H 9S 8C 7D 10C")
    ala, _ = site.seated(game="oczko", bots=["easy"], rounds=1)
    page = page_of(site, ala)
    withhold_acknowledgements(page)
    expect(button(page, "Take a card")).to_be_enabled()
    for total in ("10", "19"):
        page.keyboard.press("t")
        expect(page.locator(".row .total b").first).to_have_text(total)
    page.keyboard.press("s")
    expect(page.locator(".result")).to_be_visible()


def test_a_drawn_card_can_be_played_as_soon_as_it_shows(serve, page_of):
    site = serve("9S 9C  2C 3C  7D  7H")
    ala, _, _ = site.seated("Ola", rules={"hand_size": 2})
    page = page_of(site, ala)
    withhold_acknowledgements(page)
    button(page, "Draw").press("Enter")
    card(page, "7 of hearts, playable").press("Enter")
    expect(page.locator(".hand .card")).to_have_count(2)


def test_cards_are_chosen_ordered_named_and_refused_by_keyboard(serve, page_of):
    site = serve("JH JS * 2C  9C 3C KS 10D  7H")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 4, "jokers": 1})
    page = page_of(site, ala, reduced_motion="no-preference")
    press = page.keyboard.press
    expect(page.locator(".playable")).to_have_count(2)
    card(page, "2 of clubs").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("2♣ does not fit on 7♥")
    press("ArrowRight")
    press("Enter")
    expect(card(page, "jack of hearts")).to_have_attribute("data-order", "1")
    expect(button(page, "Cancel")).to_be_visible()
    press("Escape")
    expect(page.locator("[data-order]")).to_have_count(0)
    press("Enter")
    expect(card(page, "jack of spades, playable")).to_be_visible()
    for key in ("m", "ArrowRight", "ArrowRight", "Enter"):
        press(key)
    expect(page.get_by_role("dialog", name="The joker is played as")).to_be_visible()
    press("ArrowRight")
    press("Enter")
    expect(card(page, "joker as jack of diamonds")).to_have_attribute("data-order", "2")
    press("ArrowLeft")  # The focus is back on the joker.
    press("Enter")
    page.get_by_role("dialog", name="What do you demand?").get_by_role("button", name="9").click()
    expect(page.locator(".pending")).to_have_text("9 demanded")
    expect(page.locator("#announcer")).to_contain_text(
        "You play J♥ *J♦ J♠. You demand a 9. You say “makao”"
    )
    ola.catch_up()
    assert ola.play["view"]["catchable"] == []


def test_the_top_card_and_the_penalty_stay_in_sight_beside_a_picker(serve, page_of):
    site = serve("2H 9S  * 9C  7H")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 2, "jokers": 1})
    ala.move("2H")
    page = page_of(site, ola, viewport=PHONE)
    glance = page.locator(".glance")
    card(page, "joker").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(glance).to_be_in_viewport(ratio=1)
    expect(glance.locator(".chip")).to_have_attribute("aria-label", "2 of hearts")
    expect(glance.locator(".pending")).to_have_text("+2 cards to take")
    page.keyboard.press("Escape")
    expect(glance).to_have_count(0)


def test_makao_is_said_late_or_caught(serve, page_of):
    site = serve("7H 9S  7C 9C  7D")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 2})
    page = page_of(site, ala)
    card(page, "7 of hearts").click()
    expect(page.locator(".shout.due")).to_be_visible()
    button(page, "Makao!").click()
    expect(page.locator(".shout.said")).to_be_visible()
    expect(page.locator(".news")).to_have_text("Ala: Makao!")
    ola.move("7C")
    page.get_by_role("button", name="Catch Ola").click()
    expect(page.locator(".fan")).to_have_accessible_name("6 cards")


def test_a_hand_of_25_can_be_read_and_touched_on_a_phone(serve, page_of):
    site = serve("QH JS 10C")
    ala, _ = site.seated(bots=["easy"] * 2, rules={"hand_size": 25, "decks": 2})
    page = page_of(site, ala, viewport=PHONE, locale="pl", color_scheme="dark")
    indices = page.locator(".hand .index").evaluate_all("""all => all.map((index) => {
        const {left, right, top, bottom} = index.getBoundingClientRect();
        const corners = [[left + 2, top + 2], [right - 2, top + 2], [right - 2, bottom - 2]];
        const isOnTop = ([x, y]) => index.parentNode.contains(document.elementFromPoint(x, y));
        const size = parseFloat(getComputedStyle(index).fontSize);
        return {text: index.textContent, size, shows: corners.every(isOnTop)};
    })""")
    assert len(indices) == 25
    assert all(index["shows"] and index["size"] >= 22 for index in indices)
    assert {"W", "D", "10"} <= {index["text"] for index in indices}
    expect(button(page, "Dobierz")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    button(page, "Jasny motyw").click()
    button(page, "English").click()
    expect(page.locator(".latest")).to_contain_text("The first card is")
    page.reload()
    expect(card(page, "queen of hearts").first).to_have_text("Q")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_respected(serve, page_of, motion, moves):
    site = serve("2H 9S  7C 9C  7H")
    ala, _, spectator = site.seated("Ola", rules={"hand_size": 2})
    page = page_of(site, spectator, reduced_motion=motion)
    page.evaluate("""() => new MutationObserver(() => {
        const felt = document.querySelector('.felt');
        window.hasMoved ||= felt.getAnimations({subtree: true}).length > 0;
    }).observe(document.body, {childList: true, subtree: true})""")
    ala.move("2H")
    expect(page.locator(".pending")).to_have_text("+2 cards to take")
    assert page.evaluate("window.hasMoved") == moves


def test_the_viewer_opens_a_file_with_faults_and_shows_mistakes(site, open_page, tmp_path):
    path = tmp_path / "games.jsonl"
    faulty = blunder(
        number=7, players=(MARKUP, "Ola"), faults=[RecordedFault(0, "crash", detail=MARKUP)]
    )
    path.write_text(blunder() + faulty, encoding="utf-8")
    page = open_page(site.url)
    page.get_by_label("Open a game record").set_input_files(path)
    expect(page.locator(".shown .chip")).to_have_accessible_name("7 of spades")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".hand .card")).to_have_count(2)
    page.get_by_role("button", name="Turn 1").click()
    expect(page.locator(".felt .blunder")).to_contain_text("Chosen: Draw")
    assert cards_in_hand(page) == ["7 of hearts"]
    page.get_by_label("Game number").select_option(label="7")
    expect(page.locator(".overview .fault")).to_have_text(
        f"{MARKUP} failed (crash) and scores nothingReason: {MARKUP}"
    )


def test_an_opened_record_survives_a_reload_and_back(site, open_page, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_text(recorded("oczko", "10H 9S 10C", "take take stand take take stand", rounds=2))
    page = open_page(site.url, viewport=PHONE)
    page.get_by_label("Open a game record").set_input_files(path)
    page.locator(".felt").wait_for()
    page.keyboard.press("End")
    page.reload()
    expect(page.get_by_role("heading", name="Round 2 of 2")).to_be_visible()
    page.go_back()
    expect(button(page, "Play against bots")).to_be_visible()
    page.go_forward()
    expect(page.get_by_role("heading", name="Round 2 of 2")).to_be_visible()


def test_a_failed_request_can_be_tried_again(site, open_page, console_errors, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_text(blunder())
    page = open_page(site.url)
    for route in ("catalogue", "review", "mistakes"):
        page.route(f"**/api/{route}?*", lambda request: request.abort(), times=1)
    page.reload()
    page.get_by_role("link", name="Try again").click()
    page.get_by_label("Open a game record").set_input_files(path)
    button(page, "Try again").press("Enter")
    page.locator(".mistakes").get_by_role("button", name="Try again").press("Enter")
    expect(page.locator(".mistakes")).to_contain_text("Looking for mistakes")
    console_errors[:] = [each for each in console_errors if "Failed to" not in each]


def test_the_first_page_remembers_choices_and_keeps_unfinished_games_first(serve, open_page):
    site = serve()
    page = open_page(site.url, locale="pl")
    page.get_by_role("button", name="Prší").click()
    button(page, "Trudny").click()
    button(page, "Jak grać").click()
    rule = page.get_by_role("dialog").locator(".rule", has=page.locator(".pictures")).first
    expect(rule.locator(".card")).to_have_text(["7"] * 4)
    page.keyboard.press("Escape")
    button(page, "Zagraj z botami").click()
    expect(page.locator(".hand .card")).to_have_count(4)
    page.evaluate("""async () => {
        const {rememberTable} = await import('/static/js/base/preferences.js');
        for (const id of 'abcdefgh') {
            rememberTable(id, {game: 'makao', names: [], stage: 'over', time: Date.now()});
        }
    }""")
    page.goto(site.url)
    expect(page.locator(".home > :first-child .known")).to_have_text(
        re.compile(r"Prší.*W toku · \d")
    )
    expect(button(page, "Trudny")).to_have_attribute("aria-pressed", "true")


def test_a_wrong_link_says_so(site, open_page):
    expect(open_page(f"{site.url}t/nothing").get_by_role("status")).to_contain_text("no such table")
