"""What one seat of Makao may know."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action
from karty.makao.engine.events import Event
from karty.makao.engine.turn import Phase, Turn
from karty.makao.rules import Rules


class View(NamedTuple):
    """A picture of the table that shares nothing changeable with it, and holds no hidden card."""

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
    older_events: tuple[Event, ...]
    newer_events: tuple[Event, ...]
    """The `history` in two parts, so that a view of a long game need not copy the first."""
    rules: Rules
    rng: Stream
    turn: int | None
    """The seat on turn; None once the game is over."""
    phase: Phase | None
    """What this seat is being asked; None out of turn."""
    played: tuple[Card, ...]
    """The cards that this seat has played so far in its turn."""
    drawn: Card | None
    """The card that this seat has just drawn and may play."""
    catchable: tuple[int, ...]
    """The seats that have not said "makao" and should have."""
    out: tuple[int, ...]
    """The seats that have finished, in order."""
    turns: int
    """How many turns have been taken."""
    demand_turns: int
    """For how many more turns a demand that expires will hold, this one included."""
    last_player: int
    """The seat that last played a card."""

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened, which is the same for every seat."""
        return self.older_events + self.newer_events

    def legal_actions(self) -> list[Action]:
        return [] if self.phase is None else turn_of(self).legal_actions()

    def __str__(self) -> str:
        hand = " ".join(map(str, sorted(self.hand))) or "no cards"
        drawn = f"; just drawn: {self.drawn}" if self.drawn else ""
        return (
            f"seat {self.seat} holds {hand}; top card {self.top}; pending: {self.effect}{drawn}; "
            f"hand sizes {list(self.hand_sizes)}"
        )


quick_view: Callable[[tuple[object, ...]], View] = partial(tuple.__new__, View)
"""A view from all its fields, without the cost of naming them."""


def turn_of(view: View) -> Turn:
    """The legality check for the seat that is on turn in this view."""
    assert view.phase is not None
    turn = Turn(
        pack_for(view.rules), bytearray([card.code for card in view.hand]), view.top, view.effect
    )
    turn.phase, turn.played, turn.drawn = view.phase, view.played, view.drawn
    return turn
