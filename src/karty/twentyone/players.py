"""This module defines the built-in players, each of which overrides `Player.wants_card`.

`karty players` shows the first line of each class's docstring as that player's description.
"""

from karty.core.errors import whole_number
from karty.twentyone.cards import total_of
from karty.twentyone.player import Player
from karty.twentyone.rules import TWENTY_ONE
from karty.twentyone.view import View

LIMITS = range(101)
"""The limits that a `LimitPlayer` accepts."""


class LimitPlayer(Player):
    """Takes a card while its total is below N.

    N is the `limit` that the player is created with, as in `LimitPlayer(17)` or `limit:17`.

    >>> from karty.twentyone import OCZKO, solve
    >>> [round(odds.rate, 2) for odds in solve(OCZKO, [LimitPlayer(17), LimitPlayer(20)])]
    [0.52, 0.34]
    """

    def __init__(self, limit: int, name: str | None = None) -> None:
        """Set up a player that stands once its total is `limit` or more."""
        super().__init__(name)
        self.limit = whole_number("The limit", limit, LIMITS[0], LIMITS[-1])

    def wants_card(self, view: View) -> bool:
        """Return whether the total is below this player's limit."""
        return view.total < self.limit

    def __repr__(self) -> str:
        return f"{type(self).__name__}({getattr(self, 'limit', '')})"


class Croupier(Player):
    """Takes a card while its total is below 17.

    >>> from karty.twentyone import BLACKJACK, solve
    >>> round(solve(BLACKJACK, [Croupier()])[0].bust, 4)
    0.3266
    """

    def wants_card(self, view: View) -> bool:
        """Return whether the total is below 17."""
        return view.total < 17


class CountingPlayer(Player):
    """Takes a card while its total plus the mean pips of the unseen cards is at most 21.

    >>> from karty.twentyone import OCZKO, solve
    >>> round(solve(OCZKO, [CountingPlayer()])[0].bust, 4)
    0.2019
    """

    def wants_card(self, view: View) -> bool:
        """Return whether the total plus the mean pips of the unseen cards is at most 21."""
        unseen = view.unseen
        # This is `total + mean <= 21`, multiplied by the number of cards to avoid a division.
        return sum(card.pips for card in unseen) <= (TWENTY_ONE - view.total) * len(unseen)


class CautiousPlayer(Player):
    """Takes a card only if no unseen card would take it past 21.

    >>> from karty.twentyone import OCZKO, solve
    >>> round(solve(OCZKO, [CautiousPlayer()])[0].bust, 4)
    0.0
    """

    def wants_card(self, view: View) -> bool:
        """Return whether every unseen card would keep the total at 21 or below."""
        # The highest ranks are tried first, so that a card that is too high is found soonest.
        one_of_each_rank = {card.rank: card for card in reversed(view.unseen)}.values()
        return all(
            total_of((*view.hand, card), view.rules) <= TWENTY_ONE for card in one_of_each_rank
        )


class CoinPlayer(Player):
    """Takes a card with chance 1/2 whatever its total, even at 21.

    >>> from karty.twentyone import OCZKO, solve
    >>> round(solve(OCZKO, [CoinPlayer()])[0].bust, 4)
    0.0597
    """

    def wants_card(self, view: View) -> bool:
        """Return True with chance 1/2, whatever the total."""
        return view.rng.randrange(2) == 1


class RandomPlayer(Player):
    """Takes a card with chance 1/2, but never at 21.

    >>> from karty.twentyone import OCZKO, solve
    >>> round(solve(OCZKO, [RandomPlayer()])[0].bust, 4)
    0.0521
    """

    def wants_card(self, view: View) -> bool:
        """Return True with chance 1/2 if the total is below 21, and otherwise False."""
        return view.total < TWENTY_ONE and view.rng.randrange(2) == 1


class SleepingPlayer(Player):
    """Never takes a card.

    >>> from karty.twentyone import OCZKO, solve
    >>> round(solve(OCZKO, [SleepingPlayer()])[0].totals[0], 4)
    1.0
    """

    def wants_card(self, view: View) -> bool:
        """Return False, since this player never takes a card."""
        return False


class OptimalPlayer(Player):
    """Takes a card when that raises its expected lead over its rivals.

    Its lead is its own point (1 or 0) minus the mean of its rivals' points in the round.

    >>> from karty.twentyone import OCZKO, solve
    >>> round(solve(OCZKO, [Croupier(), OptimalPlayer()])[1].rate, 2)
    0.65
    """

    def wants_card(self, view: View) -> bool:
        """Return whether taking a card raises this seat's expected lead over its rivals."""
        # The planner loads NumPy, which is slow, so it is imported only when it is needed.
        from karty.twentyone.planning import optimal

        return optimal.wants_card(view)
