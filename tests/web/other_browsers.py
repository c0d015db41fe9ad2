"""Firefox and WebKit as Debian ships them, which Playwright cannot drive."""

import json
import os
import re
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil
from websockets.sync.client import connect

from tests.web.serving import PATIENCE, wait_until


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def _running(command, folder):
    """With a home of its own, and its output in `folder`/log."""
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    with (folder / "log").open("w") as log:
        process = psutil.Popen(
            command, stdout=log, stderr=subprocess.STDOUT, env=environment | {"HOME": str(folder)}
        )
    try:
        yield
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                each.terminate()
        process.wait()


class Firefox:
    """Speaks WebDriver BiDi, since Debian has no geckodriver."""

    needs = ("firefox-esr",)

    @classmethod
    @contextmanager
    def started(cls, folder):
        # Without names it can reach only the server under test.
        (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
        command = ["firefox-esr", "--headless", "--remote-debugging-port=0", "--profile", folder]
        with _running(command, folder):

            def address():
                return re.search(r"ws://\S+(?=\n)", (folder / "log").read_text())

            wait_until(address)
            with connect(f"{address()[0]}/session", proxy=None, open_timeout=PATIENCE) as line:
                yield cls(line)

    def __init__(self, line):
        self._line = line
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression} ?? null)", "awaitPromise": False}
        answer = self._ask("script.evaluate", target={"context": self._tab}, **script)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", context=self._tab, actions=_click_at(x, y))

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._line.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """Speaks WebDriver to WebKitGTK, which needs a display."""

    needs = ("WebKitWebDriver", "xvfb-run")

    @classmethod
    @contextmanager
    def started(cls, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        driver = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
        )

        def is_ready():
            with suppress(httpx.ConnectError):
                return driver.get("/status").is_success

        with _running(command, folder), driver:
            wait_until(is_ready)
            yield cls(driver)

    def __init__(self, driver):
        self._driver, self._session = driver, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]

    def go(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._ask("/actions", actions=_click_at(x, y))

    def _ask(self, path, **body):
        answer = self._driver.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]
