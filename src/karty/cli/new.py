"""`karty new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from karty.cli.options import (
    GameArgument,
    game_and_rules,
)
from karty.core.errors import InputError
from karty.text.plain import printable


def new(
    game: GameArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The .py file to write.")],
) -> None:
    """Write a working strategy file to start from."""
    from karty.core.files import naming_failure

    definition, _ = game_and_rules(game)
    if file.suffix.lower() != ".py":
        raise InputError(f"The name of a strategy file must end in .py, as in {file}.py.")
    with naming_failure("write", "strategy file", file), file.open("x", encoding="utf-8") as out:
        out.write(definition.starter)
    name = printable(shlex.quote(str(file)))
    print(f"Wrote {name}. Try it:\n  karty simulate {definition.name} {name} random")
