"""What a table's page says, and offers, off the main paths. It runs in a real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from karty.lab.records import RecordedFault, parse_records
from karty.web.own_bots import OwnBots
from tests.web.browsing import DESKTOP, PHONE, SIDEWAYS, button, card, hidden_parts
from tests.web.records import blunder, recorded
from tests.web.serving import play_to_the_end, wait_until

NEEDED = """.hand .index, .taken .index, .pile .card:last-child .index, .fan b, .total b,
    .prompt > p, .note h2, .note .chance:first-of-type, .actions button, .stepper > *"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""


def table_of(site, client):
    return site.registry.open_tables[client.table].table


def run_out(countdown):
    """Let one of a table's countdowns end now, once it is running."""
    wait_until(lambda: countdown.key)
    countdown._timer._loop.call_soon_threadsafe(countdown._end)


def test_a_watcher_ends_a_game_that_all_have_left_and_deals(serve, page_of):
    site = serve(grace=0, bot_pause=600)
    ala, spectator = site.seated(bots=["easy"])
    ala.leave()
    page = page_of(site, spectator, viewport=PHONE)
    expect(page.get_by_text("The game waits until a player is back.")).to_be_in_viewport()
    page.get_by_label("Your name").fill("Ela")
    button(page, "Play the next game").click()
    expect(page.locator(".queued")).to_contain_text("You will have a seat in the next game.")
    page.locator(".paused").get_by_role("button", name="End the game").press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="End the game").press("Enter")
    button(page, "Deal").press("Enter")
    expect(page.locator(".hand .card")).to_have_count(5)


def test_a_friend_takes_a_bots_seat_and_is_told_of_a_bot_that_sits_out(site, page_of):
    ala = site.host()
    for _ in range(7):
        ala.ask("add_bot", level="master")
    host, friend = page_of(site, ala), page_of(site, site.visit(ala.table), viewport=PHONE)
    expect(host.locator(".watchers")).to_have_text("1 more person is here, without a seat.")
    expect(friend.get_by_text(f"the bot {ala.state['players'][7]['name']} will")).to_be_visible()
    friend.get_by_label("Your name").fill("Ola")
    button(friend, "Sit down").click()
    expect(host.locator(".players li").last).to_contain_text("Ola")
    expect(host.get_by_role("alert")).to_contain_text("has given its seat to a person")
    expect(friend.locator(".awaited")).to_contain_text("Ala is the host, and deals")
    button(host, "Oczko").click()
    expect(friend.locator(".substitute").first).to_contain_text("(master bot) cannot play Oczko")


def test_the_page_says_who_is_awaited_and_what_happens_next(serve, page_of):
    site = serve("7H 7S 7D")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 1})
    ala.ask("set_clock", seconds=0)
    page, table = page_of(site, ola), table_of(site, ala)
    run_out(table._turn_clock)
    expect(page.locator(".overdue")).to_contain_text("Ala is to move, and is idle.")
    run_out(table._host_clock)
    expect(page.locator(".overdue").get_by_role("button", name="Let a bot play")).to_be_visible()
    ala.move("7H")
    button(page, "Rematch").click()
    expect(page.locator(".awaited")).to_contain_text("Waiting for Ala. After 3600 s with no sign")
    ala.ask("reopen")
    expect(page.get_by_role("alert")).to_have_text(
        "The table is back to choosing players and rules"
    )


def test_scrolling_counts_as_activity(site, page_of):
    ala = site.host()
    page = page_of(site, ala, viewport=PHONE)
    page.get_by_label("Limit of turns").wait_for()
    site.visit(ala.table).ask("sit", name="Ola")
    run_out(table_of(site, ala)._host_clock)
    expect(page.locator(".awaited")).to_contain_text("Ola is the host while you are idle")
    page.mouse.wheel(0, 200)
    expect(button(page, "Deal")).to_be_attached()


