"""What the server needs to know of a game to show it. The page has a module of the same name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from karty.core.match import Event
from karty.web.limits import RefusalError
from karty.web.tables.protocol import Json, Level


class Screen(ABC):
    """Turns a game into plain data. Hiding is the default: only what is named here is sent."""

    bots: ClassVar[Mapping[Level, str]]
    """The built-in player for each strength."""
    ceilings: ClassVar[Mapping[str, int]] = {}
    """Options that may not go as high at a shared server as they may elsewhere."""

    @abstractmethod
    def view(self, match: Any, seat: int | None) -> Json:
        """What `seat` sees; None is a spectator."""

    @abstractmethod
    def open_view(self, match: Any) -> Json:
        """The position with every hand shown, for a game that is over."""

    @abstractmethod
    def is_private(self, match: Any) -> bool:
        """Whether the others would learn a secret just from seeing that play has paused here."""

    def pause(self, match: Any) -> float:
        """How long a bot lets people look at this position, in units of its usual pause."""
        return 1

    def is_call(self, action: str) -> bool:
        """Whether this is something that may be said out of turn."""
        return False

    def choices(self, match: Any, actions: Sequence[str]) -> Json:
        """How the move that begins with `actions` can go on."""
        raise RefusalError("nothing_to_choose")

    def sentences(self, events: Sequence[Any]) -> Iterable[Event]:
        """The events as a person would tell them."""
        return events

    def details(self, event: Any) -> Json:
        """What the page needs of an event beyond its kind, seat and sentence."""
        return {}


def texts(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]
