"""The files that a strategy or a command needs, out of a folder that holds others too."""

import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from karty.bots.process.sandbox import is_software
from karty.bots.sources import find_sources, import_words, is_reserved
from karty.classroom.intake.files import files_in, listing
from karty.classroom.intake.notebooks import PYTHON
from karty.core.files import read_text

_QUOTED_NAME = re.compile(r"""["'](?:\./)?(\w[\w -]{0,100}(?:[./][\w -]{1,100}){0,8})["']""")


def needed_beside(path: Path, source: str) -> dict[str, Path]:
    """The modules that it imports, and what its code names in quotes, by their paths from it.

    A folder counts only if the code also names a file in it.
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
    """Whether a zip holds no code, and is named by some Python file of the `work`."""
    try:
        with zipfile.ZipFile(archive) as opened:
            if any(name.lower().endswith((*PYTHON, ".zip")) for name in opened.namelist()):
                return False
    except Exception:  # Unpacking it will say how it is damaged.
        return False
    code = (path for path in files_in(work) if path.suffix.lower() in PYTHON)
    return any(archive.name.encode() in path.read_bytes() for path in code)


def needed_by_command(command: Sequence[str], folder: Path) -> tuple[list[str], dict[str, Path]]:
    """The command as it is to be run in a copy of the files that it names, and those files."""
    words = list(command)
    files: dict[Path, str] = {}
    for place, word in enumerate(command):
        path = folder / word
        is_found_on_path = place == 0 and Path(word).name == word
        if os.path.isfile(f"{path}.class"):  # noqa: PTH113 (these never raise)
            files |= {each: each.name for each in _java_classes(folder)}
        elif word and os.path.exists(path) and not is_found_on_path and not _is_installed(path):  # noqa: PTH110
            is_beneath = not Path(word).is_absolute() and ".." not in Path(word).parts
            name = Path(word) if is_beneath else Path(f"part{place}", path.name)
            words[place] = f"./{name.as_posix()}"
            files |= {file: (name / rest).as_posix() for file, rest in _brought_by(path, folder)}
    return words, {os.path.normpath(name): file for file, name in files.items()}


def _is_installed(path: Path) -> bool:
    return is_software(path) or (path.parent.name == "bin" and (path.parents[1] / "lib").is_dir())


def _brought_by(path: Path, folder: Path) -> Iterator[tuple[Path, str]]:
    """The working folder itself, as in `java -cp .`, brings nothing."""
    if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
        return
    yield path, ""
    if path.suffix.lower() == ".py":
        beside = needed_beside(path, read_text(path, "program"))
        yield from ((file, f"../{name}") for name, file in beside.items())


def _java_classes(folder: Path) -> list[Path]:
    return [path for path in listing(folder) if path.suffix == ".class"]
