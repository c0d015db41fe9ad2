"""This module keeps two runs of a command from writing to the same file."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from karty.core.errors import InputError
from karty.core.files import explaining_file_errors


def acquire_lock(path: Path, kind: str, command: str) -> BaseFileLock:
    """Lock the file at `path` and return the lock, or raise `InputError` if it is locked already.

    The message calls the file a `kind`, and blames another run of `command`. The system releases
    the lock when the process ends, even if the process is killed.
    """
    with explaining_file_errors("write", kind, path):
        path.parent.stat()  # `FileLock` would make a missing folder, and so hide a typing mistake.
        lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"Another {command} is using the {kind} {path}.") from None
    return lock
