"""What the server needs to know of a game to show it. The page has a module of the same name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from karty.core.match import Event
from karty.core.options import Value
from karty.text.words import Words
from karty.web.limits import RefusalError
from karty.web.tables.protocol import CardChange, Json


class WebScreen(ABC):
    """Turns a game into plain data. Hiding is the default: only what is named here is sent."""

    bots: ClassVar[Mapping[str, str]]
    """The built-in player for each strength, the weakest first."""
    ceilings: ClassVar[Mapping[str, int]] = {}
    """Options that may not go as high at a shared server as they may elsewhere."""
    contradictions: ClassVar[Mapping[str, str]] = {}
    """By the code of its words, a phrase from each of the rules' own reasons for a refusal."""
    hint_efforts: ClassVar[Sequence[float]] = (1,)
    """A hint is given at each of these efforts in turn."""

    @abstractmethod
    def view(self, match: Any, seat: int | None) -> Json:
        """What `seat` sees; None is a spectator."""

    @abstractmethod
    def open_views(self, match: Any) -> list[Json]:
        """The position with every hand shown, for the viewer: one picture, or several in turn."""

    @abstractmethod
    def move_text(self, match: Any, move: Sequence[str], words: Words) -> str:
        """A move of the seat on turn, in the words of the buttons that make it."""

    @abstractmethod
    def moment(self, match: Any, words: Words) -> str:
        """Which turn or round it is."""

    @abstractmethod
    def is_private(self, match: Any) -> bool:
        """Whether the others would learn a secret just from seeing that play has paused here."""

    def pause(self, match: Any) -> float:
        """How long a bot lets people look at this position, in units of its usual pause."""
        return 1

    def is_call(self, action: str) -> bool:
        """Whether this is something that may be said out of turn."""
        return False

    def with_call(self, match: Any, move: Sequence[str]) -> tuple[str, ...]:
        """The move, with anything that has to be said along with it."""
        return tuple(move)

    def functions(self, rules: Any, words: Words) -> Json | None:
        """What each card does and could do, in a game where that can be chosen."""
        return None

    def idle_options(self, rules: Any) -> list[str]:
        """The options that have nothing to act on under these rules."""
        return []

    def options_for(self, change: CardChange, rules: Any, usual: Any) -> dict[str, Value]:
        """The options that make this change to the `rules`, in a game with `usual` ones."""
        raise RefusalError("no_function")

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
