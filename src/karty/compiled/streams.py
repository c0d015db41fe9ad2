"""This module repeats the random number generator of `karty.core.streams` for compiled code.

The whole state of a stream is one `uint64`.
"""

from typing import Any

import numpy as np

from karty.compiled.jit import Array, inlined
from karty.core import streams

Key = Any
"""A stream's key or state, which is a `uint64`.

Numba gives a float when a `uint64` meets a signed number, which is why this module casts so often.
"""

_MULTIPLIER = np.uint64(streams.MULTIPLIER)
_INCREMENT = np.uint64(streams.INCREMENT)
_GOLDEN_GAMMA = np.uint64(streams.GOLDEN_GAMMA)
_MIX_FIRST = np.uint64(streams.MIX_FIRST)
_MIX_SECOND = np.uint64(streams.MIX_SECOND)


@inlined
def derive(key: Key, index: int) -> Key:
    """Return the key of child number `index` of this key, by hashing the two together."""
    bits = key + np.uint64(index + 1) * _GOLDEN_GAMMA
    bits = (bits ^ bits >> np.uint64(30)) * _MIX_FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _MIX_SECOND
    return bits ^ bits >> np.uint64(31)


@inlined
def game_key(seed: Key, number: int) -> Key:
    """Return the key of game `number`, from which each of its random streams is derived."""
    return derive(derive(seed, 0), number)


@inlined
def advanced(state: Key) -> Key:
    """Return the state that a random stream has one step after `state`."""
    return state * _MULTIPLIER + _INCREMENT


@inlined
def scaled(state: Key, bound: int) -> int:
    """Return the number in `range(bound)` that a random stream gives on reaching `state`."""
    bits = (state >> np.uint64(22) ^ state) >> np.uint64(22) + (state >> np.uint64(61))
    return np.int64(bits & np.uint64(0xFFFFFFFF)) * bound >> 32  # type: ignore[return-value]


@inlined
def seat_players(order: Array, players: int, key: Key, shuffled: bool) -> None:
    """Fill `order` with the player who sits in each seat of the game with this key.

    The order is random if `shuffled` is true. Otherwise player k sits in seat k.
    """
    for seat in range(players):
        order[seat] = seat
    if shuffled:
        state = derive(key, streams.SEATING)
        for seat in range(players - 1):
            state = advanced(state)
            other = seat + scaled(state, players - seat)
            order[seat], order[other] = order[other], order[seat]
