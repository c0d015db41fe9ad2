"""This module recognises the players whose decisions can be computed without calling them."""

from enum import IntEnum

from karty.twentyone import players
from karty.twentyone.player import Player
from karty.twentyone.tabulated import TabulatedPlayer


class DecisionMethod(IntEnum):
    """A `DecisionMethod` is a way of deciding that both the kernel and the solver implement."""

    TABLE = 0
    """The player's answer is looked up in a table by seat, best total so far and own total."""
    COIN = 1
    """The player tosses a coin wherever its table says to take a card, and otherwise stands."""
    COUNTING = 2
    CAUTIOUS = 3
    OPTIMAL = 4


_BUILT_IN: dict[type, DecisionMethod] = {
    players.LimitPlayer: DecisionMethod.TABLE,
    players.Croupier: DecisionMethod.TABLE,
    players.SleepingPlayer: DecisionMethod.TABLE,
    players.CoinPlayer: DecisionMethod.COIN,
    players.RandomPlayer: DecisionMethod.COIN,
    players.CountingPlayer: DecisionMethod.COUNTING,
    players.CautiousPlayer: DecisionMethod.CAUTIOUS,
    players.OptimalPlayer: DecisionMethod.OPTIMAL,
}


def method_of(player: Player) -> DecisionMethod | None:
    """Return the player's method of deciding, or None if its `wants_card` must be called.

    Built-in players are matched by exact type, so that a subclass never plays as its parent.
    """
    if "wants_card" in vars(player):
        return None
    if isinstance(player, TabulatedPlayer):
        return (
            DecisionMethod.TABLE if type(player).wants_card is TabulatedPlayer.wants_card else None
        )
    return _BUILT_IN.get(type(player))
