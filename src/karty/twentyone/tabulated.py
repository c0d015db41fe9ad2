"""Players whose answer depends on three numbers, and so can be written down as a table."""

from karty.core.errors import missing_hook, yes_or_no
from karty.twentyone.player import Player
from karty.twentyone.view import View


class TabulatedPlayer(Player):
    """Derive from this, and write `wants_card_at`, for full speed and exact odds.

    >>> from karty.twentyone import OCZKO, Croupier, solve
    >>> class Chaser(TabulatedPlayer):
    ...     def wants_card_at(self, total, best, seat):
    ...         return total < best
    >>> first, second = solve(OCZKO, [Croupier(), Chaser()])
    >>> round(second.rate, 2)
    0.65
    """

    def wants_card_at(self, total: int, best: int, seat: int) -> bool:
        """Whether to take another card; the same three numbers must always get the same answer.

        `best` is the view's `best_so_far`, and seats count from 0.
        """
        raise missing_hook(self, "wants_card_at")

    def wants_card(self, view: View) -> bool:
        answer = self.wants_card_at(view.total, view.best_so_far, view.seat or 0)
        return yes_or_no("wants_card_at", answer)
