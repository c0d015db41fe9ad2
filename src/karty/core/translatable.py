"""This module defines `Translatable`: English text that can be said again in another language.

The reason for a fault is worded where it happens, perhaps in another process or on another day,
long before anyone chooses the language in which to read it.
"""

from collections.abc import Callable, Mapping
from typing import Self

Parameter = str | int | float
JOINED = ""
"""The code of a text that consists of its parameters, one after another."""


class Translatable(str):
    """A `Translatable` is an English string that also holds its message's code and parameters.

    A parameter may be a `Translatable` too. Any string operation gives plain English text, so use
    `joined` and `rewritten` to keep the translation. `karty.text.translation` does the translating.
    """

    code: str
    params: Mapping[str, Parameter]

    def __new__(cls, english: str, code: str, params: Mapping[str, Parameter] = {}) -> Self:
        """Attach the catalogue's `code`, and the values for its blanks, to the `english` text."""
        text = super().__new__(cls, english)
        text.code, text.params = code, dict(params)
        return text

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """Let the text be pickled and copied together with its code and parameters."""
        return type(self), (str(self), self.code, self.params)


def joined(*parts: str) -> Translatable:
    """Concatenate these texts, so that each of them can still be translated."""
    return Translatable("".join(parts), JOINED, {str(at): part for at, part in enumerate(parts)})


def rewritten(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to a text and, if it is a `Translatable`, to each text that it quotes."""
    if not isinstance(text, Translatable):
        return change(text)
    params = {
        name: rewritten(value, change) if isinstance(value, str) else value
        for name, value in text.params.items()
    }
    return Translatable(change(str(text)), text.code, params)
