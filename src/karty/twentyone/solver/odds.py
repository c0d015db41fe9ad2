"""This module provides `solve`, which gives a table's exact odds. NumPy loads on the first call."""

from collections.abc import Iterable
from typing import NamedTuple

from karty.core.advice import operation
from karty.core.errors import InputError
from karty.twentyone.game import in_seat_order
from karty.twentyone.method import method_of
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules, check_rules

_MOST_SEATS = 3
"""The most seats that a table may have to be solved exactly."""
_MOST_HANDS = 3000
"""The most different hands that a player may be able to hold at a table of `_MOST_SEATS` seats.

This limit keeps the work to about a minute at worst.
"""


class Odds(NamedTuple):
    """`Odds` holds one seat's exact probabilities for one round."""

    rate: float
    """The probability of scoring a point."""
    totals: tuple[float, ...]
    """The probability of ending on each total from 0 to 21."""
    bust: float
    """The probability of passing 21."""


def solve(rules: Rules, players: Iterable[Player]) -> list[Odds]:
    """Return the exact odds of each seat, with the players seated in the order given.

    Every player must be built in or a `TabulatedPlayer`. Any other player, or a table that is too
    large to solve, raises `InputError`.
    """
    from karty.twentyone.solver.exact import exact_chances
    from karty.twentyone.solver.seat import SolverSeat

    seated = solvable_players(rules, players)
    if len(seated) > _MOST_SEATS:
        raise _too_large(f"it has {len(seated)} seats, and the limit is {_MOST_SEATS}")
    seats = [SolverSeat(player, rules, number, len(seated)) for number, player in enumerate(seated)]
    hands = max(seat.count_reachable_hands() for seat in seats) if len(seats) == _MOST_SEATS else 0
    if hands > _MOST_HANDS:
        raise _too_large(
            f"under these rules a player can hold {hands:,} different hands, "
            f"and with {_MOST_SEATS} seats the limit is {_MOST_HANDS:,}"
        )
    points, totals = exact_chances(seats)
    return [
        Odds(rate, tuple(chances[:-1]), chances[-1])
        for rate, chances in zip(points.tolist(), totals.tolist(), strict=True)
    ]


def solvable_players(rules: Rules, players: Iterable[Player]) -> list[Player]:
    """Return the players in seat order, after checking that the solver can model each of them."""
    check_rules(rules)
    seated = in_seat_order(players)
    for player in seated:
        if method_of(player) is None:
            raise InputError(
                f"This table cannot be solved: {type(player).__name__} is neither a built-in "
                f"player nor a TabulatedPlayer that leaves wants_card as it is. "
                f"Use {operation('simulate')} instead."
            )
    return seated


def _too_large(reason: str) -> InputError:
    """Return the error for a table that is too large to solve for this reason."""
    return InputError(
        f"This table is too large to solve: {reason}. Use {operation('simulate')} instead."
    )
