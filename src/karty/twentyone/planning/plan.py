"""This module defines `Plan`, the table of decisions that both engines and the solver read."""

from typing import NamedTuple, Self

import numpy as np

from karty.twentyone.planning.hands import BUST, Booleans, Integers


class Plan(NamedTuple):
    """A `Plan` is a lookup table that says whether to take a card in each position.

    The seat and the earlier seats' results select a row of `takes`, and the seat's own hand selects
    the column. Each row is therefore a policy for one whole turn.
    """

    takes: Booleans
    """Whether to take a card, indexed by row and by the number of the seat's own hand."""
    rows: Integers
    """The row to use, indexed by seat, best total so far and number of seats with that total."""
    by_last_hand: Booleans
    """For each seat, whether the number of the previous seat's hand is added to the row."""

    @classmethod
    def blank(cls, takes: Booleans, seats: int) -> Self:
        """Return a plan that always follows the first policy in `takes`, until `rows` is set."""
        rows = np.zeros((seats, BUST, seats), np.int32)
        return cls(np.ascontiguousarray(takes), rows, np.zeros(seats, np.bool_))

    def row(
        self, seat: int, best: int | Integers, leaders: int | Integers, last_hand: int | Integers
    ) -> Integers:
        """Return which policy (row of `takes`) the seat follows after earlier seats' results.

        `leaders` is the number of earlier seats that have the `best` total, and `last_hand` is the
        number of the previous seat's hand. Arrays of these give an array of rows.
        """
        row: Integers = self.rows[seat, best, leaders] + self.by_last_hand[seat] * last_hand
        return row
