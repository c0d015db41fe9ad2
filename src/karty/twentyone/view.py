"""This module defines `View`, which holds all that one seat of twenty-one may know."""

from collections.abc import Hashable
from typing import NamedTuple

from karty.core.errors import NotationError, quoted
from karty.core.streams import Stream
from karty.twentyone.cards import Card, full_deck
from karty.twentyone.polish import polish_names
from karty.twentyone.rules import TWENTY_ONE, Rules

TAKE, STAND = "take", "stand"


def check_action(action: object) -> None:
    """Raise `NotationError` unless this is `take` or `stand`."""
    if action not in (TAKE, STAND):
        raise NotationError(f"{quoted(action)} is not an action: write take or stand.", str(action))


@polish_names(
    seat="miejsce",
    seats="liczba_miejsc",
    hand="ręka",
    total="oczka",
    earlier_hands="wcześniejsze_ręce",
    earlier_totals="wcześniejsze_oczka",
    turn="czyja_kolej",
    rules="zasady",
    rng="los",
    unseen="niewidziane",
    best_so_far="najlepszy_wynik",
    key="klucz",
    legal_actions="dozwolone_ruchy",
)
class View(NamedTuple):
    """A `View` is an immutable snapshot of the round, with nothing that the seat may not see.

    >>> hand, earlier = (Card("9", "H"),), (Card("A", "S"), Card("7", "D"))
    >>> view = View(1, 2, hand, 9, (earlier,), (18,), 1, Rules(), Stream(0))
    >>> view.best_so_far, len(view.unseen), view.legal_actions()
    (18, 49, ['take', 'stand'])
    """

    seat: int | None
    """The seat whose view this is, counted from 0, or None for a spectator."""
    seats: int
    """The number of seats at the table."""
    hand: tuple[Card, ...]
    total: int
    earlier_hands: tuple[tuple[Card, ...], ...]
    """The hands of the earlier seats that have finished their turns. Empty if cards are closed."""
    earlier_totals: tuple[int, ...]
    """The totals of `earlier_hands`, including any above 21. Empty if cards are closed."""
    turn: int | None
    """The seat on turn, or None once the game is over."""
    rules: Rules
    rng: Stream
    """The player's source of random numbers. The game's seed makes them repeatable."""

    @property
    def unseen(self) -> tuple[Card, ...]:
        """Return the cards that this seat has not seen in this round, in unshuffled order."""
        seen = {card.code for hand in (*self.earlier_hands, self.hand) for card in hand}
        return tuple([card for card in full_deck(self.rules) if card.code not in seen])

    @property
    def best_so_far(self) -> int:
        """Return the highest of `earlier_totals` that is not above 21, or 0 if there is none."""
        return max([total for total in self.earlier_totals if total <= TWENTY_ONE], default=0)

    @property
    def key(self) -> Hashable:
        """Return a dictionary key that is equal for two views exactly if they hold the same facts.

        It names the seat's *information set*. The `rng` is left out.
        """
        return self.rules, self.seats, self.seat, self.turn, self.hand, self.earlier_hands

    @property
    def is_on_turn(self) -> bool:
        """Return whether this seat has to act."""
        return self.turn is not None and self.turn == self.seat

    def legal_actions(self) -> list[str]:
        """Return `take` and `stand` if this seat is on turn, and otherwise no actions."""
        return [TAKE, STAND] if self.is_on_turn else []

    def __str__(self) -> str:
        """Return a line such as "seat 1 of 2 holds 9H, total 9; earlier totals [18]"."""
        hand = " ".join(map(str, self.hand)) or "no cards"
        earlier = f"; earlier totals {list(self.earlier_totals)}" if self.earlier_totals else ""
        return f"seat {self.seat} of {self.seats} holds {hand}, total {self.total}{earlier}"
