"""This module stores tables and their games in SQLite, each game as the lines of its record."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from karty.core.errors import InputError
from karty.core.files import explaining_file_errors
from karty.core.locks import acquire_lock
from karty.web.limits import RefusalError
from karty.web.tables.seating import Seating

T = TypeVar("T")

SCHEMA = 3
"""The database's schema version. Older seatings only lack some fields that have defaults."""
_APPLICATION_ID = int.from_bytes(b"kWEB")
_CREATE = f"""
BEGIN;
CREATE TABLE tables (id TEXT PRIMARY KEY, seating TEXT NOT NULL, changed REAL NOT NULL);
CREATE TABLE lines (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    game INTEGER NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (table_id, game, position)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA};
COMMIT;
"""
_log = logging.getLogger(__name__)


class Storage:
    """A `Storage` reads and writes the database of tables, which it locks against other servers.

    All work is done in order on one thread, so a read sees every write asked for before it.
    """

    def __init__(self, path: Path) -> None:
        """Open or create the database at `path`, or raise `InputError` if another server has it."""
        with explaining_file_errors("write", "database", path):
            # The database holds the hidden cards, so only its owner may read it.
            path.touch(mode=0o600)
            path.open("ab").close()
        self._lock = acquire_lock(path, "database", "karty serve")
        try:
            self._database = _connect(path)
        except InputError:
            self._lock.release()
            raise
        self._thread = ThreadPoolExecutor(1, "storage")
        self._writes: list[Callable[[sqlite3.Connection], None]] = []
        self._next_commit: asyncio.Task[None] | None = None
        self._committing = asyncio.Lock()

    def close(self) -> None:
        """Finish the pending work, close the database, and release its lock."""
        self._thread.shutdown()
        self._database.close()
        self._lock.release()

    async def save(self, table: str, seating: Seating, lines: Sequence[tuple[int, str]]) -> None:
        """Store a table's seating and new numbered lines of its current game, atomically."""

        def write(database: sqlite3.Connection) -> None:
            database.execute(
                "INSERT INTO tables VALUES (?, ?, ?) ON CONFLICT (id) "
                "DO UPDATE SET seating = excluded.seating, changed = excluded.changed",
                (table, msgspec.json.encode(seating).decode(), time.time()),
            )
            rows = [(table, seating.number, *line) for line in lines]
            database.executemany("INSERT OR REPLACE INTO lines VALUES (?, ?, ?, ?)", rows)

        self._writes.append(write)
        self._next_commit = self._next_commit or asyncio.create_task(self._commit_writes())
        await asyncio.shield(self._next_commit)

    async def _commit_writes(self) -> None:
        """Commit together all the writes that came during the last commit, as the disk is slow."""
        async with self._committing:
            writes, self._writes, self._next_commit = self._writes, [], None
            await self._run(lambda database: [write(database) for write in writes])

    async def seating(self, table: str) -> Seating:
        """Return a table's stored seating, or raise `RefusalError` if there is no such table."""
        rows = await self._select("SELECT seating FROM tables WHERE id = ?", table)
        if not rows:
            raise RefusalError("no_table")
        return msgspec.json.decode(rows[0], type=Seating)

    async def record(self, table: str, game: int) -> str:
        """Return the text of the record of a table's game with this number."""
        query = "SELECT line FROM lines WHERE table_id = ? AND game = ? ORDER BY position"
        return "".join(await self._select(query, table, game))

    async def summaries(self, tables: Sequence[str]) -> list[tuple[str, float, str, str | None]]:
        """Return each existing table's name, time of last change, seating and last line."""
        query = (
            "SELECT id, changed, seating, (SELECT line FROM lines WHERE table_id = id "
            "ORDER BY game DESC, position DESC LIMIT 1) FROM tables WHERE id = ?"
        )
        return await self._run(
            lambda database: [row for name in tables for row in database.execute(query, [name])]
        )

    async def count(self) -> int:
        """Return the number of stored tables."""
        return int((await self._select("SELECT count(*) FROM tables"))[0])

    async def delete_old(self, unchanged_since: float, keep: Container[str]) -> None:
        """Delete the tables, with their games, unchanged since this time and not in `keep`."""

        def delete(database: sqlite3.Connection) -> None:
            old = database.execute("SELECT id FROM tables WHERE changed < ?", [unchanged_since])
            unused = [row for row in old if row[0] not in keep]
            database.executemany("DELETE FROM tables WHERE id = ?", unused)

        await self._run(delete)

    async def _select(self, query: str, *values: object) -> list[str]:
        """Run a query, and return the first column of each row."""
        return await self._run(lambda database: [row[0] for row in database.execute(query, values)])

    async def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` as one transaction on the storage thread; log and refuse if SQLite fails."""

        def transaction() -> T:
            with self._database:
                return work(self._database)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except sqlite3.Error as error:
            _log.error("The database failed: %s", error)
            raise RefusalError("storage") from None


def _connect(path: Path) -> sqlite3.Connection:
    """Open the database and prepare it for use, or raise an `InputError` that says why not."""
    with suppress(OSError):  # SQLite reports a path that cannot be used.
        path.touch(0o600, exist_ok=False)  # The database shows every hand, so it is private.
    database = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        _prepare(database, path)
    except (sqlite3.Error, InputError) as error:
        database.close()
        if isinstance(error, InputError):
            raise
        raise InputError(f"Cannot use the database {path}: {error}.") from None
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    """Create the schema in an empty database, or check and upgrade that of an existing one."""

    def value(query: str) -> int:
        """Run a query whose result is one integer, and return that integer."""
        return int(database.execute(query).fetchone()[0])

    if not value("SELECT count(*) FROM sqlite_master"):
        database.executescript(_CREATE)
    if value("PRAGMA application_id") != _APPLICATION_ID:
        raise InputError(
            f"{path} is not a database of karty serve, and is left as it is. "
            "Name another file with --database."
        )
    if (schema := value("PRAGMA user_version")) > SCHEMA:
        raise InputError(
            f"The database {path} is of schema {schema}, and this karty reads schema {SCHEMA}. "
            "Upgrade karty to open it."
        )
    if schema < SCHEMA:
        database.execute(f"PRAGMA user_version = {SCHEMA}")
    # A commit reaches the disk before it returns, so it survives a power cut.
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
