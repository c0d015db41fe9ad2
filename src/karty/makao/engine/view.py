"""What one seat of Makao may know."""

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
"""The plain numbers that a view, the `Flow` and the kernel all hold under these names.
They are the view's last fields."""


class View(NamedTuple):
    """A picture of the table that later moves do not change, and that holds no hidden card.

    >>> from karty.makao import State
    >>> view = State.from_position(hands=["2H 3S", "KS 9C"], top="7S").view(0)
    >>> view.hand, view.hand_sizes, view.legal_actions()
    ((2H, 3S), (2, 2), ['3S', 'pass'])
    """

    seat: int | None
    """Counted from 0; None for a spectator."""
    hand: tuple[Card, ...]
    top: Card
    effect: Effect
    hand_sizes: tuple[int, ...]
    waits: tuple[int, ...]
    """The turns that each seat has still to lose."""
    stock_size: int
    pile: tuple[Card, ...]
    """The played cards, from the bottom to the top card."""
    past: History
    """Where `history` comes from."""
    rules: Rules
    rng: Stream
    turn: int | None
    """The seat on turn; None once the game is over."""
    phase: Phase | None = None
    """What this seat is being asked; None out of turn."""
    played: tuple[Card, ...] = ()
    """The cards that this seat has played so far in its turn."""
    drawn: Card | None = None
    """The card that this seat has just drawn, if that is the only one that it may play."""
    catchable: tuple[int, ...] = ()
    """The seats that have not said "makao" and should have."""
    out: tuple[int, ...] = ()
    """The seats that have finished, in order."""
    turns: int = 0
    """How many turns have been taken."""
    demand_turns: int = 0
    """For how many more turns a demand that expires will hold, this one included."""
    last_player: int = 0
    """The seat that last played a card."""
    direction: int = 1
    """+1 while play goes up the seats, −1 after a `reverse`."""
    draws: int = 0
    """How many cards the seat on turn has drawn one by one, where `draw_limit` allows several."""

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened, which is the same for every seat."""
        return self.past.since(0)

    def legal_actions(self) -> list[Action]:
        return [] if self.phase is None else turn_of(self).legal_actions()

    def __str__(self) -> str:
        hand = " ".join(map(str, sorted(self.hand))) or "no cards"
        drawn = f"; just drawn: {self.drawn}" if self.drawn else ""
        return (
            f"seat {self.seat} holds {hand}; top card {self.top}; pending: {self.effect}{drawn}; "
            f"hand sizes {list(self.hand_sizes)}"
        )


def turn_of(view: View) -> Turn:
    """The legality check for the seat that is on turn in this view."""
    assert view.phase is not None
    return Turn(view.rules, view.hand, view.top, view.effect, view.phase, view.played, view.drawn)


def first_sizes(view: View) -> list[int]:
    """How many cards each seat held when the history began."""
    sizes = list(view.hand_sizes)
    for event in view.history:
        if event.seat is not None and event.kind in ("play", "draw"):
            sizes[event.seat] += 1 if event.kind == "play" else -event.count
    return sizes
