"""This module makes reproducible random numbers: game k of a run depends on (seed, k) alone.

A stream is a PCG generator (XSH-RS, 64 bits of state), started from a SplitMix64 hash of the seed,
the game's number and the stream's purpose. `karty.compiled.streams` repeats this arithmetic for the
compiled engine. Changing it changes every deal, which no release may do.
"""

import copy
import os
from collections.abc import Hashable, MutableSequence, Sequence
from typing import Any, Protocol, TypeVar, cast

from karty.core.errors import InputError, quoted, whole_number

T = TypeVar("T")

MAX_SEED = 2**64 - 1
MAX_GAME_NUMBER = 2**62
# The next two constants belong to PCG, and the three after them to SplitMix64.
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_FIRST = 0xBF58476D1CE4E5B9
MIX_SECOND = 0x94D049BB133111EB
DEALING, SEATING, FIRST_SEAT = range(3)
"""The index of each of a game's streams, by purpose. Seat s uses the index `FIRST_SEAT + s`."""

_64_BITS = 2**64 - 1
_32_BITS = 2**32 - 1
_LARGEST_ONE_DRAW_RANGE = 2**10
"""The size of the largest range from which `randrange` picks with a single 32-bit draw."""


class Shuffler(Protocol):
    """A `Shuffler` supplies shuffles, from a random stream, the operating system or a record."""

    def shuffle(self, cards: list[Any], /) -> None:
        """Reorder the cards in place."""


class Stream:
    """A `Stream` generates random numbers, and has the everyday methods of `random.Random`."""

    __slots__ = ("_branches", "_state")

    def __init__(self, state: int) -> None:
        """Start a random number generator from this 64-bit state."""
        self._state = state
        self._branches: dict[int, int] | None = None
        """The first state of each stream that `branch` has given, by the hash of its label."""

    def __copy__(self) -> "Stream":
        """Return an independent generator that will give the same numbers as this one."""
        duplicate = Stream(self._state)
        duplicate._branches = copy.copy(self._branches)
        return duplicate

    @property
    def state(self) -> int:
        """Return the 64 bits from which the generator's next numbers follow."""
        return self._state

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Stream) else NotImplemented

    def __hash__(self) -> int:
        # The hash is constant because the state changes, and a view with a stream may be a key.
        return 0

    def _below(self, bound: int) -> int:
        """Return a random number in `range(bound)`, by scaling 32 random bits.

        Each number's probability is within 2**-32 of uniform.
        """
        self._state = state = (self._state * MULTIPLIER + INCREMENT) & _64_BITS
        return (((state >> 22 ^ state) >> 22 + (state >> 61)) & _32_BITS) * bound >> 32

    def random(self) -> float:
        """Return a random number from 0 up to, but not including, 1."""
        return (self._below(2**26) * 2**27 + self._below(2**27)) / 2**53

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """Return a random member of `range(start, stop, step)`, or of `range(start)`."""
        numbers = range(start) if stop is None else range(start, stop, step)
        if not numbers:
            raise InputError(f"There is no number to pick in {quoted(numbers)}.")
        count = (numbers[-1] - numbers[0]) // numbers.step + 1
        if count <= _LARGEST_ONE_DRAW_RANGE:
            return numbers[self._below(count)]
        bits = width = 0
        while width < count.bit_length() + 32:
            bits, width = bits << 32 | self._below(2**32), width + 32
        return numbers[bits * count >> width]

    def choice(self, items: Sequence[T]) -> T:
        """Return one of the items at random. An empty sequence raises `InputError`."""
        count = len(items)
        if not count:
            raise InputError("There is nothing to choose from: the sequence is empty.")
        return items[self._below(count)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffle the items in place, by the Fisher–Yates method.

        It works from the front, so that a kernel can put off each swap until that card is dealt.
        """
        state, count = self._state, len(items)
        for place in range(count - 1):
            state = (state * MULTIPLIER + INCREMENT) & _64_BITS  # This inlines `_below` for speed.
            bits = (state >> 22 ^ state) >> 22 + (state >> 61) & _32_BITS
            other = place + (bits * (count - place) >> 32)
            items[place], items[other] = items[other], items[place]
        self._state = state

    def branch(self, label: Hashable) -> "Stream":
        """Return a new generator that is seeded from this one the first time `label` is given.

        Asking again with an equal label gives the same numbers again.
        """
        self._branches, name = self._branches or {}, hash(label)
        if name not in self._branches:
            self._branches[name] = self.randrange(MAX_SEED)
        return Stream(self._branches[name])


class GameStreams:
    """`GameStreams` makes the separate random streams of one game of a run.

    The deal, the seating and each seat have their own streams.
    """

    __slots__ = ("_key", "number", "seed")

    def __init__(self, seed: int, number: int = 0) -> None:
        """Prepare the random streams of game `number` in the run with this seed."""
        self.seed = seed
        self.number = number
        self._key = _derive(_derive(seed, 0), number)

    def dealing(self) -> Stream:
        """Return a new random stream for shuffling this game's cards."""
        return Stream(_derive(self._key, DEALING))

    def seat(self, seat: int) -> Stream:
        """Return a new random stream for the choices of the player in this seat."""
        return Stream(_derive(self._key, FIRST_SEAT + seat))

    def decision(self, seat: int, step: int) -> Stream:
        """Return a new random stream for the seat's decision at this step of the game.

        It depends on no earlier draw, so a game can be put aside and resumed at any step.
        """
        return Stream(_derive(_derive(self._key, FIRST_SEAT + seat), step))

    def seating(self, players: int) -> list[int]:
        """Return a random seating, as a list of the player's index for each seat."""
        order = list(range(players))
        Stream(_derive(self._key, SEATING)).shuffle(order)
        return order


def stream_for_view(rng: Stream | int | None) -> Stream:
    """Return the stream that a view offers: `rng` itself, one from this seed, or a fixed one."""
    if hasattr(rng, "randrange"):  # Another generator with this method may stand in for a stream.
        return cast(Stream, rng)
    return Stream(0) if rng is None else GameStreams(seed_or_fresh(rng)).seat(0)


def seed_or_fresh(seed: int | None) -> int:
    """Check and return the user's seed or, given None, make one that is short enough to retype."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return whole_number("The seed", seed, 0, MAX_SEED)


def _derive(key: int, index: int) -> int:
    """Return output number `index` of a SplitMix64 generator that starts at `key`."""
    bits = (key + (index + 1) * GOLDEN_GAMMA) & _64_BITS
    bits = (bits ^ bits >> 30) * MIX_FIRST & _64_BITS
    bits = (bits ^ bits >> 27) * MIX_SECOND & _64_BITS
    return bits ^ bits >> 31
