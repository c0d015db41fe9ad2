"""Load `karty serve` on loopback: tables of four connected people, each table moving once a second.

It times each move from sending it to the mover's new state. Then it kills the server, and checks
that the database holds every move that was acknowledged.
"""

import argparse
import asyncio
import gc
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

from karty.catalogue import GAMES
from karty.lab.records import parse_records
from karty.web.http.guard import COOKIE
from karty.web.http.server import allow_open_files
from karty.web.tables.protocol import Json, encode
from karty.web.tables.storage import Storage

SEATS = 4
PATIENCE = 30


class Person:
    """Reads all that it is sent, as a page does."""

    def __init__(self, socket: ClientConnection, changed: asyncio.Event) -> None:
        self.socket = socket
        self.state: Json = {}
        self.heard_at = 0.0
        self.faults = 0
        """Refusals, and gaps in the numbers of events."""
        self._reading = asyncio.create_task(self._read(changed))

    @property
    def question(self) -> str | None:
        return self.state["play"]["question"]

    async def send(self, kind: str, **fields: object) -> None:
        await self.socket.send(encode({"type": kind, **fields}))

    def stop(self) -> None:
        self._reading.cancel()

    async def _read(self, changed: asyncio.Event) -> None:
        last_event: dict[int, int] = defaultdict(int)
        async for text in self.socket:
            message = msgspec.json.decode(text)
            self.faults += message["type"] != "state"
            self.state, self.heard_at = message.get("state", message), time.perf_counter()
            for event in self.state["events"]:
                self.faults += event["n"] != last_event[self.state["number"]] + 1
                last_event[self.state["number"]] = event["n"]
            changed.set()


class Party:
    """The people at one table."""

    def __init__(self) -> None:
        self.table = ""
        self.people: list[Person] = []
        self.latencies: list[float] = []
        self.acknowledged: dict[int, list[str]] = defaultdict(list)
        self._changed = asyncio.Event()

    async def gather(self, url: str) -> None:
        cookies = [{"Cookie": f"{COOKIE}={secrets.token_urlsafe(32)}"} for _ in range(SEATS)]
        body = encode({"game": "makao", "name": "0"}).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(f"{url}api/tables", body, cookies[0])) as response:
            self.table = msgspec.json.decode(response.read())["table"]
        address = f"{url.replace('http', 'ws')}api/tables/{self.table}/socket"
        for seat, cookie in enumerate(cookies):
            socket = await connect(address, additional_headers=cookie, proxy=None)
            self.people.append(Person(socket, self._changed))
            await self.people[-1].send("sit", name=str(seat))
        await self._until(lambda: len(self.people[0].state.get("players", ())) == SEATS)
        # The longest clock, so that no bot stands in while the other tables are being set up.
        await self.people[0].send("set_clock", seconds=300)
        await self.people[0].send("start")
        await self._until(lambda: all(each.state.get("play") for each in self.people))

    async def play(self, seconds: int, rng: random.Random) -> None:
        start = time.perf_counter() + rng.random()
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            await self._until(lambda: self._on_turn() or self.people[0].state["play"]["places"])
            if not self._on_turn():
                for person in self.people:
                    await person.send("rematch")
                await self._until(self._on_turn)
            await self._move(self._on_turn(), rng)

    async def _move(self, person: Person, rng: random.Random) -> None:
        question, legal = person.question, person.state["play"]["legal"]
        action = rng.choice(legal[:-1] or legal)
        sent_at = time.perf_counter()
        await person.send("move", question=question, actions=[action])
        await self._until(lambda: person.question != question)
        self.latencies.append(person.heard_at - sent_at)
        self.acknowledged[person.state["number"]].append(action)

    def _on_turn(self) -> Person | None:
        return next((person for person in self.people if person.question), None)

    async def _until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()


async def count_lost(database: Path, parties: list[Party]) -> int:
    lost = 0
    with closing(Storage(database)) as storage:
        for party in parties:
            for number, moves in party.acknowledged.items():
                record = next(parse_records(await storage.record(party.table, number)))
                # In order; the server adds an `end` where the rules offer one.
                stored = (action for _, action in record.actions())
                lost += sum(move not in stored for move in moves)
    return lost


async def run(server: psutil.Popen, database: Path, tables: int, seconds: int) -> None:
    url = server.stdout.readline().strip()
    parties = [Party() for _ in range(tables)]
    for party in parties:
        await party.gather(url)
    gc.freeze()  # Or the clients' own pauses would be counted against the server.
    rng, peak = random.Random(1), 0
    started, cpu_before = time.perf_counter(), sum(server.cpu_times()[:2])
    playing = asyncio.gather(*(party.play(seconds, rng) for party in parties))
    while not playing.done():
        peak = max(peak, sum(each.memory_info().rss for each in (server, *server.children())))
        await asyncio.wait([playing], timeout=1)
    playing.result()
    elapsed, cpu = time.perf_counter() - started, sum(server.cpu_times()[:2]) - cpu_before
    faults = sum(person.faults for party in parties for person in party.people)
    for party in parties:
        for person in party.people:
            person.stop()
    server.kill()
    server.wait()

    times = [1000 * each for party in parties for each in party.latencies]
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{tables} tables, {tables * SEATS} clients, {len(times):,} moves in {elapsed:.1f} s")
    print(f"acknowledged: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, all {max(times):.1f} ms")
    print(f"server: at most {peak / 1e6:.0f} MB, {cpu / elapsed:.0%} of a core")
    print(f"refusals and gaps in events: {faults}")
    print(f"acknowledged moves lost after kill -9: {await count_lost(database, parties)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, choices=range(2, 251), metavar="2..250")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="1..600")
    given = parser.parse_args()
    allow_open_files(2 * SEATS * given.tables)
    for game in GAMES:
        game.judge.warm_up()  # So that the server is not compiling while it is timed.
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "tables.sqlite")
        command = [sys.executable, "-m", "karty", "serve", "--port=0", f"--database={database}"]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                asyncio.run(run(server, database, given.tables, given.seconds))
            finally:
                if server.is_running():
                    server.kill()


if __name__ == "__main__":
    main()
