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
    """The critic's targets: the worth of the win, which falls by the turn cost at each turn."""
    chances: Array
    """The targets for the network's own chance to win, which no turn cost lowers."""
    is_self_play: Array
    loss_weights: Array


class Experience:
    """An `Experience` plays one batch of training games when made, and holds the decisions."""

    def __init__(self, weights: Weights, curriculum: Curriculum, rng: Generator) -> None:
        """Play a batch of games from the curriculum with these weights, and keep the decisions."""
        network = np.frombuffer(bytearray(scoring.new_network(weights)), scoring.NETWORK)
        decisions = np.zeros(BATCH_DECISIONS, self_play.DECISION)
        self._rows = np.zeros((5 * BATCH_DECISIONS, scoring.FEATURES), np.int16)
        self.critic_inputs = np.zeros((BATCH_DECISIONS, self_play.CRITIC_INPUT_SIZE), np.int16)
        setups = curriculum.sample(rng, games=BATCH_DECISIONS // 4)
        # The seed is above any that a user is likely to type, so a user's run gets other deals.
        seed = rng.integers(2**63, 2**64, dtype=np.uint64)
        self.games, count = self_play.play(
            np.zeros(1, TABLE),
            network,
            curriculum.rule_books,
            curriculum.league.seats,
            setups,
            seed,
            decisions,
            self._rows,
            self.critic_inputs,
            np.zeros(MOST_SEATS, np.int64),
        )
        self._decisions, self._rng = decisions[:count], rng

    def minibatches(self, values: Array, turn_cost: float) -> Iterator[Minibatch]:
        """Yield the decisions in random order as minibatches, leaving out a small remainder.

        `values` holds the critic's estimate before each decision. `turn_cost` is the share of its
        worth that a win loses with each round of the table.
        """
        decisions, values = self._decisions, values[: len(self._decisions)]
        returns = _lambda_returns(decisions, values, 1 - turn_cost)
        chances = _lambda_returns(decisions, decisions["chance"], 1.0)
        advantages = returns - values
        advantages /= advantages.std() + 1e-6 if len(advantages) else 1
        order = self._rng.permutation(len(decisions))
        while len(order):
            ends = np.cumsum(decisions["rows"][order[: MINIBATCH_DECISIONS - 1]])
            size = int(np.searchsorted(ends, MINIBATCH_ROWS, side="right"))
            is_small_remainder = size == len(order) < min(MINIBATCH_DECISIONS // 2, len(decisions))
            if is_small_remainder:
                return
            taken, order = order[:size], order[size:]
            yield self._minibatch(taken, advantages[taken], returns[taken], chances[taken])

    def _minibatch(
        self, taken: Array, advantages: Array, returns: Array, chances: Array
    ) -> Minibatch:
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
            _padded(chances),
            _padded(decisions["is_self_play"]),
            _padded(np.full(len(taken), 1 / len(taken), np.float32)),
        )


def _padded(values: Array, size: int = MINIBATCH_DECISIONS, filler: int = 0) -> Array:
    """Return `values` extended with `filler` to the length `size`."""
    return np.concatenate([values, np.full(size - len(values), filler, values.dtype)])


def _lambda_returns(decisions: Array, estimates: Array, discount: float) -> Array:
    """Return each decision's λ-return, which blends the game's result with later `estimates`.

    A λ-return less the critic's value is the generalised advantage estimate.
    """
    returns = np.zeros(len(decisions), np.float32)
    _fill_lambda_returns(returns, decisions, np.array(estimates), discount)
    return returns


@entry_point
def _fill_lambda_returns(
    returns: Array, decisions: Array, estimates: Array, discount: float
) -> None:
    """Fill `returns` from the last decision back, with this `discount` for each round."""
    for place in range(len(decisions) - 1, -1, -1):
        later, worth = decisions[place].next, decisions[place].reward
        if later != self_play.NO_DECISION:
            worth = estimates[later] + _GAE_LAMBDA * (returns[later] - estimates[later])
        returns[place] = worth * discount ** decisions[place].rounds
