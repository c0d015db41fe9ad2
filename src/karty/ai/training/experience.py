"""A batch of self-play, and its cutting into the even pieces that the optimiser takes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from karty.ai.network import scoring
from karty.ai.network.weights import Weights
from karty.ai.training import self_play
from karty.ai.training.curriculum import Curriculum
from karty.compiled.jit import Array, entry_point
from karty.compiled.makao.game.layout import MOST_SEATS
from karty.compiled.makao.seats.table import TABLE

DECISIONS = 2**15
PIECE_ROWS, PIECE_DECISIONS = 6144, 2048
_DISCOUNT = 0.999
"""For each decision, so that of two equal chances the quicker win is worth more."""
_TRACE_DECAY = 0.7
"""The lambda of generalised advantage estimation."""


class Piece(NamedTuple):
    """Some decisions, padded to one size. The padding's rows belong to a decision of no weight."""

    rows: Array
    owners: Array
    """The decision of each row."""
    chosen_rows: Array
    secrets: Array
    log_chances: Array
    advantages: Array
    returns: Array
    weights: Array


class Experience:
    def __init__(self, weights: Weights, curriculum: Curriculum, rng: Generator) -> None:
        network = np.frombuffer(bytearray(scoring.new_network(weights)), scoring.NETWORK)
        decisions = np.zeros(DECISIONS, self_play.DECISION)
        self._rows = np.zeros((5 * DECISIONS, scoring.FEATURES), np.int16)
        self.secrets = np.zeros((DECISIONS, self_play.SECRETS), np.int16)
        rule_books, settings = curriculum.draw(rng, games=DECISIONS // 4)
        # Above all seeds that are short enough to type, so that no such run meets these deals.
        seed = rng.integers(2**63, 2**64, dtype=np.uint64)
        self.games, count = self_play.play(
            np.zeros(1, TABLE),
            network,
            rule_books,
            settings,
            seed,
            decisions,
            self._rows,
            self.secrets,
            np.zeros(MOST_SEATS, np.int64),
        )
        self._decisions, self._rng = decisions[:count], rng

    def pieces(self, values: Array) -> Iterator[Piece]:
        """In random order. `values` are the critic's chances before each decision."""
        decisions = self._decisions
        advantages, returns = np.zeros((2, len(decisions)), np.float32)
        _look_back(decisions, values, advantages, returns)
        advantages /= advantages.std() + 1e-6 if len(advantages) else 1
        order = self._rng.permutation(len(decisions))
        while len(order):
            ends = np.cumsum(decisions["rows"][order[: PIECE_DECISIONS - 1]])
            size = int(np.searchsorted(ends, PIECE_ROWS, side="right"))
            is_scrap = size == len(order) < min(PIECE_DECISIONS // 2, len(decisions))
            if is_scrap:
                return
            taken, order = order[:size], order[size:]
            yield self._piece(taken, advantages[taken], returns[taken])

    def _piece(self, taken: Array, advantages: Array, returns: Array) -> Piece:
        decisions = self._decisions[taken]
        owners = np.repeat(np.arange(len(taken), dtype=np.int32), decisions["rows"])
        starts = np.cumsum(decisions["rows"], dtype=np.int32) - decisions["rows"]
        places = np.arange(len(owners)) + (decisions["first_row"] - starts)[owners]
        return Piece(
            self._rows[_padded(places, PIECE_ROWS)],
            _padded(owners, PIECE_ROWS, PIECE_DECISIONS - 1),
            _padded(starts + decisions["chosen"]),
            self.secrets[_padded(taken)],
            _padded(decisions["log_chance"]),
            _padded(advantages),
            _padded(returns),
            _padded(np.full(len(taken), 1 / len(taken), np.float32)),
        )


def _padded(values: Array, size: int = PIECE_DECISIONS, filler: int = 0) -> Array:
    return np.concatenate([values, np.full(size - len(values), filler, values.dtype)])


@entry_point
def _look_back(decisions: Array, values: Array, advantages: Array, returns: Array) -> None:
    """The returns are plain chances to win; only the advantages are discounted."""
    for place in range(len(decisions) - 1, -1, -1):
        later = decisions[place].next
        returns[place] = worth = decisions[place].reward
        if later != self_play.NO_DECISION:
            returns[place] = values[later] + _TRACE_DECAY * (returns[later] - values[later])
            worth = _DISCOUNT * (values[later] + _TRACE_DECAY * advantages[later])
        advantages[place] = worth - values[place]
