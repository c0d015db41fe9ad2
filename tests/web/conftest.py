from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browsing import QUIET, find_chromium, lacking, new_page, seat_of
from tests.web.serving import ServerProcess, Stacked, server_in_thread


@pytest.fixture
def database(tmp_path):
    return tmp_path / "tables.sqlite"


@pytest.fixture
def serve(database):
    """Starts a server whose deals begin with these cards."""
    with ExitStack() as stack:

        def start(cards="", **settings):
            settings = {"shuffler": Stacked(cards)} | settings
            return stack.enter_context(server_in_thread(database, **settings))

        yield start


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def process(database):
    server = ServerProcess(database)
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    if (chromium := find_chromium()) is None:
        lacking("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def console_errors():
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(browser, console_errors):
    yield lambda url, **options: new_page(browser, url, console_errors, **options)
    for context in browser.contexts:
        context.close()


@pytest.fixture
def page_of(open_page):
    """Opens the table as the person whom a client has seated."""

    def open_as(site, client, **options):
        page = open_page(f"{site.url}t/{client.table}", **seat_of(client), **options)
        page.locator(".felt, .lobby").wait_for()
        return page

    return open_as
