"""This module reads a strategy's parameters, as in `attack=3,keep=1.5`, and checks them."""

import dis
import inspect
import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Self

from karty.core.errors import InputError, quoted, unknown_name_error

Value = bool | int | float | str | None
Parameters = Mapping[str, Value]

REQUIRED = inspect.Parameter.empty
"""The marker that stands in place of the default of a parameter that has none."""

_NAMED_VALUES = {"true": True, "false": False, "none": None}
_NUMBER = re.compile(r"[+-]?([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})(e[+-]?[0-9]{1,3})?", re.I)
_BY_KEYWORD = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


@dataclass(frozen=True)
class Variant:
    """A `Variant` is the class name and parameters that may follow a player's file or module.

    It is written as `Class`, `attack=3` or `Class:attack=3`.
    """

    class_name: str | None = None
    parameters: Parameters = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str | None) -> Self:
        """Read a class name and parameters from text such as `Bot:attack=3`; both are optional."""
        first, _, rest = (text or "").partition(":")
        if "=" in first:
            return cls(None, read_parameters(text or ""))
        return cls(first or None, read_parameters(rest) if rest else {})

    def changed(self, parameters: Parameters) -> Self:
        """Return a copy with these parameters added, in place of any of the same names."""
        return type(self)(self.class_name, {**self.parameters, **parameters})

    def __str__(self) -> str:
        """Return the class name and parameters as they are typed, as in `Bot:attack=3`."""
        return ":".join(filter(None, [self.class_name, parameters_text(self.parameters)]))


def read_parameters(text: str) -> dict[str, Value]:
    """Parse text such as `attack=3,keep=1.5` into values by name, or raise `InputError`."""
    parameters: dict[str, Value] = {}
    for pair in text.split(","):
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name.isidentifier() or not value or "=" in value:
            raise InputError(
                f"Parameters are written as in attack=3,keep=1.5, not {quoted(text)}: "
                "put a comma between two parameters, and a point in a fraction."
            )
        if name in parameters:
            raise InputError(f"The parameter {name} is given twice.")
        if re.fullmatch(r"[-+0-9. ]*[0-9] *\.\.[-+0-9. ]*", value):
            raise InputError(
                f"The range {quoted(pair)} cannot be used here. "
                "Only simulate, rank and tournament take a range of "
                f"whole numbers, as in {name}=1..5, and tune takes any ranges after the player."
            )
        parameters[name] = read_value(value)
    return parameters


def read_value(text: str) -> Value:
    """Parse a whole number, a real number, true, false or none. Any other text stays a string."""
    if not _NUMBER.fullmatch(text) or not math.isfinite(float(text)):
        return _NAMED_VALUES.get(text.lower(), text)
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def parameters_text(parameters: Parameters) -> str:
    """Return the parameters as they are typed, as in `attack=3,keep=1.5`."""
    return ",".join(f"{name}={value}" for name, value in parameters.items())


def defaults_of(kind: type) -> dict[str, object]:
    """Return a class's parameters with their defaults: its keyword arguments and attributes."""
    return _class_attributes(kind) | _keyword_defaults(kind)


def split_parameters(kind: type, given: Parameters) -> tuple[dict[str, Value], dict[str, Value]]:
    """Split the given parameters into constructor arguments and class attributes to change."""
    if not given:
        return {}, {}  # A new process needs milliseconds to read its first signature.
    keywords, defaults = _keyword_defaults(kind), defaults_of(kind)
    takes_any = any(each.kind is each.VAR_KEYWORD for each in _constructor_parameters(kind))
    arguments: dict[str, Value] = {}
    attributes: dict[str, Value] = {}
    for name, value in given.items():
        if name not in defaults and not takes_any:
            error = unknown_name_error(f"parameter of {kind.__name__}:", name, defaults)
            advice = " It has none: give __init__ a keyword argument, or the class an attribute."
            raise InputError(f"{error}{'' if defaults else advice}")
        is_attribute = name in defaults and name not in keywords
        (attributes if is_attribute else arguments)[name] = _converted_like(
            defaults.get(name), name, value
        )
    return arguments, attributes


def check_read_through_self(kind: type, names: Collection[str]) -> None:
    """Refuse attributes that the class reads as `Class.name`, which a subclass cannot change."""
    owners = {owner.__name__ for owner in kind.__mro__}
    members = (member for owner in kind.__mro__ for member in vars(owner).values())
    codes = [member.__code__ for member in members if isinstance(member, FunctionType)]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        for first, second in pairwise(dis.get_instructions(code)):
            if second.opname == "LOAD_ATTR" and second.argval in names and first.argval in owners:
                raise InputError(
                    f"The parameter {second.argval} would have no effect, since the code reads it "
                    f"as {first.argval}.{second.argval}. Read it as self.{second.argval}."
                )


def _converted_like(default: object, name: str, value: Value) -> Value:
    """Check a value against its default's type, and convert it: `rank=7` may mean the text "7"."""
    if value is None:
        return None
    if isinstance(default, str):
        return str(value)
    if isinstance(default, bool):
        if value not in (0, 1):
            raise InputError(f"The parameter {name} is true or false, not {quoted(value)}.")
        return bool(value)
    if isinstance(default, int | float) and isinstance(value, str):
        raise InputError(f"The parameter {name} is a number, not {quoted(value)}.")
    return value


def _constructor_parameters(kind: type) -> list[inspect.Parameter]:
    """Return the parameters in the signature of this class's constructor."""
    return list(inspect.signature(kind).parameters.values())


def _keyword_defaults(kind: type) -> dict[str, object]:
    """Return the default of each constructor argument that can be passed by keyword."""
    return {
        each.name: each.default
        for each in _constructor_parameters(kind)
        if each.kind in _BY_KEYWORD
    }


def _class_attributes(kind: type) -> dict[str, object]:
    """Return the public class attributes with plain values that the user's own classes define.

    Those of karty's classes are left out: they are compiled in, so setting them would do nothing.
    """
    return {
        name: value
        for owner in reversed(kind.__mro__)
        if not owner.__module__.startswith("karty.")
        for name, value in vars(owner).items()
        if not name.startswith("_") and isinstance(value, Value)
    }
