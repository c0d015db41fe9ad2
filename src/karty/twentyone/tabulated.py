"""This module defines the base class of players whose answers can be stored in a table."""

from karty.core.hooks import missing_hook, yes_or_no
from karty.twentyone.player import Player
from karty.twentyone.view import View


class TabulatedPlayer(Player):
    """A `TabulatedPlayer` decides from its total, the best total so far and its seat alone.

    Derive from this class and define `wants_card_at`. The answers can then be stored in a table, so
    the player runs at full speed in the kernel, and `solve` can give its exact odds.

    >>> from karty.twentyone import OCZKO, Croupier, solve
    >>> class Chaser(TabulatedPlayer):
    ...     def wants_card_at(self, total, best, seat):
    ...         return total < best
    >>> first, second = solve(OCZKO, [Croupier(), Chaser()])
    >>> round(second.rate, 2)
    0.65
    """

    def wants_card_at(self, total: int, best: int, seat: int) -> bool:
        """Return True to take another card, or False to stand.

        `total` is the player's own total, `best` is the view's `best_so_far`, and `seat` counts
        from 0. The same three numbers must always get the same answer.
        """
        raise missing_hook(self, "wants_card_at")

    def wants_card(self, view: View) -> bool:
        """Return the answer of `wants_card_at` for the view's total, best total and seat."""
        answer = self.wants_card_at(view.total, view.best_so_far, view.seat or 0)
        return yes_or_no("wants_card_at", answer)
