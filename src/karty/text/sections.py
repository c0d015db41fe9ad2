"""These types hold a game's rules in words: as sections of paragraphs, or option by option."""

from collections.abc import Mapping
from typing import NamedTuple

from karty.core.options import Value


class Paragraph(NamedTuple):
    """A `Paragraph` explains one rule to a player."""

    text: str
    cards: tuple[str, ...] = ()
    """The cards that the rule is about, in notation."""


class Section(NamedTuple):
    """A `Section` groups the paragraphs on one topic of a game's rules under a heading."""

    heading: str
    paragraphs: tuple[Paragraph, ...]


class OptionInForce(NamedTuple):
    """An `OptionInForce` is a house rule that affects the game, as a player is shown it."""

    name: str
    label: str
    value: Value
    """The value that the game follows."""
    text: str
    """The sentences that say what this value means."""
    choices: Mapping[Value, str]
    """The label of each value to choose from. Values that would play alike are listed once."""
    bounds: tuple[int, int] | None
