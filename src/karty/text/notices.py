"""This module prints notices, such as that of a first compile, in the language of the command.

The language is kept in an environment variable, so that worker processes inherit it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from karty.core.errors import unknown_name_error
from karty.text.catalogues import LANGUAGES
from karty.text.console import print_to_stderr
from karty.text.words import Words

_VARIABLE = "_KARTY_NOTICE_LANGUAGE"


def checked_language(language: object) -> str:
    """Return the language's code, or raise `InputError` unless karty has that language."""
    if language not in LANGUAGES:
        raise unknown_name_error("language", language, LANGUAGES)
    return str(language)


@contextmanager
def notices_in(language: str) -> Iterator[None]:
    """Give notices in this language inside the block, and in the processes that it starts."""
    before = os.environ.get(_VARIABLE)
    os.environ[_VARIABLE] = checked_language(language)
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_VARIABLE, None)
        else:
            os.environ[_VARIABLE] = before


def notice(name: str, **params: str) -> str:
    """Return the text of the message `notice.<name>`. Outside `notices_in` it is in English."""
    return Words(os.environ.get(_VARIABLE, "en")).say(f"notice.{name}", **params)


def print_notice(name: str, **params: str) -> None:
    """Print the message `notice.<name>` to standard error."""
    print_to_stderr(notice(name, **params))
