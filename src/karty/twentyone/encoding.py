"""Twenty-one for learning agents: a view as a row of small numbers, and actions by number."""

from collections.abc import Callable

from karty.core.cards import RANKS, SUITS
from karty.core.match import row_starts
from karty.twentyone.player import Player
from karty.twentyone.rules import TWENTY_ONE
from karty.twentyone.view import STAND, TAKE, View

_BUST = TWENTY_ONE + 1
_TOTAL, _BEST, _HAND, _SEEN, _SEAT = row_starts(_BUST + 1, _BUST, len(RANKS), len(RANKS))


class Encoding:
    """The layout is told in docs/learning.md."""

    actions = (STAND, TAKE)

    def observe(self, view: View) -> bytearray:
        row = bytearray(_SEAT + view.seats)
        row[_TOTAL + min(view.total, _BUST)] = 1
        row[_BEST + view.best_so_far] = 1
        for card in view.hand:
            row[_HAND + card.code // len(SUITS)] += 1
        for hand in view.earlier_hands:
            for card in hand:
                row[_SEEN + card.code // len(SUITS)] += 1
        row[_SEAT + (view.seat or 0)] = 1
        return row

    def player(self, choose: Callable[[View], str]) -> Player:
        return Policy(choose)


class Policy(Player):
    """A trained policy, seated as an ordinary player."""

    def __init__(self, choose: Callable[[View], str]) -> None:
        self._choose = choose

    def wants_card(self, view: View) -> bool:
        return self._choose(view) == TAKE
