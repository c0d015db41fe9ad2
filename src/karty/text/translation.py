"""This module makes `Translatable` texts, translates them, and turns them into data and back.

>>> reason = translatable("fault.timeout.move", seconds=0.5)
>>> reason, translated(reason, Words("pl"))
('took more than 0.5 s over a move', 'myślała nad ruchem dłużej niż 0,5 s')
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from karty.core.translatable import JOINED, Parameter, Translatable
from karty.text.catalogues import LANGUAGES
from karty.text.numbers import number
from karty.text.words import Words

ENGLISH = Words()
_CODE = re.compile(r"([a-z_]+\.[\w.]+)?")


def say(words: Words, code: str, /, **params: Parameter) -> str:
    """Return a message as `Words.say` does, with its parameters in the same language.

    A `Translatable` is translated, and a fraction gets the language's decimal mark. The blank
    `{number}` shows `count` with its digits grouped.
    """
    shown: dict[str, str | int] = {}
    for name, value in params.items():
        if isinstance(value, float):
            shown[name] = number(value, words, "g")
        else:
            shown[name] = translated(value, words) if isinstance(value, str) else value
    if isinstance(count := params.get("count"), int):
        shown["number"] = number(count, words)
    return words.say(code, **shown)


def translatable(code: str, /, **params: Parameter) -> Translatable:
    """Return the message with this code in English, in a form that can be translated later."""
    return Translatable(say(ENGLISH, code, **params), code, params)


def alternatives(names: Sequence[str]) -> str:
    """List one or more names as alternatives, as in "a, b or c"."""
    *others, last = names
    return translatable("common.or", first=", ".join(others), last=last) if others else last


def translated(text: str, words: Words) -> str:
    """Return a `Translatable` in the language of `words`, and any other text as it is."""
    if not isinstance(text, Translatable) or words.language == ENGLISH.language:
        return str(text)
    if text.code == JOINED:
        return "".join(translated(part, words) for part in _parts(text))
    return say(words, text.code, **text.params)


def translating(notify: Callable[[str], None], words: Words) -> Callable[[str], None]:
    """Return a function that passes each message on to `notify`, in the language of `words`."""
    return lambda text: notify(translated(text, words))


def as_data(text: Parameter) -> Any:
    """Return a text as data for JSON. A `Translatable` becomes its English, code and parameters."""
    if not isinstance(text, Translatable):
        return text
    return [str(text), text.code, {name: as_data(each) for name, each in text.params.items()}]


def from_data(data: Any) -> str:
    """Rebuild a text from what `as_data` returned, or raise `ValueError` if it has another form.

    The data may come from a student's process, or from another release of karty. So a text that
    cannot be put into every language comes back as plain English.
    """
    match data:
        case str():
            return data
        case [str(english), str(code), dict(params)] if _CODE.fullmatch(code):
            values = {
                name: each if isinstance(each, int | float) else from_data(each)
                for name, each in params.items()
            }
            text = Translatable(english, code, values)
            with suppress(LookupError, ValueError, TypeError, ArithmeticError, OSError):
                for language in LANGUAGES:
                    translated(text, Words(language))
                return text
            return english
    raise ValueError("a text is a string, or a list of its English, code and parameters")


def _parts(text: Translatable) -> list[str]:
    """Return the texts that were joined to make this one."""
    return [part for part in text.params.values() if isinstance(part, str)]
