"""This module builds a table of a player's answers by asking the player about every position."""

from collections.abc import Sequence

import numpy as np

from karty.core.errors import StrategyError
from karty.core.hooks import yes_or_no
from karty.core.referee import STRATEGY_FAULTS, describe_fault
from karty.core.streams import Stream
from karty.twentyone.method import DecisionMethod, method_of
from karty.twentyone.planning.hands import BUST, Booleans, hands_under
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.tabulated import TabulatedPlayer
from karty.twentyone.view import View

_Position = tuple[int, int, int]
"""A seat, the best total so far, and that seat's own total."""


class _AlwaysTakeStream(Stream):
    """This rigged random stream makes every coin toss come out as "take a card"."""

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """Return 1 whatever the range, which a coin-tossing player reads as "take a card"."""
        return 1


def answer_table(player: Player, rules: Rules, seats: int) -> Booleans:
    """Return whether the player may take a card, by seat, best total so far and own total.

    For `DecisionMethod.TABLE` this table is the whole decision. With any other method, False
    means that the player stands, and True leaves the decision to that method.
    """
    answers = np.zeros((seats, BUST, BUST), dtype=np.bool_)
    if isinstance(player, TabulatedPlayer):
        positions = _positions(rules, seats)
        answers[tuple(np.transpose(positions))] = _consistent_answers(player, positions)
        if not rules.open_cards:
            answers[:] = answers[:, :1]
    elif method_of(player) in (DecisionMethod.TABLE, DecisionMethod.COIN):
        answers[:] = [
            player.wants_card(View(0, seats, (), total, (), (), 0, rules, _AlwaysTakeStream(0)))
            for total in range(BUST)
        ]
    else:
        answers[:] = True
    return answers


def _positions(rules: Rules, seats: int) -> list[_Position]:
    """List the positions to ask a player about.

    Only totals that cards can make are included, since a player need not be ready for others.
    """
    totals = sorted(set(hands_under(rules).totals.tolist()) - {BUST})
    return [
        (seat, best, total)
        for seat in range(seats)
        for best in (totals if seat and rules.open_cards else [0])
        for total in totals
    ]


def _consistent_answers(player: TabulatedPlayer, positions: Sequence[_Position]) -> list[bool]:
    """Return the player's answer in each position, after checking that it answers the same twice.

    The second pass asks in reverse order. A player that uses randomness or memory raises
    `StrategyError`, so that its answers are not frozen into the table unnoticed.
    """
    answers = _ask(player, positions)
    again = _ask(player, positions[::-1])[::-1]
    for position, first, second in zip(positions, answers, again, strict=True):
        if first != second:
            raise StrategyError(
                f"{type(player).__name__} gave two different answers in the same position. "
                "A TabulatedPlayer's answer may depend only on total, best and seat. "
                "To use randomness or memory, derive from Player instead."
                f"{_position_line(position)}"
            )
    return answers


def _ask(player: TabulatedPlayer, positions: Sequence[_Position]) -> list[bool]:
    """Start a game and return the player's answer in each position, or report its fault."""
    answers: list[bool] = []
    hook = "start_game"
    try:
        player.start_game()
        hook = "wants_card_at"
        for seat, best, total in positions:
            answers.append(yes_or_no(hook, player.wants_card_at(total, best, seat)))
    except STRATEGY_FAULTS as fault:
        where = "" if hook == "start_game" else _position_line(positions[len(answers)])
        report = describe_fault(fault, player, hook)
        raise StrategyError(f"{type(player).__name__} {report}{where}") from fault
    return answers


def _position_line(position: _Position) -> str:
    """Return the line of an error report that says which position the player was asked about."""
    seat, best, total = position
    return (
        f"\n  Position: total={total}, best={best}, seat={seat}, "
        "asked in advance to build the player's table of answers"
    )
