"""This module finds the files that a strategy or a command needs, in a folder with others too."""

import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from karty.bots.process.commands import program_file
from karty.bots.process.sandbox import is_software
from karty.bots.sources import find_sources, import_words, is_reserved
from karty.classroom.intake.files import files_in, listing
from karty.classroom.intake.notebooks import PYTHON
from karty.core.files import read_text

_QUOTED_NAME = re.compile(r"""["'](?:\./)?(\w[\w -]{0,100}(?:[./][\w -]{1,100}){0,8})["']""")


def needed_beside(path: Path, source: str) -> dict[str, Path]:
    """Return the modules that the file at `path` imports, and the files that it names in quotes.

    The keys are paths relative to the file's folder. A folder that the code names is not taken
    whole: only the files in it that the code also names are.
    """
    modules = find_sources(path, source)
    quoted = set(_QUOTED_NAME.findall("".join([source, *modules.values()])))
    bases = {"", *(str(Path(name).parent) for name in modules)}
    # It may import a module by its name in quotes, or from a folder that it adds to the path.
    quoted |= {f"{word}.py" for word in quoted | import_words(source) if not is_reserved(word)}
    folders = {name for name in quoted if os.path.isdir(path.parent / name)}  # noqa: PTH112
    names = {Path(base, name).as_posix() for base in bases | folders for name in quoted}
    files = {name: path.parent / name for name in sorted({*modules, *names})}
    return {name: file for name, file in files.items() if os.path.isfile(file)}  # noqa: PTH113


def is_data(archive: Path, work: Path) -> bool:
    """Return whether a zip is data: it holds no Python, and a Python file in `work` names it."""
    try:
        with zipfile.ZipFile(archive) as opened:
            if any(name.lower().endswith((*PYTHON, ".zip")) for name in opened.namelist()):
                return False
    except Exception:  # Unpacking it will say how it is damaged.
        return False
    code = (path for path in files_in(work) if path.suffix.lower() in PYTHON)
    return any(archive.name.encode() in path.read_bytes() for path in code)


def needed_by_command(command: Sequence[str], folder: Path) -> tuple[list[str], dict[str, Path]]:
    """Return the command, rewritten to run in a copy of the files it names, and those files.

    The files are keyed by the paths that they are to have in the copy.
    """
    words = list(command)
    files: dict[Path, str] = {}
    for place, word in enumerate(command):
        is_found_on_path = place == 0 and Path(word).name == word
        if place == 0 and program_file(folder / word) != folder / word:
            word += ".exe"
        path = folder / word
        if place and command[place - 1] == "-m":  # Python is given a module's name, not a path.
            modules = needed_beside(folder / "importer.py", f"import {word}, {word}.__main__")
            files |= {file: name for name, file in modules.items()}
        elif os.path.isfile(f"{path}.class"):  # noqa: PTH113 (these never raise)
            files |= {each: each.name for each in _java_classes(folder)}
        elif word and os.path.exists(path) and not is_found_on_path and not _is_installed(path):  # noqa: PTH110
            is_beneath = not Path(word).is_absolute() and ".." not in Path(word).parts
            name = Path(word) if is_beneath else Path(f"part{place}", path.name)
            words[place] = f"./{name.as_posix()}"
            files |= {file: (name / rest).as_posix() for file, rest in _files_to_copy(path, folder)}
    return words, {os.path.normpath(name): file for file, name in files.items()}


def _is_installed(path: Path) -> bool:
    """Return whether the path belongs to installed software, which need not be copied."""
    return is_software(path) or (path.parent.name == "bin" and (path.parents[1] / "lib").is_dir())


def _files_to_copy(path: Path, folder: Path) -> Iterator[tuple[Path, str]]:
    """Yield what must be copied for a path in a command: itself, and the files a script needs.

    Each comes with its place relative to `path`. Nothing is copied for the working folder itself,
    as in `java -cp .`, or for a folder above it.
    """
    if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
        return
    yield path, ""
    if path.suffix.lower() == ".py":
        beside = needed_beside(path, read_text(path, "program"))
        yield from ((file, f"../{name}") for name, file in beside.items())


def _java_classes(folder: Path) -> list[Path]:
    """Return the compiled Java `.class` files that lie directly in this folder."""
    return [path for path in listing(folder) if path.suffix == ".class"]
