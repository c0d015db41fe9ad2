"""Something to tell a person, before it is put into a language."""

from collections.abc import Mapping
from typing import NamedTuple


class Message(NamedTuple):
    """A key of the catalogues in `karty.text`, and the plain data that fills its blanks."""

    code: str
    params: Mapping[str, str | int]


def message(code: str, **params: str | int) -> Message:
    return Message(code, params)
