"""This module fills in the seats of a compiled table from a list of strategies."""

from collections.abc import Sequence
from typing import NamedTuple

from karty.compiled.jit import Array
from karty.compiled.makao.limits import PLUG_IN_HOOK, is_built_in
from karty.compiled.makao.seats import table
from karty.compiled.memory import SharedRecord
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.random import AnyActionStrategy, RandomStrategy
from karty.makao.players.strategy import Strategy

_HOLDER_BY_CLASS: dict[type, int] = {
    RandomStrategy: table.RANDOM,
    AnyActionStrategy: table.ANY_ACTION,
    HeuristicStrategy: table.HEURISTIC,
}


class PlugIn(NamedTuple):
    """A `PlugIn` is a player that is compiled separately, and that the kernel calls by address.

    It needs a game whose `keeps_knowledge` is set.
    """

    function: int
    """The address of code that returns an action, given an observation, the rules and `data`."""
    data: SharedRecord
    """The player's own record, whose address is passed to `function`."""


def seat_strategies(seats: Array, strategies: Sequence[Strategy]) -> list[PlugIn]:
    """Fill in a `table.SEAT` record for each strategy, and return the plug-ins among them.

    The seats point into the plug-ins' memory, so keep the plug-ins for as long as the seats are
    used. Seats that hold the same strategy share one plug-in.
    """
    plug_ins: dict[int, PlugIn] = {}
    for seat, strategy in zip(seats, strategies, strict=False):
        if not is_built_in(strategy):
            seat["holder"] = table.STRATEGY
        elif type(strategy) in _HOLDER_BY_CLASS:
            seat["holder"] = _HOLDER_BY_CLASS[type(strategy)]
        else:
            plug_in = plug_ins.get(id(strategy)) or getattr(strategy, PLUG_IN_HOOK)()
            seat["holder"], seat["function"] = table.PLUG_IN, plug_in.function
            seat["data"] = plug_in.data.address
            plug_ins[id(strategy)] = plug_in
    return list(plug_ins.values())
