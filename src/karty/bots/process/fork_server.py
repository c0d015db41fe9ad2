"""Fresh processes made cheaply, by copying one that has already imported the libraries.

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
"""The status of a copy that ended because it was told to."""
_SET_CHILD_SUBREAPER = 36
"""The request to Linux's `prctl` that makes a process adopt its descendants' orphans."""


def can_fork() -> bool:
    """Forking is safe only on Linux, and only in a process with a single thread."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208


class ForkServer:
    def __init__(self, folders: Sequence[str]) -> None:
        """The `folders` are those in which a copy could leave a file."""
        import ctypes

        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._folders = folders
        self._files_at_start = self._files()

    def run_in_copy(self, work: Callable[[], None]) -> None:
        """Do the `work` in a copy of this process. If the copy dies, this process ends alike."""
        if (copy := os.fork()) == 0:
            work()
            os._exit(_FINISHED)
        status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
        if status != _FINISHED or _has_children() or self._files() != self._files_at_start:
            _end_with(status)

    def _files(self) -> dict[str, tuple[int, int]]:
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
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def _end_with(status: int) -> NoReturn:
    os._exit(status if status >= 0 else KILLED_BY_SIGNAL - status)
