"""This module arranges Java work, as an IDE saves it, for `javac *.java` and `java Bot`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from karty.classroom.intake.choice import is_test_file
from karty.core.errors import InputError
from karty.core.files import read_text

JAVA_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_ALL_SOURCES_HERE = re.compile(r"(?<!\S)(?:\./)?\*\.java\b")
_LAUNCHER = """\
public class {name} {{
    public static void main(String[] arguments) throws Throwable {{
        {package}.{name}.main(arguments);
    }}
}}
"""


def arrange_java(folder: Path, build: str, run: Sequence[str]) -> Path:
    """Prepare the Java files under `folder` for these commands, and return where to run them.

    That is `folder` itself, unless the build compiles `*.java` and the sources lie deeper.
    """
    files = sorted(path for path in folder.rglob("*.java") if path.is_file())
    sources = {}
    for file in files:
        with suppress(InputError):  # The compiler will say what is wrong with the file.
            sources[file] = read_text(file, "program")
            if "-encoding" not in build:
                file.write_text(sources[file], encoding="utf-8")
    mains = [
        file
        for file in sources
        if file.stem in run[1:] and not is_test_file(file.relative_to(folder).as_posix())
    ]
    if not _ALL_SOURCES_HERE.search(build) or len(mains) != 1:
        return folder
    return _source_root(mains[0], sources[mains[0]], folder)


def _source_root(main: Path, source: str, folder: Path) -> Path:
    """Return the folder in which the main class's package starts, made ready to start it there.

    A class in a package gets a launcher of the same name outside it, as the command expects.
    """
    package = next(iter(JAVA_PACKAGE.findall(source)), "")
    parts = tuple(package.split(".")) if package else ()
    inside = main.parent.relative_to(folder).parts
    if parts and inside[-len(parts) :] != parts:  # The file was taken out of its package's folder.
        place = main.parent.joinpath(*parts)
        place.mkdir(0o755, parents=True, exist_ok=True)
        for file in list(main.parent.glob("*.java")):
            file.rename(place / file.name)
        main = place / main.name
    root = main.parents[len(parts)]
    (root / "module-info.java").unlink(missing_ok=True)  # A module has no class outside a package.
    if package:
        launcher = _LAUNCHER.format(name=main.stem, package=package)
        (root / main.name).write_text(launcher, encoding="utf-8")
    return root
