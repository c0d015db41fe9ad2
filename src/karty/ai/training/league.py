"""This module seats the rivals against which a network is trained."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from karty.ai.training.self_play import MOST_RIVALS
from karty.compiled.jit import Array
from karty.compiled.makao.seats import table
from karty.compiled.makao.seats.seating import seat_strategies
from karty.core.errors import InputError
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.random import RandomStrategy
from karty.makao.players.strategy import Strategy

Rival = Strategy | None
"""A rival is a compiled player, or None for the network that is being trained."""


class League:
    """A `League` holds the rivals of a training run, each with its share of the games."""

    def __init__(self, rivals: Sequence[Rival], shares: Sequence[float]) -> None:
        """Seat the rivals. Their `shares` are relative to each other, and need not add up to 1."""
        if len(rivals) > MOST_RIVALS:
            raise InputError(
                f"A bot can be trained against at most {MOST_RIVALS} different rivals."
            )
        self.seats = np.zeros(len(rivals), table.SEAT)
        """A `table.SEAT` record for each rival. `table.OUTSIDE` stands for the network itself."""
        self.seats["holder"] = table.OUTSIDE
        self._plug_ins = [
            seat_strategies(self.seats[place:], [rival])
            for place, rival in enumerate(rivals)
            if rival is not None
        ]
        self._shares = np.divide(shares, sum(shares))

    @classmethod
    def for_beginners(cls) -> "League":
        """Return the default league, whose weak rivals let an untrained network win some games."""
        return cls([RandomStrategy(), None, HeuristicStrategy()], [0.48, 0.25, 0.27])

    def sample(self, rng: Generator, games: int) -> Array:
        """Return the index of a random rival for each game."""
        return rng.choice(len(self._shares), games, p=self._shares)
