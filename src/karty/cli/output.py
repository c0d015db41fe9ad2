"""Results go to standard output; all else goes to standard error."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout

from karty.text.plain import printable

FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130
"""Exit statuses."""


def tell(text: str) -> None:
    """Say something that is not a result."""
    print(printable(text), file=sys.stderr, flush=True)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_csv(rows: Iterable[Mapping[str, object]]) -> None:
    from karty.lab.text_table import csv_text

    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # Data must not lose letters to the locale.
    print(csv_text(rows), end="")


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Send all that users' code prints, by whatever means, to standard error."""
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
    """A function to call with the work done and the work in all.

    The bar shows only on a terminal, and only once the run has proved to be long.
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
