"""This module holds the floating-point network, its critic, and the PPO step that trains both.

PPO is proximal policy optimisation. The critic is a second network, used only in training, which
estimates a position's value: the chance to win, lowered by the cost of the turns still to come.
"""

from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from karty.ai.network import features, scoring
from karty.ai.network.weights import SIZES, Weights
from karty.ai.training.experience import MINIBATCH_DECISIONS, Minibatch
from karty.ai.training.self_play import CRITIC_INPUT_SIZE
from karty.compiled.jit import Array

Layers = list[tuple[Array, Array]]
"""The weights and biases of each layer of a network."""

_CRITIC_SIZES = (CRITIC_INPUT_SIZE, 96, 32, 1)
_INPUT_UNITS = (features.UNIT, scoring.HIDDEN_UNIT, scoring.HIDDEN_UNIT)
"""The integer that stands for 1 in the inputs of each layer of the quantised network."""
_CLIP_RANGE = 0.2
"""PPO's epsilon: the distance from 1 at which a ratio of probabilities is clipped."""
_CHANCE_LOSS_WEIGHT = 2.0
"""The weight in the loss of the error in the network's own estimate of its chance to win."""
_PASS_HANDICAP = 3.0
"""The points of score that an untrained network subtracts for a pass."""
_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.995))


class Model(NamedTuple):
    """A `Model` holds the policy network, the critic and the optimiser's state."""

    network: Layers
    critic: Layers
    optimiser: Any

    @classmethod
    def untrained(cls, rng: np.random.Generator) -> "Model":
        """Return a model with random weights, which starts with a bias against passing."""
        network, critic = _random_layers(SIZES, rng), _random_layers(_CRITIC_SIZES, rng)
        # A network that passes as often as it plays never wins, and so learns nothing. One path
        # through the layers is therefore set up to lower the score of a pass.
        for (weights, _), source in zip(network[:2], (features.PASS_FEATURE, 0), strict=True):
            weights[:, 0], weights[source, 0] = 0, 1
        network[2][0][0, scoring.SCORE] = -_PASS_HANDICAP
        return cls(network, critic, _OPTIMISER.init((network, critic)))

    def with_weights(self, weights: Weights) -> "Model":
        """Return this model with the policy network of a trained bot. The critic stays as it is."""
        stored = np.frombuffer(weights.numbers, scoring.LAYERS)[0]
        network = [
            (
                stored[f"weights{number}"].T.astype("f4") / scoring.WEIGHT_UNIT,
                stored[f"biases{number}"].astype("f4") / (input_unit * scoring.WEIGHT_UNIT),
            )
            for number, input_unit in enumerate(_INPUT_UNITS)
        ]
        return self._replace(network=network)

    def weights(self, recipe: str = "") -> Weights:
        """Return the policy network quantised to the integer weights that `learned` plays with."""
        layers = np.zeros(1, scoring.LAYERS)
        for number, (weights, biases) in enumerate(self.network):
            whole = np.rint(np.asarray(weights).T * scoring.WEIGHT_UNIT)
            layers[f"weights{number}"] = whole.clip(-(2**15) + 1, 2**15 - 1)
            layers[f"biases{number}"] = np.rint(
                np.asarray(biases) * _INPUT_UNITS[number] * scoring.WEIGHT_UNIT
            )
        return Weights(layers.tobytes(), recipe)

    def values(self, critic_inputs: Array) -> Array:
        """Return the critic's estimate of the value for each row of `critic_inputs`."""
        return np.asarray(_values(self.critic, critic_inputs))


@jax.jit
def ppo_step(
    model: Model, minibatch: Minibatch, learning_rate: float, entropy_coefficient: float
) -> Model:
    """Return the model after one gradient step of PPO on this minibatch.

    `entropy_coefficient` is the weight of the entropy bonus, which encourages exploration.
    """
    layers = model.network, model.critic
    steps, optimiser = _OPTIMISER.update(
        jax.grad(_loss)(layers, minibatch, entropy_coefficient), model.optimiser
    )
    network, critic = jax.tree.map(lambda old, step: old - learning_rate * step, layers, steps)
    return Model(network, critic, optimiser)


def _loss(layers: tuple[Layers, Layers], minibatch: Minibatch, entropy_coefficient: float) -> Array:
    """Return the loss of the network and the critic in `layers`, averaged over a minibatch.

    The loss is the two networks' errors in their estimates, less PPO's clipped objective and the
    entropy bonus.
    """
    outputs = _outputs(layers[0], minibatch.rows)
    log_probabilities = _log_softmax(outputs[:, scoring.SCORE], minibatch.decision_of_row)
    ratio = jnp.exp(
        (log_probabilities[minibatch.chosen_rows] - minibatch.log_probabilities)
        * (minibatch.loss_weights > 0)
    )
    objective = jnp.minimum(
        ratio * minibatch.advantages,
        ratio.clip(1 - _CLIP_RANGE, 1 + _CLIP_RANGE) * minibatch.advantages,
    )
    entropy = -_sum_by_decision(
        jnp.exp(log_probabilities) * log_probabilities, minibatch.decision_of_row
    )
    cross_entropy = optax.sigmoid_binary_cross_entropy
    chance_loss = cross_entropy(outputs[minibatch.chosen_rows, scoring.CHANCE], minibatch.chances)
    # The network estimates its chances against an equal, so only games against itself count.
    chance_loss *= minibatch.is_self_play
    critic_loss = cross_entropy(
        _outputs(layers[1], minibatch.critic_inputs)[:, 0], minibatch.returns
    )
    losses = (
        _CHANCE_LOSS_WEIGHT * chance_loss + critic_loss - objective - entropy_coefficient * entropy
    )
    return losses @ minibatch.loss_weights


@jax.jit
def _values(critic: Layers, critic_inputs: Array) -> Array:
    """Return the critic's value for each row of inputs, as a JAX array."""
    # Parts that fit the processor's cache are several times quicker than one large product.
    logits = jax.lax.map(partial(_outputs, critic), critic_inputs, batch_size=MINIBATCH_DECISIONS)
    return jax.nn.sigmoid(logits[:, 0])


def _outputs(layers: Layers, rows: Array) -> Array:
    """Run a network's forward pass on rows of integer features, and return its output logits."""
    values = rows.astype(jnp.float32) / features.UNIT
    for weights, biases in layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    return values @ layers[-1][0] + layers[-1][1]


def _log_softmax(scores: Array, decision_of_row: Array) -> Array:
    """Return each action's log-probability, by a softmax over the scores of its own decision."""
    highest = jax.ops.segment_max(
        jax.lax.stop_gradient(scores), decision_of_row, MINIBATCH_DECISIONS
    )
    behind = scores - highest[decision_of_row]
    return behind - jnp.log(_sum_by_decision(jnp.exp(behind), decision_of_row)[decision_of_row])


def _sum_by_decision(values: Array, decision_of_row: Array) -> Array:
    """Return, for each decision, the sum of `values`, which has one entry for each legal action."""
    return jax.ops.segment_sum(values, decision_of_row, MINIBATCH_DECISIONS)


def _random_layers(sizes: tuple[int, ...], rng: np.random.Generator) -> Layers:
    """Return layers of these sizes with zero biases and random weights, small in the last one."""
    layers = [
        (
            rng.normal(0, (1.5 / inputs) ** 0.5, (inputs, outputs)).astype("f4"),
            np.zeros(outputs, "f4"),
        )
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1][0][:] *= 0.1
    return layers
