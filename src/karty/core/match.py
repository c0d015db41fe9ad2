"""This module defines the interfaces through which code can run a game without knowing which."""

from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

from karty.core.cards import PlayingCard
from karty.core.message import Message
from karty.core.options import HouseRules
from karty.core.streams import Stream


class Outcome(NamedTuple):
    """An `Outcome` gives each seat's score and place in a game, which may still be in progress."""

    scores: tuple[int, ...]
    """Each seat's score: 1 for the winner of Makao and 0 for the rest, or twenty-one's points."""
    places: tuple[int, ...]
    """Each seat's place, where 1 is first. Tied seats share a place."""
    turns: int
    decisions: int
    at_limit: bool = False
    """Whether the game ended by reaching the limit on turns."""


class Estimate(NamedTuple):
    """An `Estimate` says how good one legal action is."""

    action: str
    move: tuple[str, ...]
    """The whole move that the action begins, for `Match.apply_move`."""
    chance: float
    """The chance of winning the game, or of scoring in the round, after the action."""
    error: float
    """The standard error of `chance`."""
    lead: float | None = None
    """The seat's expected points minus its rivals' mean. Only twenty-one sets and ranks by this."""

    @classmethod
    def from_wins(cls, action: str, move: tuple[str, ...], wins: int, tries: int) -> "Estimate":
        """Return the estimate for an action that won `wins` out of `tries` simulated games."""
        # The standard error counts an extra win and loss, so that a few tries never look certain.
        smoothed = (wins + 1) / (tries + 2)
        return cls(action, move, wins / tries, (smoothed * (1 - smoothed) / tries) ** 0.5)


class Hint(NamedTuple):
    """A `Hint` ranks the legal actions of a position, and says why the first is the best."""

    estimates: Sequence[Estimate]
    reason: Message


class Shuffle(NamedTuple):
    """A `Shuffle` records the order of the cards after a shuffle, first card first."""

    cards: tuple[PlayingCard, ...]


LogEntry = Shuffle | tuple[int, str]
"""One entry of a game's log: a shuffle, or a seat and its action.

A shuffle is logged after the action that caused it.
"""


class Event(Protocol):
    """An `Event` is something that happened at the table."""

    @property
    def kind(self) -> str:
        """Return the word for this kind of event, such as "draw"."""

    @property
    def seat(self) -> int | None:
        """Return the seat that the event is about, or None if it is about no seat."""

    def message(self) -> Message:
        """Return the message that describes this event to a person."""


class SeatView(Protocol):
    """A `SeatView` holds all that one seat may know. `str()` gives the position in one line."""

    @property
    def key(self) -> Hashable:
        """Return a value that is equal for two views exactly if they hold the same facts."""

    @property
    def is_on_turn(self) -> bool:
        """Return whether the seat has to act."""

    def legal_actions(self) -> Sequence[str]:
        """Return the actions that the seat may take, or none if it is not on turn.

        Passing or standing comes last, if it is legal.
        """


class Match(Protocol):
    """A `Match` holds the whole state of one game, and changes it as actions are applied."""

    @property
    def rules(self) -> HouseRules:
        """Return the house rules of the game."""

    @property
    def seat(self) -> int:
        """Return the seat whose turn it is."""

    @property
    def is_over(self) -> bool:
        """Return whether the game has ended."""

    @property
    def hands(self) -> Sequence[Sequence[PlayingCard]]:
        """Return every seat's cards, including the hidden ones."""

    @property
    def log(self) -> Sequence[LogEntry]:
        """Return every shuffle and action so far, even hidden ones, so the game can be replayed."""

    def legal_actions(self) -> Sequence[str]:
        """Return the actions that the seat on turn may take."""

    def apply(self, action: str, by: int | None = None) -> None:
        """Take one action for seat `by`, which is by default the seat on turn.

        An illegal action raises an error and changes nothing.
        """

    def apply_move(self, actions: Sequence[str], by: int | None = None) -> None:
        """Take all the actions of one move, or none of them if any is illegal."""

    def view(self, seat: int | None, rng: Stream | None = None) -> SeatView:
        """Return all that `seat` may know, or what a spectator may know if `seat` is None."""

    def events(self, seen_by: Container[int], start: int = 0) -> Sequence[Event]:
        """Return the events so far, showing the secrets of only the seats in `seen_by`.

        The list only grows as the game goes on, and the first `start` events are left out.
        """

    def outcome(self) -> Outcome:
        """Return the scores and places as they stand, whether or not the game is over."""

    def copy(self) -> "Match":
        """Return a copy of the game that can be played on without changing this one."""

    def resumed(self) -> "Match":
        """Return a copy of the game that is ready for other players to go on with."""


class Agent(Protocol):
    """An `Agent` calls a strategy's methods (its hooks) and turns their answers into moves."""

    @property
    def strategy(self) -> object:
        """Return the strategy that this agent asks."""

    def start_game(self) -> None:
        """Notify the strategy that a new game begins."""

    def decide(self, view: Any) -> Sequence[str]:
        """Return the strategy's move for the seat on turn, as actions for `Match.apply_move`."""

    def hook(self, view: Any) -> str:
        """Return the name of the strategy's method that decides in this view."""


class Wire(Protocol):
    """A `Wire` serialises one seat's views for another process, and rebuilds them there.

    The views must be encoded and decoded in the order in which they arose.
    """

    def encode(self, view: Any) -> Any:
        """Return the view as plain data: numbers, strings, bytes, None, lists and tuples.

        The view's random stream is left out.
        """

    def decode(self, data: Any, rng: Stream) -> SeatView:
        """Rebuild a view from the data that `encode` returned, with `rng` as its random stream."""

    def facts(self, view: Any) -> Iterable[Sequence[object]]:
        """Return the view as lines of words, for programs that play by the line protocol.

        The first word of each line says what the line holds.
        """


LARGEST_FEATURE = 127
"""The largest number that an observation may hold, so that it fits in an `int8`."""


class Encoding(Protocol):
    """An `Encoding` presents a game's views and actions as numbers, for a learning agent."""

    @property
    def actions(self) -> Sequence[str]:
        """Return every action that can ever be legal. An action's number is its index here."""

    def observe(self, view: Any) -> bytearray:
        """Return the view as an observation: a row of numbers from 0 to `LARGEST_FEATURE`.

        The row always has the same length for a given number of seats.
        """

    def player(self, choose: Callable[[Any], str]) -> object:
        """Return a strategy that gets each of its actions by calling `choose` with the view."""


def part_offsets(*widths: int) -> list[int]:
    """Return the index at which each part of an observation starts, and then the total length."""
    return list(accumulate(widths, initial=0))


def places_by(standing: Sequence[Any]) -> tuple[int, ...]:
    """Return each seat's place, given a sort key for each seat. A lower key is better.

    Tied seats share a place, as in 1, 2, 2, 4.
    """
    ordered = sorted(standing)
    return tuple([ordered.index(key) + 1 for key in standing])
