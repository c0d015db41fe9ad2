"""The form of house rules, in a real Chromium."""

import re

from playwright.sync_api import expect

from tests.web.browsing import button


def set_number(page, label, value):
    field = page.get_by_label(label)
    field.fill(str(value))
    field.press("Tab")


def test_the_form_and_a_guests_summary_follow_the_cards(site, page_of):
    ala = site.host()
    page, guest = page_of(site, ala), page_of(site, site.visit(ala.table))
    for size in (6, 5):  # The next field has the focus, and must follow all the same.
        set_number(page, re.compile("^Hand size(?! for)"), size)
        expect(page.get_by_label("Hand size for two")).to_have_value(str(size))
    queen = page.locator("select[name=queen]")
    page.get_by_text("What the cards do").click()
    page.get_by_role("group", name="Rank").get_by_role("button", name="Q").press("Enter")
    button(page, "goes on anything").press("Enter")
    expect(queen).to_have_count(0)
    button(page, "anything goes on it").press("Enter")
    expect(queen).to_have_value("plain")
    expect(guest.locator(".summary")).to_have_text("QueenordinaryA queen: it does nothing special.")
    queen.select_option("wild")
    expect(button(page, "goes on anything")).to_have_attribute("aria-pressed", "true")
    expect(guest.get_by_text("The usual rules.")).to_be_visible()


def test_each_hand_size_is_the_one_dealt_and_a_reset_clears_a_wrong_number(site, open_page):
    page = open_page(site.url)
    page.get_by_role("button", name="Crazy Eights").press("Enter")
    page.get_by_text("House rules:").press("Enter")
    for size, summary in [(6, "1 changed"), (5, "the usual ones")]:
        set_number(page, "Hand size for three or more", size)
        expect(page.get_by_text(f"House rules: {summary}")).to_be_visible()
    expect(page.get_by_label("Hand size for two")).to_have_value("7")
    set_number(page, "Hand size for two", 99)
    button(page, "Back to the usual rules").press("Enter")
    expect(page.get_by_label("Hand size for two")).to_have_value("7")
    page.get_by_role("group", name="Opponents").get_by_role("button", name="1").press("Enter")
    button(page, "Play against bots").press("Enter")
    expect(page.locator(".hand .card")).to_have_count(7)


def test_a_skipped_seat_is_not_said_to_wait(serve, page_of):
    site = serve("8H 9S  7C 9C  7H")
    ala, *_ = site.seated("Ola", rules={"hand_size": 2, "functions": "8: skip"})
    ala.move("8H", "makao:0")
    expect(page_of(site, ala).locator(".did")).to_have_text("loses a turn")
