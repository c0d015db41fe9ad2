"""A game's rules in words, as sections of paragraphs."""

from typing import NamedTuple


class Paragraph(NamedTuple):
    """One rule in words."""

    text: str
    cards: tuple[str, ...] = ()
    """The cards that the rule is about, in notation."""


class Section(NamedTuple):
    """One topic of a game's rules in words."""

    heading: str
    paragraphs: tuple[Paragraph, ...]
