"""This module defines what the server needs to know about a game in order to show it.

The page has a JavaScript module of the same name.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from karty.core.match import Event
from karty.core.options import Value
from karty.text.sections import Section
from karty.text.words import Words
from karty.web.limits import RefusalError
from karty.web.tables.protocol import CardChange, Json


class WebScreen(ABC):
    """A `WebScreen` turns the games of one family into plain data for the page.

    Hiding is the default: only what a screen names is sent.
    """

    bots: ClassVar[Mapping[str, str]]
    """The built-in player for each strength, the weakest first."""
    ceilings: ClassVar[Mapping[str, int]] = {}
    """The highest value of each option that a shared server limits more than the rules do."""

    @abstractmethod
    def view(self, match: Any, seat: int | None) -> Json:
        """Return what `seat` sees of the position, as plain data; None is a spectator."""

    @abstractmethod
    def open_views(self, match: Any) -> list[Json]:
        """Return the position with every hand shown, as one or more frames for the viewer."""

    @abstractmethod
    def move_text(self, match: Any, move: Sequence[str], words: Words) -> str:
        """Describe a move of the seat on turn, in the words of the buttons that make it."""

    @abstractmethod
    def moment_text(self, match: Any, words: Words) -> str:
        """Return a label that says which turn or round the game is in."""

    @abstractmethod
    def hint_heading(self, match: Any, words: Words) -> str:
        """Return the heading that says what the figures of a hint mean in this position."""

    @abstractmethod
    def instructions(self, rules: Any, words: Words) -> Section:
        """Return the section of "How to play" about the taps and keys that these rules need."""

    @abstractmethod
    def is_private(self, match: Any) -> bool:
        """Return whether other seats would learn a secret just from seeing play pause here."""

    def pause(self, match: Any) -> float:
        """Return how long a bot waits in this position, in units of the server's `bot_pause`."""
        return 1

    def finished_seats(self, match: Any) -> Sequence[int]:
        """Return the seats that have no move left to make in this game, though others play on."""
        return ()

    def is_call(self, action: str) -> bool:
        """Return whether this action is a call, which may be made out of turn."""
        return False

    def with_call(self, match: Any, move: Sequence[str]) -> tuple[str, ...]:
        """Return the move together with any call that has to be made along with it."""
        return tuple(move)

    def functions(self, rules: Any, words: Words) -> Json | None:
        """Return what each card does and could do, or None if the game offers no such choice."""
        return None

    def options_for(self, change: CardChange, rules: Any, usual: Any) -> dict[str, Value]:
        """Return the option values that make this change to a card under `rules`.

        `usual` holds the game's default rules.
        """
        raise RefusalError("no_function")

    def choices(self, match: Any, actions: Sequence[str]) -> Json:
        """Return the ways in which the move that begins with `actions` can go on."""
        raise RefusalError("nothing_to_choose")

    def merge_events(self, events: Sequence[Any]) -> Iterable[Event]:
        """Return the events, with those that one sentence can describe merged into one."""
        return events

    def event_details(self, event: Any) -> Json:
        """Return what the page needs of an event beyond its kind, seat and sentence."""
        return {}


def texts(items: Iterable[object]) -> list[str]:
    """Return the items as a list of strings."""
    return [str(item) for item in items]
