"""This module arranges Java work, as an IDE saves it, for `javac *.java` and `java Bot`."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from karty.classroom.intake.choice import is_test_file
from karty.core.errors import InputError
from karty.core.files import read_text

JAVA_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_USES_JUNIT = re.compile(r"^\s*import\s+(static\s+)?(org\.)?junit\.", re.MULTILINE)
_ALL_SOURCES_HERE = re.compile(r"(?<!\S)(?:\./)?\*\.java\b")
_LAUNCHER = """\
public class {wanted} {{
    public static void main(String[] arguments) throws Throwable {{
        {name}.main(arguments);
    }}
}}
"""


def arrange_java(folder: Path, build: str, run: Sequence[str]) -> Path:
    """Prepare the Java files under `folder` for these commands, and return where to run them.

    That is `folder` itself, unless the build compiles `*.java` and the sources lie deeper.
    """
    sources = {}
    for file in sorted(folder.rglob("*.java")):
        with suppress(InputError):  # The compiler will say what is wrong with the file.
            sources[file] = read_text(file, "program")
            if "-encoding" not in build:
                file.write_text(sources[file], encoding="utf-8")
    if not _ALL_SOURCES_HERE.search(build) or len(run) != 2 or not run[1].isidentifier():
        return folder
    for test in [file for file, source in sources.items() if _USES_JUNIT.search(source)]:
        test.unlink()  # It cannot compile without JUnit, and would fail the whole build.
        del sources[test]
    own = [file for file in sources if not is_test_file(file.relative_to(folder).as_posix())]
    mains = [file for file in own if file.stem == run[1]] or [
        file for file in own if JAVA_MAIN.search(sources[file])
    ]
    if len(mains) != 1:
        return folder
    root = _source_root(mains[0], sources[mains[0]], folder, run[1])
    if root != folder and (resources := root.with_name("resources")).is_dir():
        shutil.copytree(resources, root, dirs_exist_ok=True)  # Maven puts these beside the classes.
    return root


def _source_root(main: Path, source: str, folder: Path, wanted: str) -> Path:
    """Return the folder in which the main class's package starts, made ready to start it there.

    If the class is in a package, or is not called `wanted`, an added class of that name calls it.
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
    root, name = main.parents[len(parts)], ".".join([*parts, main.stem])
    (root / "module-info.java").unlink(missing_ok=True)  # A module has no class outside a package.
    if parts or (main.stem != wanted and not re.search(rf"\bclass\s+{wanted}\b", source)):
        launcher = _LAUNCHER.format(wanted=wanted, name=name)
        (root / f"{wanted}.java").write_text(launcher, encoding="utf-8")
    return root
