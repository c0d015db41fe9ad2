"""These helpers print results to standard output, and everything else to standard error."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import Protocol

from karty.cli.options import Format
from karty.core.errors import InputError, KartyError

FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130
"""The exit statuses after a failure, after wrong usage or input, and after Ctrl-C."""


def exit_status(error: KartyError) -> int:
    """Return the exit status with which this error ends a command."""
    return WRONG_INPUT if isinstance(error, InputError) else FAILED


class Printable(Protocol):
    """A `Printable` is a command's result, which can be printed in each of the formats."""

    def as_dict(self) -> Mapping[str, object]:
        """Return the document that `--format json` prints."""

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        """Return the rows that `--format csv` prints."""


def print_result(result: Printable, output_format: Format) -> None:
    """Print a command's result to standard output, in this format."""
    if output_format is Format.JSON:
        print_json(result.as_dict())
    elif output_format is Format.CSV:
        print_csv(result.csv_rows())
    else:
        print(result, flush=True)


def print_json(document: object) -> None:
    """Print the document to standard output as indented JSON."""
    print(json.dumps(document, indent=2))


def print_csv(rows: Iterable[Mapping[str, object]]) -> None:
    """Print the dictionaries to standard output as CSV, in UTF-8 unless that is a terminal."""
    from karty.lab.text_table import csv_text

    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # Data must not lose letters to the locale.
    print(csv_text(rows), end="")


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Redirect all that is printed inside the block, by whatever means, to standard error.

    This keeps the output of users' code out of the command's result.
    """
    sys.stdout.flush()
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(results, 1)
        os.close(results)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar, and yield a function that updates it with the work done and the total.

    The bar appears only on a terminal, and only once the run has lasted a second.
    """
    from time import monotonic

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    task = bar.add_task(label)
    due = monotonic() + 1

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if done < total and monotonic() > due:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
