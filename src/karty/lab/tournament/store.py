"""The tournament's SQLite file. Each write is one transaction, so a run may stop at any moment."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any, Self

from karty.bots.faults import Fault, Limits
from karty.catalogue import game_named
from karty.core.errors import InputError, KartyError
from karty.core.faults import FaultKind
from karty.core.version import VERSION
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.referee import PlayedGame
from karty.lab.tournament.schedule import Matchup
from karty.lab.tournament.scoreboard import Charge, Scoreboard
from karty.lab.tournament.seats import Timing

FORMAT = 1
_APPLICATION = int.from_bytes(b"Kary")
_SECONDS_FOR_A_READER = 60
_DAMAGE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
_FAULT_COLUMNS = "kind, reason, traceback, output, position, step"


class Store:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._db = connection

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

    def begin(self, contest: Contest, fingerprints: Mapping[str, str]) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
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
            db.executescript(f"BEGIN;\n{schema}")
            db.execute("INSERT INTO contest VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)", terms)
            db.executemany(
                "INSERT INTO entrants (number, name, fingerprint) VALUES (?, ?, ?)",
                [(number, *entrant) for number, entrant in enumerate(fingerprints.items())],
            )

    def contest(self) -> Contest:
        with self._decoding():
            [(name, rules, seed, size, games, limits)] = self._db.execute(
                "SELECT game, rules, seed, table_size, games_each, limits FROM contest"
            )
            game = game_named(name)
            rules, limits = game.rules.changed(json.loads(rules)), Limits(**json.loads(limits))
            return Contest(game, rules, int(seed), size, games, limits)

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

    def add_tables(self, tables: Iterable[Matchup]) -> None:
        rows = ((table.first_game, table.games, _json(table.group)) for table in tables)
        with self._db as db:
            db.executemany("INSERT INTO schedule VALUES (?, ?, ?)", rows)

    def tables(self) -> list[Matchup]:
        rows = self._db.execute("SELECT entrants, first_game, games FROM schedule ORDER BY 2")
        with self._decoding():
            return [Matchup(tuple(json.loads(group)), first, games) for group, first, games in rows]

    def add_games(
        self, games: Sequence[PlayedGame], timings: Mapping[int, Timing], seconds: float
    ) -> None:
        """`timings` and `seconds` are the totals so far."""
        with self._db as db:
            db.executemany(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
                (
                    (number, _json(entrants), _json(scores), decisions, moves)
                    for number, entrants, scores, decisions, moves, _ in games
                ),
            )
            self._add_faults(
                (played.entrants[seat], played.number, *fault)
                for played in games
                for seat, fault in played.faults.items()
            )
            db.executemany(
                "UPDATE entrants SET (games, moves, seconds, slowest) = (?, ?, ?, ?) "
                "WHERE number = ?",
                ((*astuple(timing), entrant) for entrant, timing in timings.items()),
            )
            db.execute("UPDATE contest SET seconds = ?", (seconds,))

    def game(self, number: int) -> PlayedGame | None:
        with self._decoding():
            return next(self._games("moves FROM games WHERE number = ?", number), None)

    def scoreboard(self) -> Scoreboard:
        """The account of all that is stored."""
        scoreboard = Scoreboard(len(self.fingerprints()), self.contest().limits.faults)
        with self._decoding():
            for entrant, fault in self._faults().get(None, {}).items():
                scoreboard.charge(entrant, Charge(None, fault))
            for played in self._games("'' FROM games ORDER BY number"):
                scoreboard.enter(played)
        timings = self._db.execute("SELECT number, games, moves, seconds, slowest FROM entrants")
        scoreboard.timings.update({number: Timing(*timing) for number, *timing in timings})
        return scoreboard

    def _games(self, rest_of_query: str, *values: int) -> Iterator[PlayedGame]:
        faults = self._faults()
        query = f"SELECT number, entrants, scores, decisions, {rest_of_query}"
        for number, entrants, scores, decisions, moves in self._db.execute(query, values):
            seated = tuple(json.loads(entrants))
            by_seat = {seated.index(who): fault for who, fault in faults.get(number, {}).items()}
            yield PlayedGame(number, seated, tuple(json.loads(scores)), decisions, moves, by_seat)

    def _faults(self) -> dict[int | None, dict[int, Fault]]:
        """By game and entrant."""
        faults: dict[int | None, dict[int, Fault]] = {}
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
        if (found := self._value("PRAGMA user_version")) > FORMAT:
            raise InputError(
                f"{self._path} is of format {found}, and this karty reads format {FORMAT}. "
                "Upgrade karty to open it."
            )

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise _damaged(self._path, error) from error

    def _value(self, query: str) -> Any:
        with self._decoding():
            return self._db.execute(query).fetchone()[0]


def _json(numbers: Sequence[int]) -> str:
    return str(list(numbers))


def _damaged(path: Path, cause: object) -> InputError:
    return InputError(f"{path} is damaged, or is not a tournament's: {cause}.")
