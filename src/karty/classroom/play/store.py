"""The tournament's SQLite file. Each write is one transaction, so a run may stop at any moment."""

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

FORMAT = 3
_APPLICATION = int.from_bytes(b"Kary")
_SECONDS_FOR_A_READER = 60
_DAMAGE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
_FAULT_COLUMNS = "kind, reason, traceback, output, position, step"
_Faults = dict[int | None, dict[int, Fault]]


class Store:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._db = connection
        self._read: tuple[int, _Faults, list[Matchup], list[int]] | None = None
        """The faults and the schedule, as they were after so many changes."""

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Self]:
        """The store at `path`, new if there is none. SQLite's errors become ones for people."""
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
                "once that is mended, the same command goes on from there."
            ) from error

    @property
    def is_empty(self) -> bool:
        return not self._value("SELECT count(*) FROM sqlite_master")

    def begin(
        self, contest: Contest, fingerprints: Mapping[str, str], aliases: Mapping[str, str]
    ) -> None:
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
        return int(self._value("PRAGMA user_version"))

    def upgrade(self) -> None:
        """Make a store of an earlier format one that can be written to."""
        stand_ins = self._db.execute("SELECT name FROM temp.sqlite_master WHERE type = 'table'")
        dropping = "".join(f"DROP TABLE temp.{name};" for (name,) in stand_ins)
        with self._db as db:
            db.executescript(f"BEGIN;\n{dropping}{_additions(self.format, 'main')}")

    def contest(self) -> Contest:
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
        """By name, in the order of the entrants' numbers."""
        return dict(self._db.execute("SELECT name, fingerprint FROM entrants ORDER BY number"))

    @property
    def all_loaded(self) -> bool:
        return bool(self._value("SELECT all_loaded FROM contest"))

    @property
    def seconds(self) -> float:
        return float(self._value("SELECT seconds FROM contest"))

    def add_load_faults(self, faults: Mapping[int, Fault]) -> None:
        with self._db as db:
            self._add_faults((entrant, None, *fault) for entrant, fault in faults.items())
            db.execute("UPDATE contest SET all_loaded = 1")

    def add_tables(self, tables: Sequence[Matchup]) -> None:
        with self._db:
            self._add_tables(tables)

    def tables(self) -> list[Matchup]:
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
        """`seconds` is the total so far. `tables` are those of the games, if they are new."""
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
                (played.entrants[seat], played.number, *fault)
                for played in games
                for seat, fault in played.faults.items()
            )
            for group, by_entrant in timings:
                for entrant, timing in by_entrant.items():
                    self._add_timing(entrant, _json(group), timing)
            db.execute("UPDATE contest SET seconds = ?", (seconds,))

    def games(self, numbers: range) -> list[PlayedGame]:
        """Those of them that were played."""
        with self._decoding():
            rest = "moves FROM games WHERE number >= ? AND number < ? ORDER BY number"
            return [played for played, _ in self._games(rest, numbers.start, numbers.stop)]

    def scoreboard(self) -> Scoreboard:
        """The account of all that is stored."""
        scoreboard = Scoreboard(len(self.fingerprints()), self.contest().limits.faults)
        with self._decoding():
            for entrant, fault in self._faults().get(None, {}).items():
                scoreboard.charge(entrant, Charge(None, fault))
            for played, table in self._games("'' FROM games ORDER BY number"):
                scoreboard.enter(played, table.counts_for)
            for entrant, group, *timing in self._db.execute(
                "SELECT * FROM timings UNION ALL "
                "SELECT number, '[' || number || ']', games, moves, seconds, slowest FROM entrants"
            ):
                scoreboard.time(tuple(json.loads(group)), {entrant: Timing(*timing)})
            for entrant, group, chooser, moves in self._db.execute("SELECT * FROM choices"):
                choices = Timing(choices=Counter({chooser: moves}))
                scoreboard.time(tuple(json.loads(group)), {entrant: choices})
        return scoreboard

    def _games(self, rest_of_query: str, *values: int) -> Iterator[tuple[PlayedGame, Matchup]]:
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
        row = entrant, group, timing.games, timing.moves, timing.seconds, timing.slowest
        self._db.execute("INSERT INTO timings VALUES (?, ?, ?, ?, ?, ?)", row)
        choices = [(entrant, group, *each) for each in timing.choices.items()]
        self._db.executemany("INSERT INTO choices VALUES (?, ?, ?, ?)", choices)

    def _faults(self) -> _Faults:
        """By game and entrant."""
        faults: _Faults = {}
        rows = self._db.execute(f"SELECT game, entrant, {_FAULT_COLUMNS} FROM faults")
        for game, entrant, kind, *details in rows:
            faults.setdefault(game, {})[entrant] = Fault(FaultKind(kind), *details)
        return faults

    def _add_faults(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._db.executemany("INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def _check_format(self) -> None:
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
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise _damaged(self._path, error) from error

    def _value(self, query: str) -> Any:
        with self._decoding():
            return self._db.execute(query).fetchone()[0]


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _additions(earlier_format: int, schema: str) -> str:
    """Return the SQL that makes, in this schema, the tables that the later formats added."""
    scripts = (_script(f"format_{each}.sql") for each in range(earlier_format + 1, FORMAT + 1))
    return f"{''.join(scripts).format(schema=schema)}PRAGMA {schema}.user_version = {FORMAT};"


def _json(numbers: Sequence[int]) -> str:
    return str(list(numbers))


def _damaged(path: Path, cause: object) -> InputError:
    return InputError(f"{path} is damaged, or is not a tournament's: {cause}.")
