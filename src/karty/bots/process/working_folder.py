"""This module makes the paths in a strategy's code work as they did on the student's computer."""

import ast
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from karty.bots.sources import nodes_in

_RELATIVE_PATH = re.compile(r"(?:\.\.\\)*(?:\.[\\/])?(?:\w[\w .-]*[\\/])*\w[\w .-]*\.\w+")
_LONGEST_PATH = 260


def work_in(folder: Path) -> None:
    """Change to the strategy's `folder`, and link the files of each folder above into it.

    A relative path then works whichever of these folders the student ran Python from. Of two files
    with the same name, the nearer one wins.
    """
    root = Path.cwd()
    entries = [(above, sorted((root / above).iterdir())) for above in folder.parents]
    for above, paths in entries:
        for path in paths:
            _link(path, root / folder / path.relative_to(root / above))
    os.chdir(folder)


def follow_windows_paths(sources: Iterable[str]) -> None:
    """Make a link for each path in this code that works only on Windows.

    Such a path has backslashes, or differs in case from the real name of the file.
    """
    nodes = (node for source in sources for node in nodes_in(source))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    for text in sorted(each for each in texts if isinstance(each, str)):
        if len(text) < _LONGEST_PATH and _RELATIVE_PATH.fullmatch(text):
            with suppress(OSError):
                if not Path(text).exists() and (found := _resolve_as_windows(text)):
                    Path(text).parent.mkdir(parents=True, exist_ok=True)
                    Path(text).symlink_to(found)


def _resolve_as_windows(text: str) -> Path | None:
    """Return the file that Windows would find at this relative path, ignoring case, or None."""
    path = Path.cwd()
    for part in re.split(r"[\\/]", text):
        names = [".", "..", *sorted(each.name for each in path.iterdir())]
        if not (matches := [name for name in names if name.lower() == part.lower()]):
            return None
        path /= matches[0]
    return path


def _link(original: Path, place: Path) -> None:
    """Link `place` to `original` if it is free. If both are folders, link their contents alike."""
    if not os.path.lexists(place):
        if sys.platform != "win32":
            place.symlink_to(original)
        elif original.is_file():  # Windows lets an ordinary user make hard links only.
            place.hardlink_to(original)
        elif original not in place.parents:
            place.mkdir()
    if original.is_dir() and place.is_dir() and original not in place.resolve().parents:
        for path in original.iterdir() if not place.samefile(original) else ():
            _link(path, place / path.name)
