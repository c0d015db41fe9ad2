"""This module keeps a row of results for each game. Importing it loads NumPy."""

import csv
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


class GameRows:
    """`GameRows` holds a row of `numbers` for each game of a batch, as in `KernelBatch.rows`."""

    def __init__(self, games: range, players: int) -> None:
        self.games = games
        self.numbers: NDArray[np.int32] = empty_rows(len(games), players)

    def fill_row(self, number: int, outcome: Outcome, order: Sequence[int]) -> None:
        """Fill the row of a game in which player `order[seat]` held each seat."""
        row = [outcome.turns, outcome.decisions, outcome.at_limit]
        for seat in sorted(range(len(order)), key=order.__getitem__):
            row += seat, outcome.scores[seat], outcome.places[seat]
        self.numbers[self.games.index(number)] = row

    @property
    def scores(self) -> NDArray[np.int32]:
        """Return the scores, indexed by game and player."""
        return self.numbers[:, SCORES]

    def wins(self, player: int) -> int:
        """Return a bit mask of the games in which the player scored. Bit 0 is the first game."""
        return int.from_bytes(np.packbits(self.scores[:, player], bitorder="little"), "little")

    def labelled(self, names: Sequence[str], constants: Mapping[str, int]) -> NDArray[np.void]:
        """Return the rows as a structured array for pandas, with a column for each constant."""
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
    """A `RowStore` keeps a run's rows in memory."""

    def __init__(self) -> None:
        self._batches: list[NDArray[np.void]] = []

    def add(self, rows: GameRows, names: Sequence[str], constants: Mapping[str, int]) -> None:
        self._batches.append(rows.labelled(names, constants))

    def all(self) -> NDArray[np.void]:
        """Return the rows of all the batches as one array."""
        return np.concatenate(self._batches)


class RowFile:
    """A `RowFile` writes a run's rows to a CSV file, batch by batch."""

    def __init__(self, path: PathLike) -> None:
        if Path(path).suffix.lower() != ".csv":
            raise InputError(f"The file of rows {path} must end in .csv.")
        self._path = path

    def __enter__(self) -> Self:
        with explaining_file_errors("write", "file of rows", self._path):
            self._file: TextIO = Path(self._path).open("w", encoding="utf-8", newline="")
        self._has_heading = False
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, rows: GameRows, names: Sequence[str], constants: Mapping[str, int]) -> None:
        labelled = rows.labelled([text_cell(name) for name in names], constants)
        writer = csv.writer(self._file, lineterminator="\n")
        if not self._has_heading:
            self._has_heading = True
            writer.writerow(labelled.dtype.names or ())
        writer.writerows(labelled.tolist())
        self._file.flush()
