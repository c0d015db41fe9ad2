"""This module creates and loads tables. A table is in memory only while a page has it open."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress

import msgspec

from karty.core.errors import InputError
from karty.lab.records import parse_records
from karty.lab.records.schema import RecordedResult, decode
from karty.web.limits import RefusalError
from karty.web.tables import lesson
from karty.web.tables.bots.driver import BotDriver
from karty.web.tables.bots.levels import check_level
from karty.web.tables.bots.threads import BotThreads
from karty.web.tables.commands import CommandHandler
from karty.web.tables.game import TableGame
from karty.web.tables.people.presence import PresenceStatus
from karty.web.tables.people.visitor import Visitor
from karty.web.tables.protocol import Json, NewTable
from karty.web.tables.seating import Seating
from karty.web.tables.settings import ServerSettings
from karty.web.tables.storage import Storage
from karty.web.tables.table import Table

_LINK_BYTES = 16
_HOUR = 3600
_log = logging.getLogger(__name__)


class OpenTable:
    """An `OpenTable` holds a table in memory, with its command handler and its bot driver."""

    def __init__(self, table: Table, threads: BotThreads, settings: ServerSettings) -> None:
        """Give a loaded table its command handler, and start the task that plays its bots."""
        self.table = table
        self.commands = CommandHandler(table, threads, settings.own_bots)
        driver = BotDriver(table, threads, settings)
        self._own_bots = settings.own_bots
        self._driving = asyncio.create_task(driver.run())

    def close(self) -> None:
        """Stop the table's bots, hints and timers."""
        self._driving.cancel()
        self.commands.close()
        self.table.close()
        self._own_bots.release(self.table.name)


