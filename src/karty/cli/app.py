"""This module registers the commands, and turns their errors into messages and exit statuses.

A command's module does its slow imports inside the command's function, so that `--help` is quick.
"""

import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from karty.cli.commands import (
    check,
    exercises,
    experiments,
    new,
    play,
    reference,
    replay,
    serve,
    simulate,
    solve,
    tournament,
    train,
)
from karty.cli.leftovers import exiting_despite_threads
from karty.cli.output import FAILED, INTERRUPTED, exit_status
from karty.core.advice import naming_flags
from karty.core.errors import KartyError
from karty.core.version import VERSION
from karty.text.console import print_to_stderr, use_ascii_fallbacks

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(simulate.simulate)
app.command()(experiments.compare)
app.command()(experiments.rank)
app.command()(experiments.tune)
app.command()(experiments.coach)
app.command()(train.train)
app.command()(solve.solve)
app.command()(tournament.tournament)
app.command()(play.play)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(exercises.exercise)
app.command()(exercises.verify)
app.command()(new.new)
app.command()(check.check)
app.command()(reference.players)
app.command()(reference.rules)


def _show_version(asked: bool) -> None:
    """Print the version and exit, if `--version` was given."""
    if asked:
        print(f"karty {VERSION}")
        raise typer.Exit


@app.callback()
def _karty(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Play Makao, Oczko and Blackjack, and find out which strategy is best."""
    context.with_resource(naming_flags())


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    with exiting_despite_threads():
        _run_command()


def _run_command() -> None:
    """Run the command, and turn an expected error or Ctrl-C into a message and an exit status."""
    _use_utf_8_in_windows_pipes()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            use_ascii_fallbacks(stream)
    try:
        try:
            app(prog_name="karty")
        finally:
            sys.stdout.flush()  # Flush here, where a full disk can still be reported.
    except KartyError as error:
        _exit_with_message(exit_status(error), f"Error: {error}")
    except KeyboardInterrupt:
        _exit_with_message(INTERRUPTED, "Interrupted.")
    except OSError as error:
        # Discard unwritten output, or Python's own flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(FAILED)
        file = f": {error.filename}" if error.filename else ""
        _exit_with_message(FAILED, f"Error: {error.strerror or error}{file}")


def _use_utf_8_in_windows_pipes() -> None:
    """Use UTF-8 for a pipe or a file on Windows, whose code page would lose letters of names."""
    if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="replace")


def _exit_with_message(status: int, reason: str) -> NoReturn:
    """Print `reason` to standard error, and exit with this status."""
    print_to_stderr(reason)
    sys.exit(status)
