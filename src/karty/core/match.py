"""What a game in progress looks like to code that does not know which game it is."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

from karty.core.cards import PlayingCard
from karty.core.message import Message
from karty.core.streams import Stream


class Outcome(NamedTuple):
    """How a game stands or has ended, seat by seat."""

    scores: tuple[int, ...]
    """1 for the winner of Makao; the points of twenty-one."""
    places: tuple[int, ...]
    """1 is first; equal seats share a place."""
    turns: int
    decisions: int
    at_limit: bool = False
    """Whether the limit of turns ended it."""


class Estimate(NamedTuple):
    """How good one legal action is."""

    action: str
    move: tuple[str, ...]
    """The whole move that the action begins, for `Match.apply_move`."""
    chance: float
    """The chance to win the game, or to score in the round, after it."""
    error: float
    """The standard error of that chance."""
    lead: float | None = None
    """In twenty-one, where moves are ranked by it: the seat's expected points, less its rivals'."""

    @classmethod
    def counted(cls, action: str, move: tuple[str, ...], wins: int, tries: int) -> "Estimate":
        # The error counts one more win and one more loss, so that a few tries never look certain.
        tempered = (wins + 1) / (tries + 2)
        return cls(action, move, wins / tries, (tempered * (1 - tempered) / tries) ** 0.5)


class Shuffle(NamedTuple):
    """The order that a shuffle gave, first card first."""

    cards: tuple[PlayingCard, ...]


LogEntry = Shuffle | tuple[int, str]
"""A shuffle, or a seat and its action. A shuffle follows the action that called for it."""


class Event(Protocol):
    """Something that happened at the table."""

    @property
    def kind(self) -> str: ...

    @property
    def seat(self) -> int | None: ...

    def message(self) -> Message: ...


class SeatView(Protocol):
    """All that one seat may know. `str()` gives the position in a line."""

    def legal_actions(self) -> Sequence[str]:
        """What the seat may do, nothing out of turn. Passing or standing, if legal, is last."""


class Match(Protocol):
    """A game's state machine."""

    @property
    def seat(self) -> int:
        """Whose turn it is."""

    @property
    def is_over(self) -> bool: ...

    @property
    def hands(self) -> Sequence[Sequence[PlayingCard]]:
        """Every seat's cards, the hidden ones too."""

    @property
    def log(self) -> Sequence[LogEntry]:
        """All that is needed to play the game again, the hidden parts too."""

    def legal_actions(self) -> Sequence[str]: ...

    def apply(self, action: str, by: int | None = None) -> None:
        """Take one action for seat `by`, or the seat on turn; a refusal changes nothing."""

    def apply_move(self, actions: Sequence[str], by: int | None = None) -> None:
        """Take what a player decided at one go: all of it or, if any is refused, none."""

    def view(self, seat: int | None, rng: Stream | None = None) -> SeatView:
        """What `seat` may know; None is a spectator."""

    def events(self, seen_by: Container[int], start: int = 0) -> Sequence[Event]:
        """What has happened, with the secrets of the seats in `seen_by` and of no other.

        The list only grows as the game goes on; `start` leaves out so many of the first.
        """

    def outcome(self) -> Outcome: ...

    def copy(self) -> "Match":
        """A twin that can go its own way."""


class Agent(Protocol):
    """Turns a strategy's hooks into moves."""

    @property
    def strategy(self) -> object: ...

    def start_game(self) -> None: ...

    def decide(self, view: Any) -> Sequence[str]:
        """The move, for `Match.apply_move`, of the seat on turn."""

    def hook(self, view: Any) -> str:
        """The name of the strategy's method that answers for this view."""


class Wire(Protocol):
    """Turns one seat's views, in order, into plain data at one end and back at the other."""

    def encode(self, view: Any) -> Any:
        """Only numbers, strings, bytes, None, lists and tuples. The view's stream is left out."""

    def decode(self, data: Any, rng: Stream) -> SeatView: ...

    def facts(self, view: Any) -> Iterable[Sequence[object]]:
        """The view for the line protocol, as lines of words. The first says what a line holds."""


LARGEST_FEATURE = 127


class Encoding(Protocol):
    """A game as a learning agent meets it."""

    @property
    def actions(self) -> Sequence[str]:
        """Every action that can be legal; an agent names one by its place here."""

    def observe(self, view: Any) -> bytearray:
        """The view as numbers up to `LARGEST_FEATURE`, always as many for one size of table."""

    def player(self, choose: Callable[[Any], str]) -> object:
        """A strategy that asks `choose` for each of its actions, given the view."""


def row_starts(*widths: int) -> list[int]:
    """Where each part of an observation begins, and where they end."""
    return list(accumulate(widths, initial=0))


def places_by(standing: Sequence[Any]) -> tuple[int, ...]:
    """Places from a key for each seat, lower being better: 1, 2, 2, 4."""
    ordered = sorted(standing)
    return tuple([ordered.index(key) + 1 for key in standing])