def test_a_page_that_was_hidden_for_a_minute_finds_its_dead_socket_and_its_seat(serve, page_of):
    site = serve("7H 9S 9C  6H 2C 3C  7D")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 3})
    page, sockets, dead = page_of(site, ala), [], []

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        socket.on_message(lambda text: socket in dead or server.send(text))
        server.on_message(lambda text: socket in dead or socket.send(text))

    page.route_web_socket("**/socket*", relay)
    page.clock.install()
    page.reload()
    expect(page.locator(".prompt p")).to_have_text("Your turn")
    page.evaluate(SET_HIDDEN, True)
    dead += sockets  # A locked phone loses its network, and is not told.
    run_out(table_of(site, ala)._turn_clock)
    ola.until(lambda state: state["play"]["question"])
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate(SET_HIDDEN, False)
    page.clock.run_for(2500)
    expect(page.locator(".stand-in")).to_have_text("A bot played for you: You play 7♥")
    expect(page.locator(".prompt p")).to_have_text("Ola is to move")


def test_the_score_of_one_who_stands_up_stays_and_the_bots_win_is_not_theirs(serve, page_of):
    site = serve("7H 7S 7D")
    ala, ola, _ = site.seated("Ola", rules={"hand_size": 1})
    for winner in (ala, ola):
        winner.move("7H")
        number = winner.state["number"]
        for each in (ala, ola):
            each.ask("rematch")
        ala.until(lambda state, number=number: state["number"] > number)
    page = page_of(site, ola)
    ala.ask("remove", name="Ala")
    expect(page.locator(".result h2")).to_have_text("A bot (in the seat of Ala) wins")
    expect(page.locator(".score .wins")).to_have_text(["1", "1"])
    page.goto(page.get_by_role("link", name="Review").evaluate("link => link.href"))
    expect(page.locator(".overview > p")).to_have_text("Ala → bot wins")


def test_the_second_player_of_blackjack_sees_the_round_that_is_being_played(site, page_of):
    ala, ola, _ = site.seated("Ola", game="blackjack")
    page = page_of(site, ola)
    for each in (ala, ola):
        each.move("take")
        each.move("stand")
    ala.move("take")
    expect(page.get_by_role("heading", name="Round 2 of 5")).to_be_visible()
    expect(page.locator(".prompt p")).to_have_text("Ala is to move")
    expect(page.locator(".taken .card")).to_have_count(0)


def test_a_failed_bot_stays_marked_with_its_reason_and_its_stand_in(serve, page_of, tmp_path):
    (tmp_path / "bug.py").write_text(
        "from karty.makao import Strategy\n"
        "class Bug(Strategy):\n"
        "    def best_move(self, cards, effect, top):\n"
        "        return 1 / 0\n"
    )
    site = serve("9S 7H 7D", own_bots=OwnBots([str(tmp_path / "bug.py")]))
    ala = site.host(bots=["own:bug"], rules={"hand_size": 1, "play_drawn": False})
    play_to_the_end(ala)
    page = page_of(site, ala)
    expect(page.locator(".result h2")).to_have_text("You win!")
    expect(page.locator(".result .fault")).to_contain_text("A medium bot took over its seat.")
    expect(page.locator(".result .fault")).to_contain_text("ZeroDivisionError")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".felt .fault")).to_contain_text("bug failed here (crash).")
    expect(page.locator(".overview .fault")).to_contain_text("Taken over by: medium bot.")


def test_a_students_record_opens_from_their_seat_and_ends_at_their_fault(site, open_page, tmp_path):
    faults = [RecordedFault(1, "crash", 3, "IndexError")]
    moves = "take take stand stand take take stand stand"
    (record,) = parse_records(recorded("oczko", "10H 9S", moves, rounds=2, faults=faults))
    (tmp_path / "game.jsonl").write_text(replace(record, viewpoint=1).text())
    page = open_page(site.url)
    page.get_by_label("Open a game record").set_input_files(tmp_path / "game.jsonl")
    mark = page.locator(".felt .fault")
    expect(mark).to_have_text("Ola failed here (crash).Reason: IndexError")
    expect(page.get_by_label("Player")).to_have_value("1")
    expect(page.get_by_role("slider")).to_have_attribute("max", "3")
    page.keyboard.press("Home")
    expect(mark).to_have_count(0)
    page.get_by_role("button", name="Ola failed").click()
    expect(mark).to_be_visible()