class TableRegistry:
    """A `TableRegistry` creates a server's tables, and keeps in memory those with visitors."""

    def __init__(self, storage: Storage, settings: ServerSettings) -> None:
        """Set up a registry of the tables in `storage`, with none of them in memory yet."""
        self.open_tables: dict[str, OpenTable] = {}
        self._storage = storage
        self._settings = settings
        self._limits = settings.limits
        self._threads = BotThreads()
        self._connections: Counter[str] = Counter()
        self._opening: dict[str, asyncio.Lock] = {}
        self._creating = asyncio.Lock()

    async def create(self, wanted: NewTable, identity: str) -> str:
        """Store a new table and return its name, which is the secret part of its link."""
        name, lines = secrets.token_urlsafe(_LINK_BYTES), []
        seating = self._first_seating(wanted, identity)
        if seating.is_dealt:
            lines = TableGame.deal(seating, self._settings.shuffler).lines_since(None)
        async with self._creating:
            if await self._storage.count() >= self._limits.tables:
                raise RefusalError("too_many_tables")
            await self._storage.save(name, seating, lines)
        return name

    @asynccontextmanager
    async def visit(self, name: str, visitor: Visitor) -> AsyncIterator[CommandHandler]:
        """Keep a visitor at the named table during the `with` block; yield its command handler.

        Raise `RefusalError` if the table cannot be loaded, or if it or the server is full.
        """
        if self._connections.total() >= self._limits.connections:
            raise RefusalError("server_full")
        self._connections[name] += 1
        try:
            opened = await self._opened(name)
            table = opened.table
            self._check_room_for(visitor, table)
            table.presence.arrive(visitor)
            try:
                table.broadcast()
                yield opened.commands
            finally:
                table.presence.leave(visitor, is_member=visitor.identity in table.seating.members)
                table.broadcast()
        finally:
            self._release(name)

    async def finished_record(self, name: str, number: int) -> str:
        """Return the record of a table's game with this number.

        A record names every card, so it is refused until its game is over.
        """
        seating = await self._storage.seating(name)
        if not 1 <= number <= seating.number:
            raise RefusalError("no_game")
        text = await self._storage.record(name, number)
        with _hiding_damage():
            record = await asyncio.to_thread(next, parse_records(text))
        if record.outcome is None:
            raise RefusalError("not_over")
        return text

    async def summaries(self, names: Sequence[str], identity: str | None) -> list[Json]:
        """Summarise each named table that exists and at which this person has a seat."""
        found = []
        for name, changed, stored, last_line in await self._storage.summaries(names):
            # A damaged table is skipped here; the damage is reported when the table is opened.
            with suppress(InputError, msgspec.DecodeError):
                seating = msgspec.json.decode(stored, type=Seating)
                stage = "lobby"
                if seating.is_dealt and last_line:
                    stage = "over" if isinstance(decode(last_line), RecordedResult) else "playing"
                if seating.seat_of(identity) is not None:
                    players = [player.name for player in seating.players]
                    summary = {"game": seating.game, "names": players, "stage": stage}
                    found.append({"id": name, "time": round(1000 * changed), **summary})
        return found

    async def delete_old_tables(self) -> None:
        """Delete expired tables once an hour, for as long as the server runs."""
        while True:
            oldest = time.time() - self._limits.days_kept * 24 * _HOUR
            with suppress(RefusalError):  # The storage has logged why.
                await self._storage.delete_old(oldest, keep=set(self._connections))
            await asyncio.sleep(_HOUR)

    def close(self) -> None:
        """Shut down the threads on which bots' moves and hints are computed."""
        self._threads.close()

    def _first_seating(self, wanted: NewTable, identity: str) -> Seating:
        """Return the seating of a new table, already dealt if it has bots or is guided."""
        if wanted.guided:
            return Seating.new(lesson.GAME, identity, wanted.name).as_lesson()
        seating = Seating.new(wanted.game, identity, wanted.name).with_rules(wanted.rules)
        seating = seating.with_rounds(wanted.rounds or seating.rounds)
        for level in wanted.bots:
            check_level(seating.definition, level, self._settings.own_bots)
            seating = seating.with_bot(level)
        return seating.dealt() if wanted.bots else seating

    def _check_room_for(self, visitor: Visitor, table: Table) -> None:
        """Refuse the visitor if the table has too many connections.

        Spectators and spare tabs are limited, but can never keep a player from their seat.
        """
        needs_seat = visitor.identity in table.seating.people and (
            table.presence.status(visitor.identity) is not PresenceStatus.HERE
        )
        if len(table.presence.visitors) >= self._limits.connections_per_table and not needs_seat:
            raise RefusalError("table_full")

    async def _opened(self, name: str) -> OpenTable:
        """Return the named table, loading it into memory if it is not there yet."""
        async with self._opening.setdefault(name, asyncio.Lock()):
            if name not in self.open_tables:
                table = Table(name, *await self._load(name), self._storage, self._settings)
                self.open_tables[name] = OpenTable(table, self._threads, self._settings)
        return self.open_tables[name]

    async def _load(self, name: str) -> tuple[Seating, TableGame | None]:
        """Read a table's seating from storage, and its current game if one is dealt."""
        with _hiding_damage():
            # `with_rules` fills in any options that karty gained after the table was stored.
            seating = (await self._storage.seating(name)).with_rules({})
            if not seating.is_dealt:
                return seating, None
            text = await self._storage.record(name, seating.number)
            return seating, await asyncio.to_thread(TableGame.resume, text, self._settings.shuffler)

    def _release(self, name: str) -> None:
        """Count one connection fewer to a table, and close the table if that was the last."""
        self._connections[name] -= 1
        if not self._connections[name]:
            del self._connections[name], self._opening[name]
            if opened := self.open_tables.pop(name, None):
                opened.close()


@contextmanager
def _hiding_damage() -> Iterator[None]:
    """Turn an error in reading a stored table into a refusal that gives no details.

    The details may name hidden cards, so they are only logged.
    """
    try:
        yield
    except (InputError, msgspec.DecodeError) as error:
        _log.error("A stored table cannot be read: %s", error)
        raise RefusalError("damaged") from None
