"""Keeping a game on disk while it is played, so that a kill loses no move."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

import platformdirs

from karty.core.errors import InputError
from karty.core.files import drafted, naming_failure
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
        self._game_name = ""
        self._game = bytearray()
        """The lines of the game in hand, of which the file has `_saved_bytes`."""
        self._earlier_bytes = self._saved_bytes = 0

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

        def texts() -> Iterator[str]:
            for record in records:
                text = record.text()
                journal.start_next_game()
                journal._saved_bytes = len(text.encode())
                yield text

        with naming_failure("write", "record", path):
            real.open("ab").close()  # A file that is read-only is not to be replaced.
            with drafted(real, texts()) as draft:
                shutil.copymode(real, draft)
                draft.replace(real)
        return journal

    def start_next_game(self) -> None:
        self._earlier_bytes += self._saved_bytes
        self._saved_bytes = 0

    def save(self, record: Record, on_move: OnMove) -> None:
        """Bring the file up to date with the game in hand."""
        self._game_name, self._game = record.game.name, bytearray(record.text().encode())
        self._write(on_move)

    def add(self, lines: Iterable[str], on_move: OnMove) -> None:
        """Add the lines of a move to the game that was last saved."""
        self._game += "".join(lines).encode()
        self._write(on_move)

    def _write(self, on_move: OnMove) -> None:
        reason = None
        if self.path is not None:
            try:
                self._append(self.path)
            except OSError as error:
                reason = error.strerror or str(error)
            else:
                return
        for spare in _spare_files(self._game_name):
            try:
                spare.write_bytes(self._game)
            except OSError:
                spare.unlink(missing_ok=True)
                continue
            if self.path is not None and reason:
                on_move(self.path, reason, spare)
            self.path, self.unsaved = spare, None
            self._earlier_bytes, self._saved_bytes = 0, len(self._game)
            return
        self.unsaved = self._game.decode()

    def _append(self, path: Path) -> None:
        with path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._earlier_bytes + self._saved_bytes:
                raise OSError(errno.EBUSY, "another program has changed it")
            file.write(self._game[self._saved_bytes :])
            self._saved_bytes, self.unsaved = len(self._game), None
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
