"""This module keeps a row of results for each game. Importing it loads NumPy."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TextIO

import numpy as np
from numpy.typing import NDArray

from karty.compiled.result_rows import GAME_COLUMNS, PLAYER_COLUMNS, SCORES, empty_rows
from karty.core.errors import InputError
from karty.core.files import PathLike, explaining_file_errors
from karty.core.match import Outcome
from karty.lab.text_table import text_cell

_HEADING = re.compile(rb"game,(\w+,)?turns,decisions,|\Z")


class GameRows:
    """`GameRows` holds the result of each game of a batch, as one row of the array `numbers`.

    The layout is that of `KernelBatch.rows`.
    """

    def __init__(self, games: range, players: int) -> None:
        """Allocate a zero-filled row of results for each of these games, for this many players."""
        self.games = games
        self.numbers: NDArray[np.int32] = empty_rows(len(games), players)

    def fill_row(self, number: int, outcome: Outcome, order: Sequence[int]) -> None:
        """Store the outcome of game `number`, in which player `order[seat]` held each seat."""
        row = [outcome.turns, outcome.decisions, outcome.at_limit]
        for seat in sorted(range(len(order)), key=order.__getitem__):
            row += seat, outcome.scores[seat], outcome.places[seat]
        self.numbers[self.games.index(number)] = row

    def numbers_of(self, games: range) -> NDArray[np.int32]:
        """Return the part of `numbers` that holds these consecutive games of the batch."""
        first = games.start - self.games.start
        return self.numbers[first : first + len(games)]

    @property
    def scores(self) -> NDArray[np.int32]:
        """Return the scores, indexed by game and player."""
        return self.numbers[:, SCORES]

    def wins(self, player: int) -> int:
        """Return a bit mask of the games in which the player scored. Bit 0 is the first game."""
        return int.from_bytes(np.packbits(self.scores[:, player], bitorder="little"), "little")

    def labelled(self, names: Sequence[str], constants: Mapping[str, int]) -> NDArray[np.void]:
        """Return the games' results as a structured array with named columns, for pandas.

        Each of the `constants` adds a column that has the same value for every game.
        """
        columns: dict[str, Any] = {"game": np.arange(self.games.start, self.games.stop)}
        columns |= constants
        numbers = iter(self.numbers.T)
        columns |= {title: next(numbers) for title in GAME_COLUMNS}
        for player, name in enumerate(names):
            columns[f"player_{player}"] = np.array(name, object)
            columns |= {f"{title}_{player}": next(numbers) for title in PLAYER_COLUMNS}
        layout = [(title, np.asarray(column).dtype) for title, column in columns.items()]
        rows = np.zeros(len(self.games), layout)
        for title, column in columns.items():
            rows[title] = column
        return rows


class RowStore:
    """A `RowStore` keeps a run's game-by-game results in memory."""

    def __init__(self) -> None:
        self._batches: list[NDArray[np.void]] = []

    def add(self, rows: GameRows, names: Sequence[str], constants: Mapping[str, int]) -> None:
        """Keep a batch's game-by-game results, with the players' names and constant columns."""
        self._batches.append(rows.labelled(names, constants))

    def all(self) -> NDArray[np.void]:
        """Return the game-by-game results of all the batches as one array."""
        return np.concatenate(self._batches)


class RowFile:
    """A `RowFile` writes a run's game-by-game results to a CSV file, batch by batch."""

    def __init__(self, path: PathLike) -> None:
        """Check that `path` ends in .csv. The file is opened only on entering the context."""
        if Path(path).suffix.lower() != ".csv":
            raise InputError(f"The file of rows {path} must end in .csv.")
        self._path = path

    def __enter__(self) -> Self:
        """Open the CSV file for writing. It may replace the rows of a run, but nothing else."""
        with explaining_file_errors("write", "file of rows", self._path):
            if Path(self._path).is_file() and not _holds_rows(Path(self._path)):
                raise FileExistsError
            self._file: TextIO = Path(self._path).open("w", encoding="utf-8", newline="")
        self._has_heading = False
        return self

    def __exit__(self, *_: object) -> None:
        """Close the CSV file."""
        self._file.close()

    def add(self, rows: GameRows, names: Sequence[str], constants: Mapping[str, int]) -> None:
        """Write a CSV line for each game of a batch, after the header if this is the first.

        Each line also has the players' `names`, and a column for each of the `constants`.
        """
        labelled = rows.labelled([text_cell(name) for name in names], constants)
        writer = csv.writer(self._file, lineterminator="\n")
        if not self._has_heading:
            self._has_heading = True
            writer.writerow(labelled.dtype.names or ())
        writer.writerows(labelled.tolist())
        self._file.flush()


def _holds_rows(path: Path) -> bool:
    """Return whether the file is empty, or begins as a `RowFile` does."""
    with path.open("rb") as file:
        return _HEADING.match(file.read(100)) is not None
