"""This module defines how a game shows its positions and moves, for the coach and for feedback."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from karty.text.dialogue import sentences
from karty.text.words import Words

FACE_DOWN = "?"
"""The notation for a card that the viewer may not see."""


class SeatScene(NamedTuple):
    """A `SeatScene` holds the cards of one seat, in notation, and a note such as "5 cards"."""

    cards: tuple[str, ...]
    note: str


class Scene(NamedTuple):
    """A `Scene` is the table as one seat sees it, ready to be drawn or written in one language."""

    viewer: int
    seats: tuple[SeatScene, ...]
    top: str = ""
    """The top card of the pile, in a game that has a pile."""
    notes: tuple[str, ...] = ()
    """The other facts that decide what may be played, such as a demand."""

    def text(self, words: Words) -> str:
        """Return the scene as sentences on one line, with the seats called by their numbers."""
        parts = []
        for seat, (cards, note) in enumerate(self.seats):
            name = words.say("scene.own_seat" if seat == self.viewer else "scene.seat", seat=seat)
            seen = words.cards(card for card in cards if card != FACE_DOWN)
            parts.append(f"{name}: {seen} ({note})" if seen else f"{name}: {note}")
        top = [words.say("scene.top", card=self.top)] if self.top else []
        return sentences([*parts, *top, *self.notes])


class GameNarrator(Protocol):
    """A `GameNarrator` shows one game's positions as scenes, and tells its events as sentences."""

    def scene(self, view: Any, words: Words, events: Sequence[Any] = ()) -> Scene:
        """Return the scene of a seat's view. `events` are those that the seat has seen so far."""

    def narrate(self, events: Sequence[Any], words: Words, names: Sequence[str], you: int) -> str:
        """Return the events as sentences, addressing the seat `you` in the second person."""
