"""The exact odds of a table. NumPy is loaded when they are first asked for."""

from collections.abc import Iterable
from typing import NamedTuple

from karty.core.errors import InputError
from karty.twentyone.game import check_rules, in_seat_order
from karty.twentyone.method import method_of
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules

_MOST_SEATS = 3
_MOST_HANDS = 3000
"""For a player at a table of `_MOST_SEATS`, which keeps the work to about a minute at worst."""
_ADVICE = "Use karty simulate instead."


class Odds(NamedTuple):
    """One seat's chances in one round."""

    rate: float
    """Of a point."""
    totals: tuple[float, ...]
    """Of ending on each total from 0 to 21."""
    bust: float
    """Of passing 21."""


def solve(rules: Rules, players: Iterable[Player]) -> list[Odds]:
    """The exact odds of each seat, for built-in players and those that are tabulated."""
    from karty.twentyone.solver.exact import exact_chances
    from karty.twentyone.solver.seat import SolverSeat

    seated = solvable(rules, players)
    if len(seated) > _MOST_SEATS:
        raise _too_large(f"it has {len(seated)} seats, and the limit is {_MOST_SEATS}")
    seats = [SolverSeat(player, rules, number, len(seated)) for number, player in enumerate(seated)]
    hands = max(seat.hands_in_reach() for seat in seats) if len(seats) == _MOST_SEATS else 0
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


def solvable(rules: Rules, players: Iterable[Player]) -> list[Player]:
    """The players in seat order, if every one's decisions can be worked out."""
    check_rules(rules)
    seated = in_seat_order(players)
    for player in seated:
        if method_of(player) is None:
            raise InputError(
                f"This table cannot be solved: {type(player).__name__} is neither a built-in "
                f"player nor a TabulatedPlayer that leaves wants_card as it is. {_ADVICE}"
            )
    return seated


def _too_large(reason: str) -> InputError:
    return InputError(f"This table is too large to solve: {reason}. {_ADVICE}")
