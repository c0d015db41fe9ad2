"""Where compiled code is kept.

Numba notices a change only in a cached function's own file, not in the functions and constants
that it imports. So the folder is named after all the sources that a kernel can draw on: any edit
leads to a new folder, and stale code is never found.
"""

import hashlib
import os
import sys
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[2]
_DRAWS_ON = {"learning": ("makao",), "env": ("makao", "twentyone")}


@cache
def cache_folder(module: str) -> Path | None:
    """The folder for the kernels of the game that `module` is part of; None if none is writable."""
    part = module.split(".")[1]
    name = f"{part}-{_fingerprint('core', *_DRAWS_ON.get(part, ()), part)}"
    chosen = os.environ.get("KARTY_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    for root in (Path(chosen) if chosen else None, platformdirs.user_cache_path("karty")):
        if root is not None and _can_write(root / name):
            return root / name
    return _private_temporary_folder(name)


def is_warm(module: str) -> bool:
    """Whether a function of that module has been compiled before, told without loading Numba."""
    folder = cache_folder(module)
    return folder is not None and any(folder.rglob(f"{module.rpartition('.')[2]}.*.nbi"))


def _fingerprint(*parts: str) -> str:
    digest = hashlib.sha256(sys.version.encode())
    for part in parts:
        for source in sorted((_PACKAGE / part).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _private_temporary_folder(name: str) -> Path | None:
    """Compiled code is run, so a shared temporary folder will do only if this user owns it."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    root = Path(tempfile.gettempdir()) / f"karty-cache-{user}"
    if _can_write(root) and root.lstat().st_uid == user and _can_write(root / name):
        return root / name
    return None


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
