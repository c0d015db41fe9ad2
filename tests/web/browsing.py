"""Driving the page in Chromium as a person would."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from karty.web.http.guard import COOKIE
from tests.web.serving import PATIENCE

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 760}
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]

expect.set_options(timeout=PATIENCE * 1000)


def find_chromium():
    """The headless shell comes first, since it needs a third less CPU time for these tests."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def lacking(programs):
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"This test needs {programs} on PATH.")


def seat_of(client):
    """The options for a page that is the same person as this client."""
    cookie = {"name": COOKIE, "value": client.token, "domain": "127.0.0.1", "path": "/"}
    return {"storage_state": {"cookies": [cookie], "origins": []}}


def new_page(browser, url, errors, **options):
    """A page in a context of its own, whose console errors are added to `errors`."""
    options = {"viewport": DESKTOP, "locale": "en-GB", "reduced_motion": "reduce"} | options
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda note: note.type == "error" and errors.append(note.text))
    page.goto(url)
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    return page.locator(".hand").get_by_role("button", name=name)


def cards_in_hand(page):
    names = page.locator(".hand .card").evaluate_all("all => all.map(card => card.ariaLabel)")
    return [name.removesuffix(", playable") for name in names]


def hidden_parts(page, needed):
    """Those of the needed elements that are cut off by the screen's edge, or lie under another."""
    return page.locator(needed).evaluate_all("""all => all.filter((part) => {
        const {left, right, top, bottom} = part.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const owner = part.closest('.card') ?? part;
        const isOnTop = ([x, y]) => owner.contains(document.elementFromPoint(x, y));
        const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const points = [[x, top + 2], [x, bottom - 2], [left + 3, y], [right - 3, y]];
        const spills = part.matches('button') && part.scrollWidth > part.clientWidth;
        return !isOnScreen || spills || !points.every(isOnTop);
    }).map((part) => `${part.className}: ${part.textContent}`)""")
