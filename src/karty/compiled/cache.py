"""Compiled code is kept on disk, in the folder that this module chooses. It loads no Numba."""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from zlib import crc32

import platformdirs

from karty.core.files import can_write_in
from karty.core.version import VERSION


@cache
def cache_folder() -> Path | None:
    """Return the folder for this installation's compiled code, or None if no folder is writable."""
    installation = crc32(os.fsencode(__file__))
    name = f"{VERSION}-{sys.implementation.cache_tag}-{installation:08x}"
    chosen = os.environ.get("KARTY_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    for root in (Path(chosen) if chosen else None, platformdirs.user_cache_path("karty")):
        if root is not None and _can_write(root / name):
            return root / name
    return _private_temporary_folder(name)


def is_warm(module: str) -> bool:
    """Return whether the cache holds compiled code of this module, without loading Numba."""
    folder = cache_folder()
    return folder is not None and any((folder / module).glob("*/*.nbi"))


def _private_temporary_folder(name: str) -> Path | None:
    """Return a cache folder inside the system's temporary folder, or None if it is not usable.

    Cached code gets executed, so the folder is accepted only if this user owns it.
    """
    user = os.getuid() if hasattr(os, "getuid") else 0
    root = Path(tempfile.gettempdir()) / f"karty-cache-{user}"
    if _can_write(root) and root.lstat().st_uid == user and _can_write(root / name):
        return root / name
    return None


def _can_write(folder: Path) -> bool:
    """Create the folder if it is missing, and return whether a file can be written in it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return False
    return can_write_in(folder)
