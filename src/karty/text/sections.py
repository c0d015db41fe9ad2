"""These types hold the explanation of a game's rules, as sections of paragraphs."""

from typing import NamedTuple


class Paragraph(NamedTuple):
    """A `Paragraph` explains one rule to a player."""

    text: str
    cards: tuple[str, ...] = ()
    """The cards that the rule is about, in notation."""


class Section(NamedTuple):
    """A `Section` groups the paragraphs on one topic of a game's rules under a heading."""

    heading: str
    paragraphs: tuple[Paragraph, ...]
