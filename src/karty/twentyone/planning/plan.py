"""The optimal player's answers, in the one form that both engines and the solver read."""

from typing import NamedTuple, Self

import numpy as np

from karty.twentyone.planning.hands import BUST, Booleans, Integers


class Plan(NamedTuple):
    """A row of `takes` is what the player makes of the earlier seats."""

    takes: Booleans
    """By row and own hand."""
    rows: Integers
    """By seat, best total so far, and the number of earlier seats that have it."""
    by_last_hand: Booleans
    """By seat: whether the number of the previous seat's hand is added to the row."""

    @classmethod
    def blank(cls, takes: Booleans, seats: int) -> Self:
        """A plan that reads the first row everywhere."""
        rows = np.zeros((seats, BUST, seats), np.int32)
        return cls(np.ascontiguousarray(takes), rows, np.zeros(seats, np.bool_))

    def row(
        self, seat: int, best: int | Integers, leaders: int | Integers, last_hand: int | Integers
    ) -> Integers:
        row: Integers = self.rows[seat, best, leaders] + self.by_last_hand[seat] * last_hand
        return row
