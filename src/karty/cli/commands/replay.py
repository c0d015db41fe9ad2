"""`karty replay` checks recorded games against the rules, and shows them."""

import os
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karty.cli.options import LanguageOption
from karty.core.errors import InputError
from karty.core.files import write_new
from karty.text.console import print_to_stderr

if TYPE_CHECKING:
    from karty.lab.records import Record


class ReplayFormat(StrEnum):
    """A `ReplayFormat` is a value of `--format` for `karty replay`, which offers no CSV."""

    TABLE = "table"
    JSON = "json"


def replay(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="RECORD", help="A file of recorded games, or a tournament's folder."
        ),
    ],
    only: Annotated[
        int | None, typer.Option("--only", metavar="K", help="Show just game number K.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(
            "--seat", metavar="S", help="Show only what this seat saw. Seats are numbered from 0."
        ),
    ] = None,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each turn.")] = False,
    analyse: Annotated[
        bool, typer.Option("--analyse", help="Mark the costliest mistakes.")
    ] = False,
    output_format: Annotated[
        ReplayFormat, typer.Option("--format", case_sensitive=False, help="How to print the games.")
    ] = ReplayFormat.TABLE,
    copy: Annotated[
        Path | None,
        typer.Option(
            "--record",
            metavar="FILE",
            help="Write the games to this new file instead of showing them.",
        ),
    ] = None,
    language: LanguageOption = None,
) -> None:
    """Show recorded games move by move.

    Each game is also checked against the rules.
    """
    from karty.cli.replaying import as_json, as_text
    from karty.cli.replaying.review import GameReview
    from karty.cli.screens.terminal import Terminal

    if step and output_format is ReplayFormat.JSON:
        raise InputError("JSON cannot be stepped through: leave out --step or --format json.")
    terminal, records = Terminal(language), _read_games(source, only)
    is_plain = output_format is ReplayFormat.TABLE and not (step or analyse or seat is not None)
    first = list(islice(records, 2 if is_plain else 1))
    if not first:
        raise InputError(f"{source} holds no game number {only}. Leave out --only to list them.")
    games = chain(first, records)
    if copy:
        write_new(copy, "record", (game.text() for game in games))
        return
    reviews = (GameReview.of(record, seat, terminal.words, analyse=analyse) for record in games)
    if output_format is ReplayFormat.JSON:
        as_json.print_games(reviews, terminal.words)
    elif len(first) > 1 and only is None:
        as_text.list_games(games, terminal)
    else:
        as_text.show_games(reviews, terminal, step=step)


def _read_games(source: Path, only: int | None) -> Iterator["Record"]:
    """Return the games in a record file, or one game from a tournament's folder.

    If `only` is given, just the game with that number is read.
    """
    from karty.lab.records import read_records

    if os.path.isdir(source):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        from karty.classroom.folder import read_game

        return iter([read_game(source, only)])
    return read_records(source, only=only, warn=lambda text: print_to_stderr(f"Warning: {text}"))
