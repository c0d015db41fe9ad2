"""Which players need not be asked in Python, and how each of them decides."""

from enum import IntEnum

from karty.twentyone import players
from karty.twentyone.player import Player
from karty.twentyone.tabulated import TabulatedPlayer


class Method(IntEnum):
    """A way of deciding that the kernel and the solver both know."""

    TABLE = 0
    COIN = 1
    """Tosses a coin where its table says to take a card."""
    COUNTING = 2
    CAUTIOUS = 3
    OPTIMAL = 4


_BUILT_IN: dict[type, Method] = {
    players.LimitPlayer: Method.TABLE,
    players.Croupier: Method.TABLE,
    players.SleepingPlayer: Method.TABLE,
    players.CoinPlayer: Method.COIN,
    players.RandomPlayer: Method.COIN,
    players.CountingPlayer: Method.COUNTING,
    players.CautiousPlayer: Method.CAUTIOUS,
    players.OptimalPlayer: Method.OPTIMAL,
}


def method_of(player: Player) -> Method | None:
    """Built-in players go by exact type, so that a subclass never plays as its parent."""
    if "wants_card" in vars(player):
        return None
    if isinstance(player, TabulatedPlayer):
        return Method.TABLE if type(player).wants_card is TabulatedPlayer.wants_card else None
    return _BUILT_IN.get(type(player))
