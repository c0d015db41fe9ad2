"""A view is all that one seat may know of a game of Makao."""

from collections.abc import Hashable
from typing import NamedTuple

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.engine.actions import Action
from karty.makao.engine.events import Event
from karty.makao.engine.history import History
from karty.makao.engine.turn import Phase, Turn
from karty.makao.rules import Rules

COUNTERS = ("turns", "demand_turns", "last_player", "direction", "draws")
"""The names of the plain numbers that a view, the `Flow` and the kernel all hold.

They are the view's last fields, in this order.
"""


class View(NamedTuple):
    """A `View` shows the table as one seat sees it. It holds no hidden card, and never changes.

    >>> from karty.makao import State
    >>> view = State.from_position(hands=["2H 3S", "KS 9C"], top="7S").view(0)
    >>> view.hand, view.hand_sizes, view.legal_actions()
    ((2H, 3S), (2, 2), ['3S', 'pass'])
    """

    seat: int | None
    """The seat whose view this is, counted from 0, or None for a spectator."""
    hand: tuple[Card, ...]
    top: Card
    effect: Effect
    """All that is pending or demanded."""
    hand_sizes: tuple[int, ...]
    waits: tuple[int, ...]
    """The number of turns that each seat has still to wait."""
    stock_size: int
    pile: tuple[Card, ...]
    """The played cards, from the bottom to the top card."""
    past: History
    """The events so far, not yet copied. A strategy reads them through `history`."""
    rules: Rules
    rng: Stream
    """The seat's own random numbers. A strategy that uses only these plays repeatably."""
    turn: int | None
    """The seat on turn, or None once the game is over."""
    phase: Phase | None = None
    """The question that this seat is being asked, or None if it is not on turn."""
    played: tuple[Card, ...] = ()
    """The cards that this seat has played so far in its turn."""
    drawn: Card | None = None
    """The card that this seat has just drawn, if that is the only one that it may play."""
    catchable: tuple[int, ...] = ()
    """The seats that should have said "makao" and have not."""
    out: tuple[int, ...] = ()
    """The seats that have played their last card, in the order in which they did."""
    turns: int = 0
    """The number of turns taken so far."""
    demand_turns: int = 0
    """The turns for which the demand still holds, counting this one, or 0 with no time limit."""
    last_player: int = 0
    """The seat that last played a card."""
    direction: int = 1
    """The direction of play: +1 up the seats, or −1 after a `reverse`."""
    draws: int = 0
    """The number of cards drawn one by one in this turn, where `draw_limit` allows several."""

    @property
    def history(self) -> tuple[Event, ...]:
        """Return all the events of the game so far. They are the same for every seat."""
        return self.past.since(0)

    @property
    def key(self) -> Hashable:
        """Return a dictionary key that is equal for two views exactly if they hold the same facts.

        It names the seat's *information set*. The `rng` and the order of the hand are left out.
        """
        known: dict[str, object] = self._asdict()
        del known["rng"]
        known |= {"hand": tuple(sorted(self.hand)), "effect": repr(self.effect)}
        known["past"] = self.history
        return tuple(known.values())

    @property
    def is_on_turn(self) -> bool:
        """Return whether this seat has to act."""
        return self.phase is not None

    def legal_actions(self) -> list[Action]:
        """Return the actions that this seat may take, or none if it is not on turn."""
        return [] if self.phase is None else turn_of(self).legal_actions()

    def __str__(self) -> str:
        """Return the position in one line of text.

        An example is "seat 0 holds 2H 3S; top card 7S; pending: nothing; hand sizes [2, 2]".
        """
        hand = " ".join(map(str, sorted(self.hand))) or "no cards"
        drawn = f"; just drawn: {self.drawn}" if self.drawn else ""
        return (
            f"seat {self.seat} holds {hand}; top card {self.top}; pending: {self.effect}{drawn}; "
            f"hand sizes {list(self.hand_sizes)}"
        )


def turn_of(view: View) -> Turn:
    """Return the `Turn` that says what this view's seat may do. The seat must be on turn.

    The turn has its own effect, so it stays true if a strategy changes `view.effect`.
    """
    assert view.phase is not None
    effect = view.effect.copy()
    return Turn(view.rules, view.hand, view.top, effect, view.phase, view.played, view.drawn)


def initial_hand_sizes(view: View) -> list[int]:
    """Return the number of cards that each seat held when the view's history began."""
    sizes = list(view.hand_sizes)
    for event in view.history:
        if event.seat is not None and event.kind in ("play", "draw"):
            sizes[event.seat] += 1 if event.kind == "play" else -event.count
    return sizes
