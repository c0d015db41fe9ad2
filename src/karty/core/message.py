"""This module defines `Message`, which holds something to say before a language is chosen."""

from collections.abc import Mapping
from typing import NamedTuple


class Message(NamedTuple):
    """A `Message` names a text in the catalogues of `karty.text`, and fills its placeholders."""

    code: str
    params: Mapping[str, str | int]


def message(code: str, **params: str | int) -> Message:
    """Return the `Message` with this catalogue key and these values for its placeholders."""
    return Message(code, params)
