"""This module defines how a game names mistakes, for the coach and for the reasons of hints."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple, Protocol

from karty.core.match import Estimate
from karty.core.message import Message


class HabitKind(NamedTuple):
    """A `HabitKind` is one kind of mistake, with advice on how to avoid it."""

    name: str
    """An identifier for programs, such as `keeps_same_rank`."""
    description: str
    """A phrase for what the player does, such as "keeps back cards of the same rank"."""
    advice: str
    """A sentence that says what to do instead."""
    reason: str
    """The name, among the game's `reason` messages, of the hint for avoiding the habit."""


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
