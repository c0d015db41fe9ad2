"""Records are read here game by game, and every move and result is checked against the rules."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from karty.catalogue import game_named
from karty.core.errors import InputError, quoted, whole_number
from karty.core.files import PathLike, explaining_file_errors
from karty.core.streams import MAX_GAME_NUMBER, MAX_SEED
from karty.lab.records.lines import Warn, as_text, error_at, numbered_lines
from karty.lab.records.record import Record, outcome_with_faults
from karty.lab.records.replaying import Replay
from karty.lab.records.schema import MOST_ROUNDS, Header, RecordedResult, StepLine


def read_records(
    path: PathLike, *, only: int | None = None, warn: Warn = warnings.warn
) -> Iterator[Record]:
    """Yield the games in a record file, or just those whose number is `only`.

    One game is in memory at a time. `warn` is called with a message if the file is truncated. An
    error in the file is reported with its line number.
    """
    with explaining_file_errors("read", "record", path), Path(path).open("rb") as data:
        yield from _records(as_text(data), str(path), only, warn)


def parse_records(
    data: bytes | str, *, only: int | None = None, warn: Warn = warnings.warn
) -> Iterator[Record]:
    """Yield the games in a record given as bytes or text, as `read_records` does for a file."""
    if isinstance(data, str):
        return _records(io.StringIO(data, newline=None), "The record", only, warn)
    return _records(as_text(io.BufferedReader(io.BytesIO(data))), "The record", only, warn)


def _records(text: TextIO, source: str, only: int | None, warn: Warn) -> Iterator[Record]:
    """Yield the games in a stream of text, replaying each to check it. Errors name the `source`."""
    game: _GameBeingRead | None = None
    any_header = is_skipping = False
    for number, line in numbered_lines(text, source, warn):
        if isinstance(line, Header) and game:
            yield game.record()
        try:
            if isinstance(line, Header):
                any_header, is_skipping = True, only not in (None, line.number)
                game = None if is_skipping else _GameBeingRead(line)
            elif is_skipping:
                continue
            elif game is None:
                raise InputError('A game must begin with its header, the line with "format".')
            elif isinstance(line, StepLine):
                game.replay.take(line)
            else:
                game.check_result(line)
        except InputError as error:
            raise error_at(source, number, error) from None
        if isinstance(line, RecordedResult) and game:
            yield game.record()
            game = None
    if game:
        yield game.record()
    if not any_header:
        raise InputError(f"{source} is empty: it holds no game.")


class _GameBeingRead:
    """A `_GameBeingRead` checks a game's header, and replays the game as its lines are read."""

    def __init__(self, header: Header) -> None:
        """Check a record's header line, and deal the game that it describes."""
        self._header = header
        self._game = game = game_named(header.game)
        self._rules = game.rules.changed(header.rules)
        seats = len(header.players)
        game.check_table(self._rules, seats)
        if header.seed is not None:
            whole_number("The seed", header.seed, 0, MAX_SEED)
        whole_number("The game's number", header.number, 0, MAX_GAME_NUMBER)
        most_rounds = MOST_ROUNDS if game.unit == "round" else 1
        whole_number("The number of rounds", header.rounds, 1, most_rounds)
        for fault in header.faults:
            whole_number("The seat of a fault", fault.seat, 0, seats - 1)
        if header.viewpoint is not None:
            whole_number("The viewpoint", header.viewpoint, 0, seats - 1)
        if len(header.strategies) not in (0, seats):
            raise InputError(f'"strategies" must have one entry for each of the {seats} players.')
        self.replay = Replay(game, self._rules, seats, header.rounds, header.shuffles)

    def check_result(self, stated: RecordedResult) -> None:
        """Raise an `InputError` unless the replayed game has ended with the stated result."""
        match = self.replay.match
        if not match.is_over:
            raise InputError("Wrong result: the game is not over yet.")
        outcome = outcome_with_faults(match.outcome(), self._header.faults)
        for name in RecordedResult.__struct_fields__:
            if (given := getattr(stated, name)) != (real := getattr(outcome, name)):
                raise InputError(
                    f"Wrong result: the moves give {name} {_shown(real)}, not {_shown(given)}."
                )

    def record(self) -> Record:
        """Return the record of the game as far as it has been read."""
        header = self._header
        record = Record.of(
            self._game,
            self._rules,
            header.players,
            self.replay.match,
            seed=header.seed,
            number=header.number,
            rounds=header.rounds,
            faults=header.faults,
            strategies=header.strategies,
        )
        return replace(record, viewpoint=header.viewpoint)


def _shown(value: int | tuple[int, ...]) -> str:
    """Format a field of a result for an error message, with a tuple written as a list."""
    return quoted(list(value) if isinstance(value, tuple) else value)
