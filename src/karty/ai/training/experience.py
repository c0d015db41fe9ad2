"""This module collects a batch of self-play and cuts it into minibatches for the optimiser."""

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

BATCH_DECISIONS = 2**15
"""The most decisions that are collected in one iteration of training."""
MINIBATCH_ROWS, MINIBATCH_DECISIONS = 6144, 2048
"""The fixed numbers of feature rows and of decisions to which a minibatch is padded."""
_DISCOUNT = 0.999
"""The discount factor per decision. Of two equally likely wins, it favours the quicker."""
_GAE_LAMBDA = 0.7
"""The lambda of generalised advantage estimation."""


class Minibatch(NamedTuple):
    """A `Minibatch` holds the decisions for one step of the optimiser, padded to a fixed size.

    `rows` and `decision_of_row` have an entry for each legal action, and the other arrays have one
    for each decision. The padding rows belong to a decision whose loss weight is zero.
    """

    rows: Array
    """The features of every legal action of every decision."""
    decision_of_row: Array
    """The index of the decision that each row belongs to."""
    chosen_rows: Array
    critic_inputs: Array
    log_probabilities: Array
    advantages: Array
    returns: Array
    loss_weights: Array


class Experience:
    """An `Experience` plays one batch of training games when made, and holds the decisions."""

    def __init__(self, weights: Weights, curriculum: Curriculum, rng: Generator) -> None:
        """Play a batch of games from the curriculum with these weights, and keep the decisions."""
        network = np.frombuffer(bytearray(scoring.new_network(weights)), scoring.NETWORK)
        decisions = np.zeros(BATCH_DECISIONS, self_play.DECISION)
        self._rows = np.zeros((5 * BATCH_DECISIONS, scoring.FEATURES), np.int16)
        self.critic_inputs = np.zeros((BATCH_DECISIONS, self_play.CRITIC_INPUT_SIZE), np.int16)
        rule_books, setups = curriculum.sample(rng, games=BATCH_DECISIONS // 4)
        # The seed is above any that a user is likely to type, so a user's run gets other deals.
        seed = rng.integers(2**63, 2**64, dtype=np.uint64)
        self.games, count = self_play.play(
            np.zeros(1, TABLE),
            network,
            rule_books,
            setups,
            seed,
            decisions,
            self._rows,
            self.critic_inputs,
            np.zeros(MOST_SEATS, np.int64),
        )
        self._decisions, self._rng = decisions[:count], rng

    def minibatches(self, values: Array) -> Iterator[Minibatch]:
        """Yield the decisions in random order as minibatches, leaving out a small remainder.

        `values` holds the critic's estimate of the chance to win before each decision.
        """
        decisions = self._decisions
        advantages, returns = np.zeros((2, len(decisions)), np.float32)
        _estimate_advantages(decisions, values, advantages, returns)
        advantages /= advantages.std() + 1e-6 if len(advantages) else 1
        order = self._rng.permutation(len(decisions))
        while len(order):
            ends = np.cumsum(decisions["rows"][order[: MINIBATCH_DECISIONS - 1]])
            size = int(np.searchsorted(ends, MINIBATCH_ROWS, side="right"))
            is_small_remainder = size == len(order) < min(MINIBATCH_DECISIONS // 2, len(decisions))
            if is_small_remainder:
                return
            taken, order = order[:size], order[size:]
            yield self._minibatch(taken, advantages[taken], returns[taken])

    def _minibatch(self, taken: Array, advantages: Array, returns: Array) -> Minibatch:
        """Return the padded minibatch of the decisions whose indices are in `taken`."""
        decisions = self._decisions[taken]
        decision_of_row = np.repeat(np.arange(len(taken), dtype=np.int32), decisions["rows"])
        starts = np.cumsum(decisions["rows"], dtype=np.int32) - decisions["rows"]
        places = (
            np.arange(len(decision_of_row)) + (decisions["first_row"] - starts)[decision_of_row]
        )
        return Minibatch(
            self._rows[_padded(places, MINIBATCH_ROWS)],
            _padded(decision_of_row, MINIBATCH_ROWS, MINIBATCH_DECISIONS - 1),
            _padded(starts + decisions["chosen"]),
            self.critic_inputs[_padded(taken)],
            _padded(decisions["log_probability"]),
            _padded(advantages),
            _padded(returns),
            _padded(np.full(len(taken), 1 / len(taken), np.float32)),
        )


def _padded(values: Array, size: int = MINIBATCH_DECISIONS, filler: int = 0) -> Array:
    """Return `values` extended with `filler` to the length `size`."""
    return np.concatenate([values, np.full(size - len(values), filler, values.dtype)])


@entry_point
def _estimate_advantages(
    decisions: Array, values: Array, advantages: Array, returns: Array
) -> None:
    """Fill `advantages` and `returns` for each decision, by generalised advantage estimation.

    `values` holds the critic's estimates. Only the advantages are discounted, so the returns remain
    plain chances to win.
    """
    for place in range(len(decisions) - 1, -1, -1):
        later = decisions[place].next
        returns[place] = target = decisions[place].reward
        if later != self_play.NO_DECISION:
            returns[place] = values[later] + _GAE_LAMBDA * (returns[later] - values[later])
            target = _DISCOUNT * (values[later] + _GAE_LAMBDA * advantages[later])
        advantages[place] = target - values[place]
