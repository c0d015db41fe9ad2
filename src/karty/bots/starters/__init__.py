"""This package writes working players for a user to start from, in Python, Java and C++."""

import re
from pathlib import Path
from typing import NamedTuple

from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted

_TEMPLATES = {".java": "java.j2", ".cpp": "cpp.j2", ".cc": "cpp.j2"}


class Starter(NamedTuple):
    """A `Starter` holds the source code of a first player, and the commands to build and run it."""

    source: str
    build: tuple[str, ...] = ()
    """The command that builds the program, or nothing if it needs no building."""
    run: tuple[str, ...] = ()
    """The command that runs the built program."""


def starter_for(game: GameDefinition, file: Path) -> Starter:
    """Return the game's starter for a file of this name, in the language of the file's suffix."""
    suffix = file.suffix.lower()
    if suffix == ".py":
        return Starter(game.starter)
    if suffix not in _TEMPLATES:
        raise InputError(
            f"The name of a strategy file must end in .py, .java or .cpp, as in {file}.py."
        )
    source = _rendered(_TEMPLATES[suffix], game, file.stem)
    if suffix != ".java":
        program = file.with_suffix("")
        started = program.as_posix() if program.parent.name else f"./{program}"
        return Starter(source, ("g++", "-O2", "-o", str(program), str(file)), (started,))
    if not re.fullmatch(r"[A-Za-z]\w*", file.stem, re.ASCII):
        raise InputError(
            f"A Java file is named after its class, which cannot be {quoted(file.stem)}. "
            "Try Bot.java."
        )
    folder = ("-cp", str(file.parent)) if file.parent.name else ()
    return Starter(source, ("javac", str(file)), ("java", *folder, file.stem))


def all_starters(game: GameDefinition) -> dict[str, str]:
    """Return the source code of the game's starter in each language, by file name."""
    return {
        name: starter_for(game, Path(name)).source for name in ("bot.py", "Bot.java", "bot.cpp")
    }


def _rendered(template: str, game: GameDefinition, name: str) -> str:
    """Fill in a starter's template for this game. `name` becomes the name of a Java class."""
    import jinja2

    text = Path(__file__).with_name(template).read_text(encoding="utf-8")
    page = jinja2.Template(text, trim_blocks=True, keep_trailing_newline=True)
    return str(page.render(area=game.area, name=name))
