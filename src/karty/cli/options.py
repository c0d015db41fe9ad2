"""This module declares the arguments and flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karty.text.console import language_of
from karty.text.notices import notices_in

if TYPE_CHECKING:
    from karty.catalogue.definition import GameDefinition
    from karty.core.options import HouseRules


class Format(StrEnum):
    """A `Format` is a value of `--format`, which says how a result is printed."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"


class Engine(StrEnum):
    """An `Engine` is a value of `--engine`, which says whether games run in Python or compiled."""

    AUTO = "auto"
    PYTHON = "python"
    COMPILED = "compiled"


class Language(StrEnum):
    """A `Language` is a value of `--lang`: English or Polish."""

    EN = "en"
    PL = "pl"


def _give_notices_in(context: typer.Context, language: Language | None) -> Language | None:
    """Have the command's notices follow `--lang`, and return that flag's value unchanged."""
    context.with_resource(notices_in(language_of(language)))
    return language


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
    typer.Option(
        "--seed",
        metavar="S",
        help="The random seed, which makes the run repeatable. By default a new one is drawn.",
    ),
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="Set a house rule (see 'karty rules'); may be repeated.",
    ),
]
RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="Read house rules from this TOML file."),
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]
LanguageOption = Annotated[
    Language | None,
    typer.Option(
        "--lang",
        callback=_give_notices_in,
        case_sensitive=False,
        help="The language: English or Polish. By default that of your system's locale.",
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="J", help="The number of CPU cores to use; all by default."),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        "--cluster",
        metavar="ADDRESS",
        help="Play on the Dask cluster whose scheduler has this address, regardless of --jobs.",
    ),
]
EngineOption = Annotated[
    Engine,
    typer.Option(
        "--engine",
        case_sensitive=False,
        help="The engine that plays the games. It changes only the time, and auto picks the "
        "quicker one.",
    ),
]
PlotOption = Annotated[
    Path | None,
    typer.Option(
        "--plot", metavar="FILE", help="Save a plot of the result in this PNG or SVG file."
    ),
]


def game_and_rules(
    name: str, file: Path | None = None, flags: list[str] | None = None
) -> tuple["GameDefinition", "HouseRules"]:
    """Return the game with this name, and the house rules that `--rules` and `--rule` set."""
    from karty.catalogue import game_named
    from karty.lab.rules_files import read_rules

    game = game_named(name)
    return game, read_rules(game, file, flags or ())
