"""This module defines how a game names mistakes, for the coach and for the reasons of hints."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple, Protocol

from karty.core.match import Estimate
from karty.core.message import Message
from karty.text.words import Words

NEARLY_OUT = 2
"""The most cards with which a rival counts as nearly out."""


class HabitKind(NamedTuple):
    """A `HabitKind` is one kind of mistake. Its words are in the catalogue `habit.toml`."""

    name: str
    """An identifier for programs, such as `keeps_same_rank`."""
    reason: str
    """The name, among the game's `reason` messages, of the hint for avoiding the habit."""
    test: str = ""
    """For a habit about a kind of card, the Python expression that recognises such a card."""

    def description(self, words: Words) -> str:
        """Return a phrase for what the player does, such as "keeps back cards of the same rank"."""
        return self._say("description", words)

    def advice(self, words: Words) -> str:
        """Return a sentence that says what to do instead."""
        return self._say("advice", words)

    def _say(self, part: str, words: Words) -> str:
        """Return one of the habit's messages. That of `spends_jokers` is made from two entries."""
        if not self.test:
            return words.say(f"habit.{self.name}.{part}", count=NEARLY_OUT)
        verb, _, role = self.name.partition("_")
        kind = words.say(f"habit.role.{role}")
        return words.say(f"habit.{verb}.{part}", kind=kind, test=self.test)


class HabitNamer(Protocol):
    """A `HabitNamer` sorts one game's mistakes into habits, and writes code that rebuilds them."""

    def kind(self, view: Any, played: str, better: Estimate) -> HabitKind | None:
        """Return the habit shown by choosing `played` over `better`, or None if it has no name."""

    def reason(self, view: Any, estimates: Sequence[Estimate]) -> Message:
        """Return in a few words why the first of these estimates' moves is the best."""

    def continues_move(self, view: Any) -> bool:
        """Return whether the action that is due belongs to the same move as the previous action."""

    def can_rebuild_from(self, view: Any) -> bool:
        """Return whether `code_for_view` can start from this position."""

    def code_for_view(self, start: Any, since: Sequence[str], match: Any) -> str:
        """Return a line of Python that rebuilds the `view` of the seat on turn in `match`.

        `start` is the state at the start of the turn, and `since` holds the actions taken after it.
        """


def as_code(value: Any) -> str:
    """Return Python code that constructs this dataclass, omitting arguments that are defaults."""
    usual = type(value)()
    arguments = [
        f"{each.name}={str(given) if isinstance(given, str) else given!r}"
        for each in fields(value)
        if each.init and (given := getattr(value, each.name)) != getattr(usual, each.name)
    ]
    return f"{type(value).__name__}({', '.join(arguments)})"
