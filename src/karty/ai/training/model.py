"""The network in real numbers, its critic, and one step of proximal policy optimisation."""

from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from karty.ai.network import features, scoring
from karty.ai.network.weights import SIZES, Weights
from karty.ai.training.experience import PIECE_DECISIONS, Piece
from karty.ai.training.self_play import AGAINST_ITSELF, SECRETS
from karty.compiled.jit import Array

Layers = list[tuple[Array, Array]]

_CRITIC_SIZES = (SECRETS, 96, 32, 1)
_CLIP = 0.2
_CHANCE_WEIGHT = 2.0
_PASS_HANDICAP = 3.0
_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.995))


class Model(NamedTuple):
    network: Layers
    critic: Layers
    optimiser: Any

    @classmethod
    def untrained(cls, rng: np.random.Generator) -> "Model":
        network, critic = _random_layers(SIZES, rng), _random_layers(_CRITIC_SIZES, rng)
        # A network that passes as often as it plays never wins, and so learns nothing. One path
        # through the layers therefore starts by marking a pass down.
        for (weights, _), source in zip(network[:2], (features.PASS_FEATURE, 0), strict=True):
            weights[:, 0], weights[source, 0] = 0, 1
        network[2][0][0, scoring.SCORE] = -_PASS_HANDICAP
        return cls(network, critic, _OPTIMISER.init((network, critic)))

    def weights(self, recipe: str = "") -> Weights:
        """The network in whole numbers."""
        layers, input_unit = np.zeros(1, scoring.LAYERS), features.UNIT
        for number, (weights, biases) in enumerate(self.network):
            whole = np.rint(np.asarray(weights).T * scoring.WEIGHT_UNIT)
            layers[f"weights{number}"] = whole.clip(-(2**15) + 1, 2**15 - 1)
            layers[f"biases{number}"] = np.rint(
                np.asarray(biases) * input_unit * scoring.WEIGHT_UNIT
            )
            input_unit = scoring.HIDDEN_UNIT
        return Weights(layers.tobytes(), recipe)

    def values(self, secrets: Array) -> Array:
        """The critic's chances to win."""
        return np.asarray(_values(self.critic, secrets))


@jax.jit
def improved(model: Model, piece: Piece, learning_rate: float, curiosity: float) -> Model:
    """After one step. `curiosity` is what the entropy of its choices is worth."""
    layers = model.network, model.critic
    steps, optimiser = _OPTIMISER.update(jax.grad(_loss)(layers, piece, curiosity), model.optimiser)
    network, critic = jax.tree.map(lambda old, step: old - learning_rate * step, layers, steps)
    return Model(network, critic, optimiser)


def _loss(layers: tuple[Layers, Layers], piece: Piece, curiosity: float) -> Array:
    outputs = _outputs(layers[0], piece.rows)
    log_chances = _log_softmax(outputs[:, scoring.SCORE], piece.owners)
    ratio = jnp.exp((log_chances[piece.chosen_rows] - piece.log_chances) * (piece.weights > 0))
    gain = jnp.minimum(
        ratio * piece.advantages, ratio.clip(1 - _CLIP, 1 + _CLIP) * piece.advantages
    )
    entropy = -_sum_by_decision(jnp.exp(log_chances) * log_chances, piece.owners)
    surprise = optax.sigmoid_binary_cross_entropy
    own_error = surprise(outputs[piece.chosen_rows, scoring.CHANCE], piece.returns)
    own_error *= piece.secrets[:, AGAINST_ITSELF] > 0  # Its chances are those against an equal.
    critics_error = surprise(_outputs(layers[1], piece.secrets)[:, 0], piece.returns)
    losses = _CHANCE_WEIGHT * own_error + critics_error - gain - curiosity * entropy
    return losses @ piece.weights


@jax.jit
def _values(critic: Layers, secrets: Array) -> Array:
    return jax.nn.sigmoid(_outputs(critic, secrets)[:, 0])


def _outputs(layers: Layers, rows: Array) -> Array:
    values = rows.astype(jnp.float32) / features.UNIT
    for weights, biases in layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    return values @ layers[-1][0] + layers[-1][1]


def _log_softmax(scores: Array, owners: Array) -> Array:
    """Among the rows of each decision."""
    highest = jax.ops.segment_max(jax.lax.stop_gradient(scores), owners, PIECE_DECISIONS)
    behind = scores - highest[owners]
    return behind - jnp.log(_sum_by_decision(jnp.exp(behind), owners)[owners])


def _sum_by_decision(values: Array, owners: Array) -> Array:
    return jax.ops.segment_sum(values, owners, PIECE_DECISIONS)


def _random_layers(sizes: tuple[int, ...], rng: np.random.Generator) -> Layers:
    layers = [
        (
            rng.normal(0, (1.5 / inputs) ** 0.5, (inputs, outputs)).astype("f4"),
            np.zeros(outputs, "f4"),
        )
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1][0][:] *= 0.1
    return layers
