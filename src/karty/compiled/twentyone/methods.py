"""This module finds the players for which the kernel can decide. It does not load Numba."""

from collections.abc import Sequence

from karty.twentyone.method import DecisionMethod, method_of
from karty.twentyone.player import Player
from karty.twentyone.tabulated import TabulatedPlayer


def kernel_methods(seated: Sequence[Player]) -> list[DecisionMethod | None]:
    """Return each player's `DecisionMethod`, or None if the kernel must stop and ask that player.

    If the kernel must ask anyone, it asks tabulated players too. That costs little more, and a
    class that breaks the promise of `TabulatedPlayer` then plays as it does on the Python engine.
    """
    methods = [method_of(player) for player in seated]
    if None not in methods:
        return methods
    return [
        None if isinstance(player, TabulatedPlayer) or "start_game" in vars(player) else method
        for player, method in zip(seated, methods, strict=True)
    ]
