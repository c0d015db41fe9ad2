"""House rules as one frozen value whose fields describe themselves.

Flags, rules files, `karty rules`, the docs and the web form are all derived from these fields.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self, TypeVar

from karty.core.errors import InputError, quoted, unknown, whole_number

Value = bool | int | str
ValueT = TypeVar("ValueT", bound=Value)

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "tak", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nie", "0"), False),
}


@dataclass(frozen=True)
class Option:
    """One house rule: one of some `choices`, a whole number within `bounds`, or text."""

    name: str
    description: str
    choices: tuple[Value, ...]
    bounds: tuple[int, int] | None
    tidy: Callable[[str], str] | None = None
    """For text: checks it, and gives it in its one spelling."""

    @property
    def allowed(self) -> str:
        if self.tidy:
            return "text"
        if self.bounds:
            return f"{self.bounds[0]} to {self.bounds[1]:,}"
        return ", ".join(map(value_text, self.choices))

    def read(self, given: object) -> Value:
        """The value that `given` stands for, be it typed text or a Python value."""
        if self.tidy:
            if not isinstance(given, str):
                raise InputError(f"The option {self.name} is text, not {quoted(given)}.")
            return self.tidy(given)
        if self.bounds:
            if isinstance(given, str) and re.fullmatch(r"[+-]?[0-9]{1,20}", given.strip()):
                given = int(given)
            return whole_number(f"The option {self.name}", given, *self.bounds)
        spelt = spelling(given if isinstance(given, str) else quoted(given))
        if isinstance(self.choices[0], bool) and spelt in _SWITCH_WORDS:
            return _SWITCH_WORDS[spelt]
        for choice in self.choices:
            if spelling(value_text(choice)) == spelt:
                return choice
        raise unknown(f"value of {self.name}:", given, map(value_text, self.choices))


def switch(default: bool, description: str) -> bool:
    return _declare(default, description, (default, not default), None)


def choice(description: str, *values: ValueT) -> ValueT:
    """An option with a few values, of which the first is the default."""
    return _declare(values[0], description, values, None)


def number(default: int, description: str, *, low: int, high: int) -> int:
    return _declare(default, description, (), (low, high))


def text(description: str, tidy: Callable[[str], str]) -> str:
    """An option that is written in a little language of its own, and is empty by default."""
    return _declare("", description, (), None, tidy)


def _declare(default: ValueT, *details: object) -> ValueT:
    return field(default=default, metadata={"option": details})


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The base of each game's `Rules`, whose fields are made by the functions above."""

    def __new__(cls, *_: object, **given: object) -> Self:
        names = [each.name for each in fields(cls)]
        for name in given:
            if name not in names:
                raise unknown("option", name, names)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for option in self.options():
            object.__setattr__(self, option.name, option.read(getattr(self, option.name)))

    @classmethod
    @cache
    def options(cls) -> tuple[Option, ...]:
        return tuple(
            Option(each.name, *each.metadata["option"])
            for each in fields(cls)
            if "option" in each.metadata
        )

    @classmethod
    def option(cls, name: str) -> Option:
        """The option called `name`, in any letter case and with `-` for `_`."""
        by_name = {option.name: option for option in cls.options()}
        if found := by_name.get(spelling(str(name))):
            return found
        raise unknown("option", name, by_name)

    @classmethod
    def read_options(cls, typed: Iterable[tuple[str, object]]) -> dict[str, Any]:
        """The options that these names and values, as people type them, stand for."""
        values: dict[str, Any] = {}
        for name, given in typed:
            option = cls.option(name)
            value = option.read(given)
            if values.setdefault(option.name, value) != value:
                raise InputError(f"The option {option.name} is given twice, with two values.")
        return values

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules with some options changed; names and values may be as people type them."""
        return replace(self, **self.read_options(changes.items())) if changes else self

    def as_dict(self) -> dict[str, Value]:
        return {option.name: getattr(self, option.name) for option in self.options()}

    def custom_code(self) -> str | None:
        """What in these rules is a user's Python code, which no kernel or record can hold."""
        return None


def differences(rules: HouseRules, usual: HouseRules) -> list[str]:
    """Each option that is not as in the `usual` rules, as `name=value`."""
    return [
        f"{name}={value_text(value)}"
        for name, value in rules.as_dict().items()
        if value != getattr(usual, name)
    ]


def spelling(text: str) -> str:
    """The form in which names and values are compared."""
    return text.strip().lower().replace("-", "_")


def value_text(value: Value) -> str:
    """A value as it is written in a flag or the docs."""
    return str(value).lower() if isinstance(value, bool) else str(value)
