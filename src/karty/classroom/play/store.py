"""This module keeps a tournament in an SQLite file.

Each write is one transaction, so a run may stop at any moment.
"""

import json
import sqlite3
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from karty.bots.faults import Fault, Limits
from karty.bots.seats import Timing
from karty.catalogue import game_named
from karty.classroom.contest import Contest
from karty.classroom.play.meetings import Group
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.schedule import Matchup
from karty.classroom.play.scoreboard import Charge, Scoreboard
from karty.classroom.scale import Scale
from karty.core.errors import InputError, KartyError
from karty.core.faults import FaultKind
from karty.core.version import VERSION
from karty.text.translation import as_data, from_data

FORMAT = 3
_APPLICATION = int.from_bytes(b"Kary")
_SECONDS_FOR_A_READER = 60
_DAMAGE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
_Faults = dict[int | None, dict[int, Fault]]


class Store:
    """A `Store` reads and writes a tournament's terms, entrants, schedule, games and faults."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        """Wrap an open connection to the tournament's database. Error messages name `path`."""
        self._path = path
        self._db = connection
        self._read: tuple[int, _Faults, list[Matchup], list[int]] | None = None
        """A cache: SQLite's change count, and the faults, tables and first games at that count."""

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Self]:
        """Open or create the store at `path`, and turn SQLite's errors into clear messages."""
        try:
            with closing(sqlite3.connect(path, timeout=_SECONDS_FOR_A_READER)) as connection:
                store = cls(path, connection)
                store._check_format()
                yield store
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "") in _DAMAGE:
                raise _damaged(path, error) from error
            raise KartyError(
                f"Cannot use {path}: {error}. Is the disk full? The games stored so far are safe: "
                "once that is fixed, run the same command again to resume."
            ) from error

    @property
    def is_empty(self) -> bool:
        """Return whether no tournament has been begun in this store."""
        return not self._value("SELECT count(*) FROM sqlite_master")

    def begin(
        self, contest: Contest, fingerprints: Mapping[str, str], aliases: Mapping[str, str]
    ) -> None:
        """Create the SQL tables, and store a new tournament's terms, entrants and aliases."""
        terms = (
            VERSION,
            contest.game.name,
            json.dumps(contest.rules.as_dict()),
            str(contest.seed),
            contest.table_size,
            contest.games_each,
            json.dumps(contest.limits._asdict()),
        )
        with self._db as db:
            db.executescript(f"BEGIN;\n{_script('schema.sql')}{_additions(1, 'main')}")
            db.execute("INSERT INTO begun VALUES (?)", (FORMAT,))
            db.executemany("INSERT INTO aliases VALUES (?, ?)", aliases.items())
            scale = str(contest.scale) if contest.scale else None
            db.execute("INSERT INTO grading VALUES (?, ?)", (contest.rivals, scale))
            db.execute("INSERT INTO contest VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)", terms)
            db.executemany(
                "INSERT INTO entrants (number, name, fingerprint) VALUES (?, ?, ?)",
                [(number, *entrant) for number, entrant in enumerate(fingerprints.items())],
            )

    @property
    def format(self) -> int:
        """Return the version number of the store's format."""
        return int(self._value("PRAGMA user_version"))

    def upgrade(self) -> None:
        """Add the tables that a store of an earlier format lacks, so that it can be written to."""
        stand_ins = self._db.execute("SELECT name FROM temp.sqlite_master WHERE type = 'table'")
        dropping = "".join(f"DROP TABLE temp.{name};" for (name,) in stand_ins)
        with self._db as db:
            db.executescript(f"BEGIN;\n{dropping}{_additions(self.format, 'main')}")

    def contest(self) -> Contest:
        """Return the terms on which the stored tournament was begun."""
        with self._decoding():
            [(name, rules, seed, size, games, limits)] = self._db.execute(
                "SELECT game, rules, seed, table_size, games_each, limits FROM contest"
            )
            game = game_named(name)
            rules, limits = game.rules.changed(json.loads(rules)), Limits(**json.loads(limits))
            rivals, scale = self._db.execute("SELECT * FROM grading").fetchone() or (0, None)
            scale = Scale.parse(scale) if scale else None
            is_old = not self._value("SELECT count(*) FROM begun")
            return Contest(game, rules, int(seed), size, games, limits, rivals, scale, is_old)

    def aliases(self) -> dict[str, str]:
        """Return the alias of each student of this tournament and of its previous ones."""
        return dict(self._db.execute("SELECT name, alias FROM aliases"))

    def fingerprints(self) -> dict[str, str]:
        """Return each entrant's fingerprint by its name, in the order of the entrants' numbers."""
        return dict(self._db.execute("SELECT name, fingerprint FROM entrants ORDER BY number"))

    @property
    def all_loaded(self) -> bool:
        """Return whether every entrant has been through the check that it loads."""
        return bool(self._value("SELECT all_loaded FROM contest"))

    @property
    def seconds(self) -> float:
        """Return the time spent on playing so far, over all runs."""
        return float(self._value("SELECT seconds FROM contest"))

    def add_load_faults(self, faults: Mapping[int, Fault]) -> None:
        """Store the faults of the entrants that did not load, and mark that check as done."""
        with self._db as db:
            self._add_faults((entrant, None, fault) for entrant, fault in faults.items())
            db.execute("UPDATE contest SET all_loaded = 1")

    def add_tables(self, tables: Sequence[Matchup]) -> None:
        """Add these tables to the stored schedule."""
        with self._db:
            self._add_tables(tables)

    def tables(self) -> list[Matchup]:
        """Return the stored schedule, in the order of the games' numbers."""
        rows = self._db.execute(
            "SELECT entrants, first_game, games, first_deal, counts_for "
            "FROM schedule LEFT JOIN deals USING (first_game) ORDER BY 2"
        )
        with self._decoding():
            return [Matchup(tuple(json.loads(group)), *rest) for group, *rest in rows]

    def add_games(
        self,
        games: Sequence[PlayedGame],
        timings: Sequence[tuple[Group, Mapping[int, Timing]]],
        seconds: float,
        tables: Sequence[Matchup] = (),
    ) -> None:
        """Store these games, with their faults and timings, in one transaction.

        `seconds` is the total playing time so far. `tables` are the games' tables, if they are not
        stored yet.
        """
        with self._db as db:
            self._add_tables(tables)
            db.executemany(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
                (
                    (number, _json(entrants), _json(scores), decisions, moves)
                    for number, entrants, scores, decisions, moves, *_ in games
                ),
            )
            self._add_faults(
                (played.entrants[seat], played.number, fault)
                for played in games
                for seat, fault in played.faults.items()
            )
            for group, by_entrant in timings:
                for entrant, timing in by_entrant.items():
                    self._add_timing(entrant, _json(group), timing)
            db.execute("UPDATE contest SET seconds = ?", (seconds,))

    def games(self, numbers: range) -> list[PlayedGame]:
        """Return the stored games whose numbers are in this range."""
        with self._decoding():
            rest = "moves FROM games WHERE number >= ? AND number < ? ORDER BY number"
            return [played for played, _ in self._games(rest, numbers.start, numbers.stop)]

    def scoreboard(self) -> Scoreboard:
        """Rebuild the scoreboard from all the stored games, faults and timings."""
        scoreboard = Scoreboard(len(self.fingerprints()), self.contest().limits.faults)
        with self._decoding():
            for entrant, fault in self._faults().get(None, {}).items():
                scoreboard.charge(entrant, Charge(None, fault))
            for played, table in self._games("'' FROM games ORDER BY number"):
                scoreboard.add_game(played, table.counts_for)
            for entrant, group, *timing in self._db.execute(
                "SELECT * FROM timings UNION ALL "
                "SELECT number, '[' || number || ']', games, moves, seconds, slowest FROM entrants"
            ):
                scoreboard.add_timings(tuple(json.loads(group)), {entrant: Timing(*timing)})
            for entrant, group, chooser, moves in self._db.execute("SELECT * FROM choices"):
                choices = Timing(choices=Counter({chooser: moves}))
                scoreboard.add_timings(tuple(json.loads(group)), {entrant: choices})
        return scoreboard

    def _games(self, rest_of_query: str, *values: int) -> Iterator[tuple[PlayedGame, Matchup]]:
        """Yield the games that a query selects, each with its table.

        `rest_of_query` is the end of the SELECT statement, starting at the column for the moves.
        """
        if self._read is None or self._read[0] != self._db.total_changes:
            tables = self.tables()
            starts = [table.first_game for table in tables]
            self._read = self._db.total_changes, self._faults(), tables, starts
        _, faults, tables, starts = self._read
        query = f"SELECT number, entrants, scores, decisions, {rest_of_query}"
        for number, entrants, scores, decisions, moves in self._db.execute(query, values):
            seated, table = tuple(json.loads(entrants)), tables[bisect(starts, number) - 1]
            by_seat = {seated.index(who): fault for who, fault in faults.get(number, {}).items()}
            scores, deal = tuple(json.loads(scores)), table.deal(number)
            yield PlayedGame(number, seated, scores, decisions, moves, by_seat, deal), table

    def _add_tables(self, tables: Sequence[Matchup]) -> None:
        """Insert these tables of entrants into the schedule, within the caller's transaction."""
        self._db.executemany(
            "INSERT INTO schedule VALUES (?, ?, ?)",
            ((table.first_game, table.games, _json(table.group)) for table in tables),
        )
        self._db.executemany(
            "INSERT INTO deals VALUES (?, ?, ?)",
            (
                (table.first_game, table.deal(table.first_game), table.counts_for)
                for table in tables
                if (table.first_deal, table.counts_for) != (None, None)
            ),
        )

    def _add_timing(self, entrant: int, group: str, timing: Timing) -> None:
        """Insert an entrant's times and choices. `group` lists its table's entrants, as JSON."""
        row = entrant, group, timing.games, timing.moves, timing.seconds, timing.slowest
        self._db.execute("INSERT INTO timings VALUES (?, ?, ?, ?, ?, ?)", row)
        choices = [(entrant, group, *each) for each in timing.choices.items()]
        self._db.executemany("INSERT INTO choices VALUES (?, ?, ?, ?)", choices)

    def _faults(self) -> _Faults:
        """Return the stored faults by game number and then by entrant. Load faults are at None."""
        faults: _Faults = {}
        rows = self._db.execute(
            "SELECT game, entrant, message, kind, reason, traceback, output, position, step "
            "FROM faults LEFT JOIN reasons USING (entrant, reason) ORDER BY faults.rowid"
        )
        for game, entrant, message, kind, english, *details in rows:
            reason = from_data(json.loads(message)) if message else english
            faults.setdefault(game, {})[entrant] = Fault(FaultKind(kind), reason, *details)
        return faults

    def _add_faults(self, faults: Iterable[tuple[int, int | None, Fault]]) -> None:
        """Insert faults, each with its entrant and game, and what their translation needs."""
        for entrant, game, fault in faults:
            row = entrant, game, *fault
            self._db.execute("INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            reason = entrant, fault.reason, json.dumps(as_data(fault.reason))
            self._db.execute("INSERT OR IGNORE INTO reasons VALUES (?, ?, ?)", reason)

    def _check_format(self) -> None:
        """Refuse a foreign or newer database, and give an older one empty temporary tables."""
        if self.is_empty:
            return
        if self._value("PRAGMA application_id") != _APPLICATION:
            raise _damaged(self._path, "it is another program's database")
        if (found := self.format) > FORMAT:
            raise InputError(
                f"{self._path} is of format {found}, and this karty reads format {FORMAT}. "
                "Upgrade karty to open it."
            )
        if found < FORMAT:
            self._db.executescript(_additions(found, "temp"))

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        """Report any error in decoding stored values as damage to the file."""
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise _damaged(self._path, error) from error

    def _value(self, query: str) -> Any:
        """Run a query, and return the first value of its first row."""
        with self._decoding():
            return self._db.execute(query).fetchone()[0]


def _script(name: str) -> str:
    """Return the text of an SQL file that lies beside this module."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _additions(earlier_format: int, schema: str) -> str:
    """Return the SQL that creates, in this schema, the tables added since `earlier_format`."""
    scripts = (_script(f"format_{each}.sql") for each in range(earlier_format + 1, FORMAT + 1))
    return f"{''.join(scripts).format(schema=schema)}PRAGMA {schema}.user_version = {FORMAT};"


def _json(numbers: Sequence[int]) -> str:
    """Return whole numbers as a JSON list, as in `[0, 3]`."""
    return str(list(numbers))


def _damaged(path: Path, cause: object) -> InputError:
    """Return the error for a file that is damaged or is not a tournament's database."""
    return InputError(f"{path} is damaged, or is not a tournament's: {cause}.")
