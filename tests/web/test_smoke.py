"""One short game of each kind in Firefox and in WebKit, by real clicks."""

import json
import shutil
import time

import pytest

from karty.lab.records import parse_records
from tests.web.browsing import lacking
from tests.web.other_browsers import Firefox, WebKit
from tests.web.serving import wait_until

NEXT_CLICK = """(() => {
    const offers = ['.pick', '.playable', '.actions .primary:enabled', '.pass:enabled'];
    const control = offers.map((each) => document.querySelector(each)).find(Boolean);
    if (!control || document.querySelector('[aria-busy=true]')) return null;
    control.scrollIntoView({block: 'nearest'});
    const {left, top} = control.getBoundingClientRect();
    return [left + 12, top + 20];
})()"""


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_game_of_each_kind(kind, serve, tmp_path):
    if not all(map(shutil.which, kind.needs)):
        lacking(" and ".join(kind.needs))
    site = serve("KH KS JH AS 2C  9C 3C QS 10D 6S  8H")
    with kind.started(tmp_path) as browser:
        for game in ("makao", "oczko"):
            chosen = {
                "game": game,
                "opponents": 1,
                "rounds": 2,
                "rules": {"makao": {"max_turns": 4}},
            }
            browser.go(site.url)
            browser.evaluate(f"localStorage.setItem('karty', {json.dumps(json.dumps(chosen))})")
            browser.go(site.url)
            wait_until(lambda: browser.evaluate("!!document.querySelector('.way .primary')"))
            browser.evaluate("document.querySelector('.way .primary').click()")
            wait_until(lambda: site.registry.open_tables)
            (table,) = site.registry.open_tables
            wait_until(lambda: play_on(browser))
            record = next(parse_records(site.http.get(f"/api/tables/{table}/games/1").text))
            assert record.game.name == game
            assert any(seat == 0 and action != "pass" for seat, action in record.actions())
            style = "getComputedStyle(document.querySelector('.card'))"
            assert browser.evaluate(f"{style}.webkitUserSelect") == "none"
            assert browser.evaluate(f"{style}.position") == "relative"
            browser.go("about:blank")
            wait_until(lambda: not site.registry.open_tables)


def play_on(browser):
    """Take what the page offers first; returns whether the game is over."""
    if place := browser.evaluate(NEXT_CLICK):
        browser.click(*place)
    time.sleep(0.2)
    return browser.evaluate("!!document.querySelector('.result')")
