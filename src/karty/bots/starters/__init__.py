"""Working players to start from, in Python and in the languages that have a template here."""

import re
from pathlib import Path
from typing import NamedTuple

from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted

_TEMPLATES = {".java": "java.j2", ".cpp": "cpp.j2", ".cc": "cpp.j2"}


class Starter(NamedTuple):
    source: str
    build: tuple[str, ...] = ()
    """The command that builds it, if it must be built."""
    run: tuple[str, ...] = ()
    """The command that then runs it."""


def starter_for(game: GameDefinition, file: Path) -> Starter:
    """The one for a file of this name."""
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
    """The source of each, by the name of its file."""
    return {
        name: starter_for(game, Path(name)).source for name in ("bot.py", "Bot.java", "bot.cpp")
    }


def _rendered(template: str, game: GameDefinition, name: str) -> str:
    import jinja2

    text = Path(__file__).with_name(template).read_text(encoding="utf-8")
    page = jinja2.Template(text, trim_blocks=True, keep_trailing_newline=True)
    return str(page.render(area=game.area, name=name))
