"""Which players of a table the kernel decides for. This module does not load Numba."""

from collections.abc import Sequence

from karty.twentyone.method import DecisionMethod, method_of
from karty.twentyone.player import Player
from karty.twentyone.tabulated import TabulatedPlayer


def kernel_methods(seated: Sequence[Player]) -> list[DecisionMethod | None]:
    """How the kernel decides for each player of a table; None where it must stop and ask.

    If it must ask anyone, it asks tabulated players too. That costs little more, and a class that
    breaks the promise of `TabulatedPlayer` then plays as it does on the Python engine.
    """
    methods = [method_of(player) for player in seated]
    if None not in methods:
        return methods
    return [
        None if isinstance(player, TabulatedPlayer) or "start_game" in vars(player) else method
        for player, method in zip(seated, methods, strict=True)
    ]
