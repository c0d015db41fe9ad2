"""This module reads ranges given in place of a number: `limit:12..20`, `bot.py:x=1..5`, `4..7`."""

import re
from typing import NamedTuple

from karty.core.errors import InputError, quoted

_LONGEST_RANGE = 101
_SPAN = r"\s*(?P<first>[+-]?[0-9]{1,9})\s*\.\.\s*(?P<last>[+-]?[0-9]{1,9})\s*"
_BUILT_IN = re.compile(rf"(?P<before>[\w ]+:){_SPAN}(?P<after>)")
_PARAMETER = re.compile(
    rf"(?P<before>.+[:,]\s*(?P<name>\w+)\s*=){_SPAN}(?P<after>,[^:/\\]*|)", re.DOTALL
)


class TextRange(NamedTuple):
    """A `TextRange` is a range of whole numbers, with the text that stood before and after it."""

    name: str
    """The name of the parameter or house rule that takes the values."""
    values: range
    before: str = ""
    after: str = ""

    def texts(self) -> list[str]:
        """Return one text for each value, with that value in place of the range."""
        return [f"{self.before}{value}{self.after}" for value in self.values]


def player_range(player: object) -> TextRange | None:
    """Return the range in a player's text, such as `limit:12..20`, or None if there is none."""
    text = player if isinstance(player, str) and not player.startswith("run:") else ""
    if not (match := _BUILT_IN.fullmatch(text) or _PARAMETER.fullmatch(text)):
        return None
    name = match.groupdict().get("name", "N")
    return TextRange(name, _values(match), match["before"], match["after"])


def value_range(name: str, value: object) -> TextRange | None:
    """Return a house rule's value as a range if it is `4..7` or a Python `range`, or else None."""
    if isinstance(value, range):
        return TextRange(name, _checked(value, value))
    match = re.fullmatch(_SPAN, value) if isinstance(value, str) else None
    return TextRange(name, _values(match)) if match else None


def _values(match: re.Match[str]) -> range:
    """Return the checked range from a match's `first` number to its `last`, both included."""
    return _checked(range(int(match["first"]), int(match["last"]) + 1), match[0])


def _checked(values: range, given: object) -> range:
    """Return the range, or raise `InputError` if it is empty, descending or too long."""
    if not values or values.step < 0 or values[_LONGEST_RANGE:]:
        raise InputError(
            f"The range {quoted(given)} must go upwards, over at most {_LONGEST_RANGE} values."
        )
    return values
