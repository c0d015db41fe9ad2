"""Keeping a game on disk while it is played, so that a kill loses no move."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self, TextIO

import platformdirs

from karty.core.errors import InputError
from karty.core.files import PathLike, naming_failure
from karty.lab.records.reading import read_records
from karty.lab.records.record import Record

OnMove = Callable[[Path, str, Path], object]
"""Told of the file that could not be written, the reason, and the file that took its place."""


class Journal:
    """Adds each move to a file. If that fails, the game goes on in a file of karty's own."""

    def __init__(self, path: Path | None = None) -> None:
        """With no `path`, games are kept in the user's data folder."""
        self.path = path
        self.unsaved: str | None = None
        """The record, if it could not be written anywhere."""
        self._earlier_bytes = 0
        self._saved = b""

    @classmethod
    def create(cls, path: Path) -> Self:
        """A journal in a new or empty file."""
        _check_is_plain_file(path)
        with naming_failure("write", "record", path), path.open("ab") as file:
            if file.tell():
                raise InputError(
                    f"{path} exists already, and is left as it is. "
                    "Go on with its game by --resume, or name another file."
                )
        return cls(path)

    @classmethod
    def reopen(cls, path: Path, records: Iterable[Record]) -> Self:
        """A journal that goes on with the last of the `records` that the file holds.

        The file is written anew and swapped in, since it may be cut off, or in UTF-16.
        """
        _check_is_plain_file(path)
        journal, real = cls(path), path.resolve()
        with (
            naming_failure("write", "record", path),
            tempfile.TemporaryDirectory(dir=real.parent, prefix=".karty-") as folder,
        ):
            real.open("ab").close()  # A file that is read-only is not to be replaced.
            fresh = Path(folder, "record")
            with fresh.open("wb") as file:
                for record in records:
                    journal.start_next_game()
                    journal._saved = record.text().encode()
                    file.write(journal._saved)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(real, fresh)
            fresh.replace(real)
        return journal

    def start_next_game(self) -> None:
        self._earlier_bytes += len(self._saved)
        self._saved = b""

    def save(self, record: Record, on_move: OnMove) -> None:
        """Bring the file up to date with the game in hand."""
        data = record.text().encode()
        reason = None
        if self.path is not None:
            try:
                self._append(self.path, data)
            except OSError as error:
                reason = error.strerror or str(error)
            else:
                return
        for spare in _spare_files(record.game.name):
            try:
                spare.write_bytes(data)
            except OSError:
                spare.unlink(missing_ok=True)
                continue
            if self.path is not None and reason:
                on_move(self.path, reason, spare)
            self.path, self.unsaved, self._earlier_bytes, self._saved = spare, None, 0, data
            return
        self.unsaved = record.text()

    def _append(self, path: Path, data: bytes) -> None:
        with path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._earlier_bytes + len(self._saved):
                raise OSError(errno.EBUSY, "another program has changed it")
            file.write(data[len(self._saved) :])
            self._saved, self.unsaved = data, None
            file.flush()
            os.fsync(file.fileno())


def _check_is_plain_file(path: Path) -> None:
    with naming_failure("write", "record", path):
        if path.exists() and not path.is_file():
            raise InputError(f"A game is saved in an ordinary file, and {path} is not one.")


def _spare_files(game: str) -> Iterator[Path]:
    """A new, empty file in each folder that will take one."""
    prefix = f"{game}-{datetime.now():%Y%m%d-%H%M}-"
    for folder in (platformdirs.user_data_path("karty") / "games", None):
        with suppress(OSError):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            handle, name = tempfile.mkstemp(".jsonl", prefix, folder)
            os.close(handle)
            yield Path(name)


def open_for_run(path: PathLike) -> TextIO:
    """A file for a simulation's games. It replaces only games that their seed can give again."""
    with naming_failure("write", "record", path):
        if Path(path).is_file() and Path(path).stat().st_size and not _is_simulated(path):
            raise FileExistsError
        return Path(path).open("w", encoding="utf-8", newline="\n")


def _is_simulated(path: PathLike) -> bool:
    try:
        first = next(read_records(path, warn=lambda _: None))
    except (InputError, StopIteration):
        return False
    return first.seed is not None and not first.strategies
