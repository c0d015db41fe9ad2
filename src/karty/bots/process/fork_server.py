"""This module makes fresh processes cheaply, by forking one that has imported the libraries.

The server never runs an entrant's code. It serves only while its copies leave nothing behind:
once a file has changed, or a process lives on, it ends, and the host starts another.
"""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from karty.bots.process.protocol import KILLED_BY_SIGNAL

_FINISHED = 86
"""The exit status of a copy that finished its work normally."""
_SET_CHILD_SUBREAPER = 36
"""The request to Linux's `prctl` that makes a process adopt its descendants' orphans."""


def can_fork() -> bool:
    """Return whether forking is safe, which it is only on Linux and with a single thread."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208


class ForkServer:
    """A `ForkServer` runs each piece of work in a fresh forked copy of this process."""

    def __init__(self, folders: Sequence[str]) -> None:
        """Note the state of `folders`, the places where a copy could leave a file."""
        import ctypes

        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._folders = folders
        self._files_at_start = self._file_states()

    def run_in_copy(self, work: Callable[[], None]) -> None:
        """Run `work` in a forked copy of this process, and wait for the copy to end.

        If the copy dies, or leaves a changed file or a process behind, this process ends too, with
        the copy's status.
        """
        if (copy := os.fork()) == 0:
            work()
            os._exit(_FINISHED)
        status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
        if status != _FINISHED or _has_children() or self._file_states() != self._files_at_start:
            _end_with(status)

    def _file_states(self) -> dict[str, tuple[int, int]]:
        """Return the size and the time of the last change of each file and folder."""
        found = {}
        for top in self._folders:
            for folder, _, names in os.walk(top):
                for path in (folder, *(f"{folder}/{name}" for name in names)):
                    with suppress(OSError):
                        status = os.lstat(path)
                        found[path] = status.st_size, status.st_ctime_ns
        return found


def _has_children() -> bool:
    """Return whether this process has any child process, and reap one that has ended."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def _end_with(status: int) -> NoReturn:
    """Exit with a copy's status. A fatal signal is reported as 128 plus its number."""
    os._exit(status if status >= 0 else KILLED_BY_SIGNAL - status)
