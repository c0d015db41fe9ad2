"""How a game puts a player's mistakes into words, for the coach."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple, Protocol

from karty.core.match import Estimate


class HabitKind(NamedTuple):
    name: str
    """For programs, as in `keeps_same_rank`."""
    description: str
    """What the player does, as in "keeps back cards of the same rank"."""
    advice: str
    """A sentence that says what to do instead."""


class HabitNamer(Protocol):
    def kind(self, view: Any, played: str, better: Estimate) -> HabitKind | None:
        """The sort of mistake that it is to take the action `played`; None if it has no name."""

    def continues_move(self, view: Any) -> bool:
        """Whether the action now due belongs to the same answer of a strategy as the last one."""

    def can_rebuild_from(self, view: Any) -> bool:
        """Whether `code_for_view` can start from this position."""

    def code_for_view(self, start: Any, since: Sequence[str], match: Any) -> str:
        """A line of Python that makes the `view` of the seat on turn in `match`.

        The actions `since` have led there from the `start` of the turn.
        """


def as_code(value: Any) -> str:
    """The call that makes a dataclass again, with only the arguments that are not its defaults."""
    usual = type(value)()
    arguments = [
        f"{each.name}={str(given) if isinstance(given, str) else given!r}"
        for each in fields(value)
        if each.init and (given := getattr(value, each.name)) != getattr(usual, each.name)
    ]
    return f"{type(value).__name__}({', '.join(arguments)})"
