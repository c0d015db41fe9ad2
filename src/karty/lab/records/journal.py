"""This module saves a game as it is played, so that no move is lost if the process is killed."""

import errno
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

import platformdirs

from karty.core.errors import InputError
from karty.core.files import can_write_in, explaining_file_errors, temporary_draft
from karty.lab.records.record import Record

OnFallback = Callable[[Path, str, Path], object]
"""A function that is called with the unwritable file, the reason, and the file used instead."""


class Journal:
    """A `Journal` appends each move to a record file, and switches to a new file if that fails."""

    def __init__(self, path: Path | None = None) -> None:
        """Save games at `path` or, if there is none, in the user's data folder."""
        self.path = path
        self.unsaved: str | None = None
        """The text of the record, if it could not be written anywhere."""
        self._game_name = ""
        self._game = bytearray()
        """The lines of the current game, of which the first `_saved_bytes` are in the file."""
        self._earlier_bytes = self._saved_bytes = 0

    @classmethod
    def create(cls, path: Path) -> Self:
        """Return a journal that writes to a new or empty file, and refuse any other file."""
        _check_is_plain_file(path)
        with explaining_file_errors("write", "record", path), path.open("ab") as file:
            if file.tell():
                raise InputError(
                    f"{path} exists already, and is left as it is. "
                    "Continue its game with --resume, or name another file."
                )
        return cls(path)

    @classmethod
    def reopen(cls, path: Path, records: Iterable[Record]) -> Self:
        """Return a journal that continues the last of the `records`, which the file holds.

        The file is rewritten and then swapped in, because it may be truncated or in UTF-16.
        """
        _check_is_plain_file(path)
        journal, real = cls(path), path.resolve()

        def texts() -> Iterator[str]:
            for record in records:
                text = record.text()
                journal.start_next_game()
                journal._saved_bytes = len(text.encode())
                yield text

        with explaining_file_errors("write", "record", path):
            real.open("ab").close()  # This fails on a read-only file, which must not be replaced.
            with temporary_draft(real, texts()) as draft:
                draft.replace(real)
        return journal

    def start_next_game(self) -> None:
        """Begin a new game, which will be saved after the current one in the same file."""
        self._earlier_bytes += self._saved_bytes
        self._saved_bytes = 0

    def save(self, record: Record, on_fallback: OnFallback) -> None:
        """Bring the file up to date with this record of the current game."""
        self._game_name, self._game = record.game.name, bytearray(record.text().encode())
        self._write(on_fallback)

    def add(self, lines: Iterable[str], on_fallback: OnFallback) -> None:
        """Add the lines of a move to the game that was last saved."""
        self._game += "".join(lines).encode()
        self._write(on_fallback)

    def _write(self, on_fallback: OnFallback) -> None:
        """Write the current game's new lines to the file, or else the whole game to a new file.

        If no file can be written, the game's text is left in `unsaved`.
        """
        reason = None
        if self.path is not None:
            try:
                self._append(self.path)
            except OSError as error:
                reason = error.strerror or str(error)
            else:
                return
        for fallback in _fallback_files(self._game_name):
            try:
                fallback.write_bytes(self._game)
            except OSError:
                fallback.unlink(missing_ok=True)
                continue
            if self.path is not None and reason:
                on_fallback(self.path, reason, fallback)
            self.path, self.unsaved = fallback, None
            self._earlier_bytes, self._saved_bytes = 0, len(self._game)
            return
        self.unsaved = self._game.decode()

    def _append(self, path: Path) -> None:
        """Append the unsaved lines and sync them to disk, unless the file's size has changed."""
        with path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._earlier_bytes + self._saved_bytes:
                raise OSError(errno.EBUSY, "another program has changed it")
            file.write(self._game[self._saved_bytes :])
            self._saved_bytes, self.unsaved = len(self._game), None
            file.flush()
            os.fsync(file.fileno())


def _check_is_plain_file(path: Path) -> None:
    """Raise `InputError` if the path exists and is not an ordinary file, such as a folder."""
    with explaining_file_errors("write", "record", path):
        if path.exists() and not path.is_file():
            raise InputError(f"A game is saved in an ordinary file, and {path} is not one.")


def _fallback_files(game: str) -> Iterator[Path]:
    """Yield a new, empty file in the user's data folder, and then one in the temporary folder.

    A folder that cannot be written to is skipped.
    """
    prefix = f"{game}-{datetime.now():%Y%m%d-%H%M}-"
    for folder in (platformdirs.user_data_path("karty") / "games", None):
        with suppress(OSError):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                if not can_write_in(folder):
                    continue
            handle, name = tempfile.mkstemp(".jsonl", prefix, folder)
            os.close(handle)
            yield Path(name)
