"""The arguments and flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from karty.catalogue.definition import GameDefinition
    from karty.core.options import HouseRules


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


class Engine(StrEnum):
    AUTO = "auto"
    PYTHON = "python"
    COMPILED = "compiled"


GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", help="makao, oczko, blackjack, crazy-eights, mau-mau or prsi."),
]
PlayersArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="PLAYER...",
        help="A built-in name (see 'karty players'), bot.py, bot.py:Class, bot.py:attack=3 "
        "or module:Class.",
    ),
]
SeedOption = Annotated[
    int | None,
    typer.Option("--seed", metavar="S", help="Makes the run repeatable; drawn if not given."),
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule (see 'karty rules')."),
]
RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="House rules in a TOML file.")
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", metavar="J", help="Cores to use; all, if not given.")
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        "--cluster", metavar="ADDRESS", help="Play on a Dask scheduler's workers, whatever --jobs."
    ),
]
EngineOption = Annotated[
    Engine,
    typer.Option("--engine", case_sensitive=False, help="auto compiles when it can and it pays."),
]
PlotOption = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Draw the result, as PNG or SVG.")
]


def game_and_rules(
    name: str, file: Path | None = None, flags: list[str] | None = None
) -> tuple["GameDefinition", "HouseRules"]:
    """What GAME, `--rules` and `--rule` stand for."""
    from karty.catalogue import game_named
    from karty.lab.rules_files import read_rules

    game = game_named(name)
    return game, read_rules(game, file, flags or ())
