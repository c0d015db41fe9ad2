"""The invariant of a table: whoever is present can always go on.

Whatever has happened, a person who keeps using their page, and presses what it offers, gets to make
a move in a game within a bounded time, though nobody else does anything more.
"""

import asyncio
import random
from contextlib import closing

import pytest

from karty.core.streams import Stream
from karty.web.tables.bots import threads
from karty.web.tables.storage import Storage
from tests.web.fake_time import FakeTimeLoop, InlineExecutor
from tests.web.party import Party, stay_active
from tests.web.serving import Stacked

NAMES = ["Ala", "Ola", "Ela", "Ula", "Iza", "Ewa"]
DEEDS = "sit sit stand leave reload idle restart act act act bot clock game"
LONGEST_WAIT = 900
"""Seconds. The people who hold all the seats may each use up a turn's time, one after another."""


@pytest.fixture
def run(database, monkeypatch, caplog):
    """Runs a story about a `Party` under the fake clock. The server must log no error."""
    monkeypatch.setattr(threads, "ThreadPoolExecutor", InlineExecutor)
    monkeypatch.setattr(threads, "_fresh_stream", lambda: Stream(0))

    async def tell(story, shuffler):
        with closing(Storage(database)) as storage:
            party = Party(storage, shuffler)
            await story(party)
            await party.close(*party.pages)

    def run_story(story, cards=""):
        with asyncio.Runner(loop_factory=FakeTimeLoop) as runner:
            runner.run(tell(story, Stacked(cards)))
        assert caplog.text == ""

    return run_story


def way_on(page):
    """The command that the page offers to a person who wants to play, or else a mere touch."""
    state, play = page.state, page.play
    is_host, is_queued = state["host"], state["queued"] is not None
    if state["you"] is None and not is_queued:
        return "sit", {"name": page.name}
    if play is None and is_host:
        if is_queued:
            return "remove", {"name": state["players"][0]["name"]}
        return ("start", {}) if len(state["players"]) > 1 else ("add_bot", {"level": "easy"})
    if play and play["places"]:
        if page.name in state["left_waiting"]:
            return ("reopen" if is_host else "here"), {}
        return "rematch", {}
    if play and is_host and state["paused"]:
        return "end", {"number": state["number"]}
    if play and is_host and state["overdue"]:
        return "hand_over", {"name": state["awaited"][0]}
    return ("hurry", {"number": state["number"]}) if state["only_bots"] else ("here", {})


async def go_on(page):
    """Have one person act alone until it is their move. No offered command is refused."""
    await page.ask("here")
    for _ in range(0, LONGEST_WAIT, 5):
        if page.play and page.play["question"]:
            assert await page.move(page.play["legal"][0]) is None
            return
        kind, fields = way_on(page)
        assert await page.ask(kind, **fields) is None, (kind, page.state)
        assert page.state["host_name"], "Somebody is present, so somebody runs the table."
        await asyncio.sleep(5)
    pytest.fail(f"{page.name} is stuck at {page.state}")


async def do_something(party, rng):
    """Someone joins, leaves, reloads, stands up or acts, time passes, or the server restarts."""
    name = rng.choice(NAMES)
    deed = rng.choice(DEEDS.split())
    page = await party.page_of(name)
    state = page.state
    match deed:
        case "sit":
            await page.ask("sit", name=name)
        case "stand":
            await page.ask("remove", name=name)
        case "leave":
            await party.close(*rng.sample(sorted(party.pages), rng.randint(1, len(party.pages))))
        case "reload":
            await party.close(name)
            await party.open(name)
        case "idle":
            await asyncio.sleep(rng.choice([1, 19, 25, 59, 70, 400]))
        case "restart":
            await party.restart()
        case "act":
            for each in party.pages.values():
                if each.play and each.play["question"]:
                    await each.move(rng.choice(each.play["legal"]))
            kind, fields = way_on(page)
            await page.ask(kind, **fields)
        case _:
            host = party.pages.get(state["host_name"], page)
            await host.ask("set_clock", seconds=rng.choice([0, 0, 15, 60]))
            for _ in range(rng.choice([0, 1, 7]) * (deed == "bot")):
                await host.ask("add_bot", level="easy")
            if deed == "game":
                await host.ask("start")


@pytest.mark.parametrize("seed", range(40))
def test_whoever_is_present_can_always_go_on(run, seed):
    rng = random.Random(seed)
    game, rules = rng.choice(
        [
            ("mau-mau", {"hand_size": 1}),  # It has four seats, so people can take them all.
            ("mau-mau", {"hand_size": 2, "play_on": True, "max_turns": 30}),
            ("makao", {"hand_size": 2, "max_turns": 20}),
            ("blackjack", {}),
        ]
    )

    async def story(party):
        founders = NAMES[: rng.randint(1, 5)]
        await party.begin(*founders, game=game, rules=rules, rounds=2, clock=rng.choice([0, 60]))
        for _ in range(4):
            for _ in range(rng.randint(1, 12)):
                await do_something(party, rng)
            name = rng.choice(NAMES)
            await go_on(await party.page_of(name))

    run(story)


