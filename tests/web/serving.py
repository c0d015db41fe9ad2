"""Real servers on loopback, and clients that speak to them as the page does."""

import json
import random
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager

import httpx
from websockets.sync.client import connect

from karty.web.http.guard import COOKIE
from karty.web.http.server import listen, make_server
from karty.web.limits import RateLimit, ServerLimits
from karty.web.tables.settings import ServerSettings
from karty.web.tables.storage import Storage

PATIENCE = 90
"""Seconds; generous, as the first search compiles a kernel on a machine that may be busy."""
_PLENTY = RateLimit(10**6, 0)
HASTY = ServerLimits(
    messages=_PLENTY, rules_questions=_PLENTY, uploads=_PLENTY, unsent_messages=10**4
)
"""Tests, and bots that make no pause, play faster than people may."""


class Stacked:
    """A shuffler that puts these cards first, and the others in a seeded order."""

    def __init__(self, cards="", seed=1):
        self.cards = cards.split()
        self.rng = random.Random(seed)

    def shuffle(self, cards):
        self.rng.shuffle(cards)
        first = []
        for name in self.cards:
            if found := next((card for card in cards if str(card) == name), None):
                cards.remove(found)
                first.append(found)
        cards[:0] = first


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


class Site:
    """A server's address, with the clients that were made for it."""

    def __init__(self, url):
        self.url = url
        self.cleanup = ExitStack()
        self.http = self.cleanup.enter_context(
            httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False)
        )

    def token(self):
        """What a browser that has never been here is given."""
        token = self.http.get("/").cookies[COOKIE]
        self.http.cookies.clear()
        return token

    def create(self, token, game="makao", name="Ala", **more):
        wanted = {"game": game, "name": name, **more}
        return self.http.post("/api/tables", json=wanted, headers={"cookie": f"{COOKIE}={token}"})

    def host(self, **wanted):
        token = self.token()
        return self.visit(self.create(token, **wanted).json()["table"], token)

    def visit(self, table, token=None, **options):
        return Client(self, table, token or self.token(), **options)

    def seated(self, *guests, game="makao", bots=(), **configured):
        """Ala, the guests and a spectator, who is last, at a game that has just been dealt."""
        host = self.host(game=game)
        clients = [host]
        for name in guests:
            clients.append(self.visit(host.table))
            clients[-1].ask("sit", name=name)
        for level in bots:
            host.ask("add_bot", level=level)
        host.ask("configure", **configured)
        clients.append(self.visit(host.table))
        host.ask("start")
        for client in clients:
            client.until(lambda state: state["play"])
        return clients


class Client:
    def __init__(self, site, table, token, lang="en", **options):
        self.table, self.token = table, token
        self.traffic = []
        """Every message, as the text that came over the wire; pongs aside."""
        self.events = []
        self.state = None
        url = f"{site.url.replace('http', 'ws')}api/tables/{table}/socket?lang={lang}"
        headers = {"cookie": f"{COOKIE}={token}"}
        options = {"max_queue": None, "close_timeout": 1, "proxy": None} | options
        self.socket = site.cleanup.enter_context(
            connect(url, additional_headers=headers, **options)
        )
        self.greeting = self.receive()

    @property
    def play(self):
        return self.state["play"]

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        text = self.socket.recv(PATIENCE)
        message = json.loads(text)
        if message["type"] != "pong":
            self.traffic.append(text)
        if state := message if message["type"] == "state" else message.get("state"):
            self.state = state
            self.events += state["events"]
        return message

    def catch_up(self):
        """All that the server has had to say so far."""
        self.send("ping")
        return list(iter(self.receive, {"type": "pong"}))

    def ask(self, kind, **fields):
        """Send a command, and return the answer if it is anything but a state."""
        self.send(kind, **fields)
        return next((each for each in self.catch_up() if each["type"] != "state"), None)

    def refusal(self, kind, **fields):
        return self.ask(kind, **fields)["code"].removeprefix("web.refusal.")

    def move(self, *actions):
        self.catch_up()
        return self.ask("move", question=self.play["question"] or "", actions=actions)

    def until(self, condition):
        while not condition(self.state):
            self.receive()
        return self.state

    def player(self, name):
        return next(each for each in self.state["players"] if each["name"] == name)

    def leave(self):
        self.socket.close()


def play_to_the_end(*clients, pick=lambda legal: legal[0]):
    """The people among `clients` take one legal action at a time."""
    while not clients[0].play["places"]:
        for client in clients:
            client.catch_up()
            if client.play["question"]:
                assert client.move(pick(client.play["legal"])) is None
    for client in clients:
        client.until(lambda state: state["play"]["places"])


@contextmanager
def server_in_thread(database, **settings):
    with listen("127.0.0.1", 0) as listener, closing(Storage(database)) as storage:
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        # The clocks are slowed, so that a busy machine does not make anyone idle.
        usual = {"bot_pause": 0, "limits": HASTY, "second": 60, "host_patience": 3600}
        server = make_server(storage, ServerSettings(**usual | settings))
        site.registry, site.storage = server.config.app.state.registry, storage
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with site.cleanup:
                yield site
        finally:
            server.should_exit = True
            thread.join()


class ServerProcess:
    """`karty serve` itself, which can be killed and started again on the same port."""

    def __init__(self, database, *flags):
        self.database, self.flags, self.port = database, flags, 0
        self.start()

    def start(self):
        command = ["serve", "--port", str(self.port), "--database", str(self.database)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "karty", *command, *self.flags],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        self.port = httpx.URL(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()
