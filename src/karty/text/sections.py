"""These types hold a game's rules in words: as sections of paragraphs, or option by option."""

from typing import NamedTuple

from karty.core.options import Option, Value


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

    option: Option
    """The option, with only those choices that give different games."""
    value: Value
    """The value that the game follows."""
    label: str
    text: str
    """The sentences that say what this value means."""
