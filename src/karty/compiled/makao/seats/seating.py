"""Giving strategies their places at a compiled table."""

from collections.abc import Sequence
from typing import NamedTuple

from karty.compiled.jit import Array
from karty.compiled.makao.limits import PLUG_IN_HOOK, is_built_in
from karty.compiled.makao.seats import table
from karty.compiled.memory import SharedRecord
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.random import AnyActionStrategy, RandomStrategy
from karty.makao.players.strategy import Strategy

_TWINS: dict[type, int] = {
    RandomStrategy: table.RANDOM,
    AnyActionStrategy: table.ANY_ACTION,
    HeuristicStrategy: table.HEURISTIC,
}


class PlugIn(NamedTuple):
    """A player that is compiled apart. It needs a game that `keeps_knowledge`."""

    function: int
    """The address of code that is given an observation, the rules and `data`, and acts."""
    data: SharedRecord


def seat_strategies(seats: Array, strategies: Sequence[Strategy]) -> list[PlugIn]:
    """Fill in a `table.SEAT` for each. Keep the plug-ins for as long as the seats are used."""
    plug_ins = []
    for seat, strategy in zip(seats, strategies, strict=False):
        if not is_built_in(strategy):
            seat["holder"] = table.STRATEGY
        elif type(strategy) in _TWINS:
            seat["holder"] = _TWINS[type(strategy)]
        else:
            plug_in: PlugIn = getattr(strategy, PLUG_IN_HOOK)()
            seat["holder"], seat["function"] = table.PLUG_IN, plug_in.function
            seat["data"] = plug_in.data.address
            plug_ins.append(plug_in)
    return plug_ins