def test_a_winner_under_play_for_places_is_told_so_and_skips_to_the_result(serve, page_of):
    site = serve("7H 9S 9C 10S 7D", bot_pause=600)
    ala = site.host(bots=["easy"] * 3, rules={"hand_size": 1, "play_on": True})
    assert ala.refusal("hurry", number=1) == "stale"
    page = page_of(site, ala, viewport=PHONE)
    card(page, "7 of hearts").click()
    expect(page.locator(".note.placed")).to_contain_text("You have won!")
    button(page, "Skip to the result").press("Enter")
    expect(page.locator(".result h2")).to_have_text("You win!")


def test_a_hint_offers_no_chance_to_win_once_a_bot_has_won(serve, page_of):
    site = serve("9S 7H 10S 7D 9C 10C")
    ala = site.host(bots=["medium"] * 2, rules={"hand_size": 1, "play_on": True})
    ala.move("pass")
    ala.until(lambda state: state["play"]["question"])
    page = page_of(site, ala)
    button(page, "Hint").click()
    expect(page.locator(".hint h2")).to_have_text("Chances to be the next one out")


@pytest.mark.parametrize(("game", "bots"), [("makao", 2), ("makao", 7), ("oczko", 3), ("oczko", 7)])
def test_a_hint_hides_nothing_on_a_phone_upright_or_on_its_side(serve, page_of, game, bots):
    site = serve("7H 7S JH AS 2C 9C 3C KS 10D 6S QH")
    rules = {"hand_size": 11, "decks": 2} if game == "makao" else {}
    ala = site.host(game=game, bots=["easy"] * bots, rules=rules)
    for _ in range(2 * (game == "oczko")):
        ala.move("take")
    page = page_of(site, ala, locale="pl")
    button(page, "Rada").click()
    page.locator(".hint .reason").wait_for()
    if game == "makao":
        page.locator(".playable", has_text="7").first.press("Enter")  # This adds a button.
        button(page, "Zagraj").wait_for()
    smallest = [{"width": 320, "height": 520}] * (bots < 7)
    for screen in (PHONE, SIDEWAYS, {"width": 1280, "height": 720}, *smallest):
        page.set_viewport_size(screen)
        assert hidden_parts(page, NEEDED) == []


def test_a_picker_beside_a_hint_hides_no_card_and_no_button(serve, page_of):
    site = serve("* 7S JH AS 2C 9C 3C KS 10D 6S QH")
    ala = site.host(bots=["easy"] * 2, rules={"hand_size": 11, "jokers": 1})
    page = page_of(site, ala)
    button(page, "Hint").click()
    page.locator(".hint .reason").wait_for()
    card(page, "joker").press("Enter")
    page.locator(".picker").wait_for()
    for screen in (DESKTOP, PHONE, SIDEWAYS):
        page.set_viewport_size(screen)
        assert hidden_parts(page, ".hand .index, .actions button, .picker h2, .glance") == []


def test_the_viewers_slider_covers_nothing_on_a_phone(site, open_page, tmp_path):
    (tmp_path / "game.jsonl").write_text(blunder(faults=[RecordedFault(0, "crash", detail="Oh")]))
    page = open_page(site.url)
    page.get_by_label("Open a game record").set_input_files(tmp_path / "game.jsonl")
    page.locator(".felt .fault").wait_for()
    for screen in (PHONE, SIDEWAYS):
        page.set_viewport_size(screen)
        assert hidden_parts(page, f"{NEEDED}, .felt .fault") == []
        assert page.get_by_role("slider").bounding_box()["width"] > 120