def test_with_no_clock_the_one_active_player_of_three_is_host_within_a_minute(run):
    async def story(party):
        ala, _, ela = await party.begin("Ala", "Ola", "Ela", clock=0)
        await ala.ask("start")
        await ala.move("9H")
        assert ela.state["awaited"] == ["Ola"]
        await stay_active(ela, 70)
        assert (ela.state["host"], ela.state["overdue"]) == (True, True)
        await ela.ask("hand_over", name="Ola")
        await asyncio.sleep(5)
        assert ela.play["question"]

    run(story, "9H 2C 3C 4C 5C  6S 7S 8S 10S 5S  6D 7D 8D 10D 5D  7H")


def test_a_slow_thinker_who_touches_the_page_is_not_called_idle(run):
    async def story(party):
        ala, ola = await party.begin("Ala", "Ola", clock=0)
        await ala.ask("start")
        await stay_active(ala, 300)
        assert (ola.state["overdue"], ola.state["host_name"]) == (False, "Ala")

    run(story)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_watcher_takes_over_a_table_that_all_have_left(run, is_over):
    async def story(party):
        ala, _ = await party.begin("Ala", "Ola", rules={"hand_size": 1})
        await ala.ask("start")
        if is_over:
            await ala.move("7H")
        ela = await party.open("Ela")
        await ela.ask("sit", name="Ela")
        await party.close("Ala", "Ola")
        await asyncio.sleep(19)  # They may only be reloading.
        assert await ela.ask("end", number=1) == "host_only"
        await asyncio.sleep(2)
        assert ela.state["host"]
        await go_on(ela)

    run(story, "7H 7S 7D")


def test_when_the_last_two_stand_up_the_bots_finish_and_win_nothing_for_them(run):
    async def story(party):
        ala, ola = await party.begin("Ala", "Ola", rules={"hand_size": 1})
        await ala.ask("start")
        for page in (ala, ola):
            await page.ask("remove", name=page.name)
        await asyncio.sleep(5)
        assert ola.play["places"] == [1, 2]
        assert [each["wins"] for each in ola.state["players"]] == [0, 0]
        await go_on(ola)

    run(story, "7H 7S 7D")


def test_with_no_clock_a_rematch_waits_for_an_active_host_but_not_for_an_idle_one(run):
    async def story(party):
        ala, ola = await party.begin("Ala", "Ola", rules={"hand_size": 1}, clock=0)
        await ala.ask("start")
        await ala.move("7H")
        await ola.ask("rematch")
        await stay_active(ala, 200)
        assert (ola.state["number"], ola.state["awaited"]) == (1, ["Ala"])
        await asyncio.sleep(60)
        assert (ola.state["number"], bool(ola.play["question"])) == (2, True)

    run(story, "7H 7S 7D")


def test_a_rematch_for_which_the_cards_are_too_few_goes_back_to_the_lobby(run):
    async def story(party):
        # Five players have two decks, but four have one.
        ala, ola, *others = await party.begin(*NAMES[:5], rules={"hand_size": 12, "max_turns": 1})
        await ala.ask("start")
        await ala.move("pass")
        await asyncio.sleep(70)
        await ola.ask("remove", name="Ola")
        for page in (ala, *others):
            assert await page.ask("rematch") is None
        await asyncio.sleep(1)
        assert (ala.play, await ala.ask("start")) == (None, "too_few_cards")

    run(story)


def test_a_win_stays_with_one_who_goes_out_first_and_then_stands_up(run):
    async def story(party):
        ala, *_ = await party.begin("Ala", "Ola", "Ela", rules={"hand_size": 1, "play_on": True})
        await ala.ask("start")
        await ala.move("7H")
        await ala.ask("remove", name="Ala")
        await party.pages["Ola"].move("7S")
        assert (ala.play["places"], ala.state["players"][0]["left_early"]) == ([1, 2, 3], False)
        await ala.ask("sit", name="Ala")
        await party.pages["Ola"].ask("reopen")
        assert [each["wins"] for each in ala.state["players"]] == [0, 0, 1]

    run(story, "7H 7S 9C 7D")


def test_the_result_is_on_offer_only_while_a_bot_stands_in_for_the_last_person(run):
    async def story(party):
        ala, _ = await party.begin("Ala", "Ola", rules={"hand_size": 1, "play_on": True})
        await ala.ask("add_bot", level="easy")
        await ala.ask("start")
        await ala.move("7H")
        await party.close("Ola")
        assert await ala.ask("hurry", number=1) == "stale"
        await asyncio.sleep(20.5)
        assert await ala.ask("hurry", number=1) is None
        assert ala.play["places"][0] == 1

    run(story, "7H 9S 9C 7D")
