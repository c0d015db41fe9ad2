"""This module defines `HouseRules`, a frozen dataclass whose fields are a game's options.

Flags, rules files, `karty rules`, the docs and the web form are all derived from these fields.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self, TypeVar

from karty.core.errors import InputError, quoted, unknown_name_error, whole_number

Value = bool | int | str
ValueT = TypeVar("ValueT", bound=Value)

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "tak", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nie", "0"), False),
}


@dataclass(frozen=True)
class Option:
    """An `Option` describes one house rule and the values that it may have.

    A value is one of the `choices`, a whole number within `bounds`, or text that `tidy` accepts.
    """

    name: str
    description: str
    choices: tuple[Value, ...]
    bounds: tuple[int, int] | None
    tidy: Callable[[str], str] | None = None
    """For a text option, the function that checks the text and returns its standard spelling."""

    @property
    def allowed(self) -> str:
        """Return a description of the allowed values, such as "1 to 8" or "true, false"."""
        if self.tidy:
            return "text"
        if self.bounds:
            return f"{self.bounds[0]} to {self.bounds[1]:,}"
        return ", ".join(map(value_text, self.choices))

    def read(self, given: object) -> Value:
        """Return the value that `given` stands for, or raise `InputError` if it is not allowed.

        `given` may be typed text or a Python value.
        """
        if self.tidy:
            if not isinstance(given, str):
                raise InputError(f"The option {self.name} is text, not {quoted(given)}.")
            return self.tidy(given)
        if self.bounds:
            if isinstance(given, str) and re.fullmatch(r"[+-]?[0-9]{1,20}", given.strip()):
                given = int(given)
            return whole_number(f"The option {self.name}", given, *self.bounds)
        spelt = normalised_name(given if isinstance(given, str) else quoted(given))
        if isinstance(self.choices[0], bool) and spelt in _SWITCH_WORDS:
            return _SWITCH_WORDS[spelt]
        for choice in self.choices:
            if normalised_name(value_text(choice)) == spelt:
                return choice
        raise unknown_name_error(f"value of {self.name}:", given, map(value_text, self.choices))


def switch(default: bool, description: str) -> bool:
    """Declare a field of `HouseRules` that is either on or off."""
    return _declare(default, description, (default, not default), None)


def choice(description: str, *values: ValueT) -> ValueT:
    """Declare a field of `HouseRules` that is one of `values`. The first is the default."""
    return _declare(values[0], description, values, None)


def number(default: int, description: str, *, low: int, high: int) -> int:
    """Declare a field of `HouseRules` that is a whole number from `low` to `high`."""
    return _declare(default, description, (), (low, high))


def text(description: str, tidy: Callable[[str], str]) -> str:
    """Declare a field of `HouseRules` that is text in its own syntax, and is empty by default."""
    return _declare("", description, (), None, tidy)


def _declare(default: ValueT, *details: object) -> ValueT:
    """Return a dataclass field that carries `details`, the arguments of `Option` after its name."""
    return field(default=default, metadata={"option": details})


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """`HouseRules` is the base class of each game's `Rules`.

    A subclass declares its options with `switch`, `choice`, `number` and `text`.
    """

    def __new__(cls, *_: object, **given: object) -> Self:
        """Reject an unknown option with an error that suggests the nearest name."""
        names = [each.name for each in fields(cls)]
        for name in given:
            if name not in names:
                raise unknown_name_error("option", name, names)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        """Check each option's value, and convert any that was given as typed text."""
        for option in self.options():
            object.__setattr__(self, option.name, option.read(getattr(self, option.name)))

    @classmethod
    @cache
    def options(cls) -> tuple[Option, ...]:
        """Return an `Option` for each house rule, in the order of declaration."""
        return tuple(
            Option(each.name, *each.metadata["option"])
            for each in fields(cls)
            if "option" in each.metadata
        )

    @classmethod
    def option(cls, name: str) -> Option:
        """Return the option called `name`, ignoring letter case and reading `-` as `_`."""
        by_name = {option.name: option for option in cls.options()}
        if found := by_name.get(normalised_name(str(name))):
            return found
        raise unknown_name_error("option", name, by_name)

    @classmethod
    def read_options(cls, typed: Iterable[tuple[str, object]]) -> dict[str, Any]:
        """Convert (name, value) pairs, as people type them, into a dict of checked options."""
        values: dict[str, Any] = {}
        for name, given in typed:
            option = cls.option(name)
            value = option.read(given)
            if values.setdefault(option.name, value) != value:
                raise InputError(f"The option {option.name} is given twice, with two values.")
        return values

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Return these rules with some options changed.

        The names and values in `changes` may be written as people type them.
        """
        return replace(self, **self.read_options(changes.items())) if changes else self

    def as_dict(self) -> dict[str, Value]:
        """Return the value of every option, keyed by the option's name."""
        return {option.name: getattr(self, option.name) for option in self.options()}

    def custom_code(self) -> str | None:
        """Describe any of the user's Python code in these rules, or return None if there is none.

        Such code cannot be run by the kernel or stored in a record.
        """
        return None


def changes_from(rules: HouseRules, usual: HouseRules) -> dict[str, Value]:
    """Return the options that `usual.changed` must be given to make `rules`."""
    wanted = rules.as_dict()
    differing = {name: value for name, value in wanted.items() if value != getattr(usual, name)}
    # Setting one option can reset another, which must then be given too.
    reset = usual.read_options(differing.items())
    return {
        name: value
        for name, value in wanted.items()
        if name in differing or reset.get(name, value) != value
    }


def differences(rules: HouseRules, usual: HouseRules) -> list[str]:
    """Return `name=value` for each option that must be set to turn `usual` into `rules`."""
    return [f"{name}={value_text(value)}" for name, value in changes_from(rules, usual).items()]


def normalised_name(text: str) -> str:
    """Normalise a name or a value for comparison: stripped, in lower case, with `_` for `-`."""
    return text.strip().lower().replace("-", "_")


def value_text(value: Value) -> str:
    """Return an option's value as it is written in a flag or in the docs."""
    return str(value).lower() if isinstance(value, bool) else str(value)
