"""This module makes a command's errors follow its `--lang`."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from karty.cli.output import exit_status
from karty.core.errors import KartyError, error_text
from karty.text.notices import print_notice
from karty.text.translation import ENGLISH, translated
from karty.text.words import Words


@contextmanager
def errors_in(language: str) -> Iterator[None]:
    """Print an expected error of the block in this language, and exit with its status."""
    try:
        yield
    except KartyError as error:
        if language == ENGLISH.language:
            raise
        print_notice("error", reason=translated(error_text(error), Words(language)))
        raise typer.Exit(exit_status(error)) from error
