"""This module reads the ranges to tune, and maps them to and from the optimiser's unit cube."""

from collections.abc import Iterable, Mapping
from math import floor, log10
from numbers import Integral, Real
from typing import NamedTuple, Self

from karty.bots.parameters import read_value
from karty.core.advice import names_flags
from karty.core.errors import InputError, quoted

Values = dict[str, int | float]

_MOST_PARAMETERS = 30
_DIGITS = 3
"""The significant digits of its range's width to which a real parameter is rounded.

Games cannot distinguish values that are closer together than that.
"""
_LARGEST = 1e15


class Span(NamedTuple):
    """A `Span` is the range of values that one parameter may take, with both ends included."""

    low: int | float
    high: int | float

    @classmethod
    def read(cls, name: str, given: object) -> Self:
        """Read a parameter's range, given in a form such as `"1..5"`, `(1, 5)` or `range(1, 6)`."""
        ends: object = given
        if isinstance(given, str) and "..." not in given:
            ends = [read_value(end.strip()) for end in given.split("..")]
        elif isinstance(given, range) and given and given.step == 1:
            ends = given[0], given[-1]
        if isinstance(ends, list | tuple) and len(ends) == 2 and all(map(is_number, ends)):
            low, high = (int(end) if isinstance(end, Integral) else float(end) for end in ends)
            if low < high:
                return cls(low, high)
        raise InputError(
            f"The range of {name} must go upwards between two numbers, as in {name}=1..5 or "
            f"{name}=0.5..2.0, not {quoted(given)}."
        )

    @property
    def is_whole(self) -> bool:
        """Return whether the parameter takes only whole numbers."""
        return isinstance(self.low, int) and isinstance(self.high, int)

    def value_at(self, fraction: float) -> int | float:
        """Return the value at this fraction of the span. Whole numbers get equal shares of it."""
        width = self.high - self.low
        if self.is_whole:
            return min(self.low + floor(fraction * (width + 1)), self.high)
        value = round(self.low + fraction * width, _DIGITS - 1 - floor(log10(width)))
        return float(min(max(value, self.low), self.high))

    def fraction_of(self, value: float) -> float:
        """Return how far along the span a value lies, from 0 to 1. This inverts `value_at`."""
        half_step = 0.5 * self.is_whole
        fraction = (value - self.low + half_step) / (self.high - self.low + 2 * half_step)
        return min(max(fraction, 0.0), 1.0)

    def __str__(self) -> str:
        """Return the range as it is typed, such as "1..5"."""
        return f"{self.low}..{self.high}"


def read_spans(given: object) -> dict[str, Span]:
    """Read the parameters' ranges from a mapping by name, or from texts such as `attack=1..5`."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, Iterable):
        texts = [given] if isinstance(given, str) else given
        pairs = [_split(str(text)) for text in texts]
    else:
        pairs = []
    if not 0 < len(pairs) <= _MOST_PARAMETERS:
        raise InputError(f"Give 1 to {_MOST_PARAMETERS} parameters to tune, as in attack=1..5.")
    spans: dict[str, Span] = {}
    for name, ends in pairs:
        if not isinstance(name, str) or not name.isidentifier():
            raise InputError(f"{quoted(name)} is not the name of a parameter.")
        if name in spans:
            raise InputError(f"The parameter {name} is given twice.")
        spans[name] = Span.read(name, ends)
    return spans


def values_at(spans: Mapping[str, Span], point: Iterable[float]) -> Values:
    """Convert a point of the optimiser's unit cube to the parameters' values."""
    fractions = zip(spans.items(), point, strict=True)
    return {name: span.value_at(float(fraction)) for (name, span), fraction in fractions}


def is_number(value: object) -> bool:
    """Return whether the value is a real number that is small enough to be tuned."""
    return isinstance(value, Real) and -_LARGEST < float(value) < _LARGEST


def _split(text: str) -> tuple[str, str]:
    """Split `NAME=LOW..HIGH` into the name and the text of the range."""
    name, equals, ends = text.partition("=")
    if not equals:
        advice = " Each rival needs an --against of its own." * names_flags()
        raise InputError(
            f"A parameter to tune is written NAME=LOW..HIGH, not {quoted(text)}.{advice}"
        )
    return name.strip(), ends
