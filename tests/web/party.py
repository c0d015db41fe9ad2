"""People at one table of a server that runs under a fake clock, with no sockets."""

import asyncio
import json
from contextlib import AsyncExitStack

from karty.text.words import Words
from karty.web.tables import protocol
from karty.web.tables.people.visitor import Visitor
from karty.web.tables.registry import TableRegistry
from karty.web.tables.settings import ServerSettings
from tests.web.serving import Stacked


class Page(Visitor):
    """One person's page, which keeps the latest state that it was sent."""

    def __init__(self, name):
        super().__init__(name, Words(), most_unsent=1)
        self.name, self.state, self.refusal = name, None, None
        self.visit = AsyncExitStack()

    def send(self, message):
        message = json.loads(protocol.encode(message))
        if message["type"] == "refused":
            self.refusal = message["code"].removeprefix("web.refusal.")
        self.state = message if message["type"] == "state" else message.get("state", self.state)

    async def ask(self, kind, **fields):
        """Give a command, and return the code of its refusal, if any."""
        self.refusal = None
        command = protocol.decode(json.dumps({"type": kind, **fields}), protocol.Command)
        await self.commands.handle(self, command)
        await asyncio.sleep(0.001)  # The table does all that is due at once.
        return self.refusal

    async def move(self, *actions):
        return await self.ask("move", question=self.play["question"], actions=actions)

    @property
    def play(self):
        return self.state["play"]


class Party:
    """A table and the pages that are open at it. A person's identity is their name."""

    def __init__(self, storage, shuffler=None):
        self.storage, self.pages = storage, {}
        self.settings = ServerSettings(shuffler=shuffler or Stacked())
        self.registry = TableRegistry(storage, self.settings)

    async def begin(self, *names, game="makao", clock=60, **wanted):
        """The first of these people opens the table, and the others sit down."""
        self.table = await self.registry.create(
            protocol.NewTable(game, names[0], **wanted), names[0]
        )
        pages = [await self.open(name) for name in names]
        await pages[0].ask("set_clock", seconds=clock)
        for page in pages[1:]:
            await page.ask("sit", name=page.name)
        return pages

    async def open(self, name):
        page = self.pages[name] = Page(name)
        page.commands = await page.visit.enter_async_context(self.registry.visit(self.table, page))
        return page

    async def close(self, *names):
        for name in names:
            await self.pages.pop(name).visit.aclose()

    async def restart(self):
        """The server starts again, and the pages that were open reconnect."""
        names = list(self.pages)
        await self.close(*names)
        self.registry = TableRegistry(self.storage, self.settings)
        for name in names:
            await self.open(name)

    async def page_of(self, name):
        return self.pages.get(name) or await self.open(name)


async def stay_active(page, seconds):
    for _ in range(0, seconds, 10):
        await page.ask("here")
        await asyncio.sleep(10)
