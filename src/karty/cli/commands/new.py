"""`karty new` writes a starter strategy file, and prints the commands that try it out."""

from pathlib import Path
from typing import Annotated

import typer

from karty.cli.options import GameArgument, game_and_rules
from karty.text.plain import one_line


def new(
    game: GameArgument,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file to write: .py, .java or .cpp.")
    ],
) -> None:
    """Write a working starter strategy in Python, Java or C++."""
    from karty.bots.starters import starter_for
    from karty.core.files import write_new
    from karty.text.shell import command

    definition, _ = game_and_rules(game)
    source, build, run = starter_for(definition, file)
    write_new(file, "strategy file", source)
    words = " ".join(f"'{word}'" if " " in word else word for word in run)
    trial = ("karty", "simulate", definition.name, f"run:{words}" if run else file, "random")
    steps = [command(*step) for step in (build, trial) if step]
    print("\n  ".join([f"Wrote {one_line(str(file))}. Try it:", *steps]))
