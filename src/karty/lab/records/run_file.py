"""This module opens the file in which a simulation records its games."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from karty.catalogue import game_named
from karty.core.errors import InputError
from karty.core.files import PathLike, explaining_file_errors
from karty.lab.records.lines import as_text, numbered_lines
from karty.lab.records.schema import Header


@contextmanager
def open_for_run(path: PathLike) -> Iterator[TextIO]:
    """Lock a record file for this run alone, and open it for writing.

    An existing file is overwritten only if all its games can be simulated again from their seeds.
    """
    file = Path(path)
    with ExitStack() as stack:
        with explaining_file_errors("write", "record", path):
            if file.is_file() or not file.exists():  # A pipe or a device is not locked.
                stack.enter_context(_exclusive_lock(file))
            if file.is_file() and (reason := _reason_to_keep(file)):
                raise InputError(
                    f"{path} exists already, and is left as it is: {reason}. Name another file."
                )
            out = stack.enter_context(file.open("w", encoding="utf-8", newline="\n"))
        yield out


@contextmanager
def _exclusive_lock(file: Path) -> Iterator[None]:
    """Hold a lock file beside `file`, or raise an `InputError` if another run holds it."""
    from filelock import FileLock, Timeout

    real = file.resolve()
    real.parent.stat()  # This fails on a missing folder, which the lock would create.
    lock = real.with_name(f".{real.name}.lock")
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            raise InputError(
                f"Another run is writing to {file}. Wait, or name another file."
            ) from None
        try:
            yield
        finally:
            with suppress(OSError):  # On Windows, the file is removed only on release.
                lock.unlink()


def _reason_to_keep(file: Path) -> str | None:
    """Return the reason why the file must not be overwritten, or None if it may be.

    Every header is read, because the file may be several records joined together.
    """
    has_begun = False
    with file.open("rb") as data:
        try:
            for number, line in numbered_lines(as_text(data), str(file), lambda _: None):
                if isinstance(line, Header) and not _is_simulated(line):
                    return f"the game at line {number} cannot be simulated again"
                if not (has_begun := has_begun or isinstance(line, Header)):
                    return "it is not a record of simulated games"
        except InputError:
            return "it holds more than simulated games"
    return None


def _is_simulated(header: Header) -> bool:
    """Return whether the header is that of a simulated game, which its seed can reproduce."""
    people = {each.name for each in game_named(header.game).built_ins if each.interactive}
    has_person = any(name.partition("#")[0] in people for name in header.players)
    return header.seed is not None and not header.strategies and not has_person
