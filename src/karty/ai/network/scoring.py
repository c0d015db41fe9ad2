"""This module runs the neural network to score the legal actions of a position.

It uses only integer arithmetic, so every machine gets the same scores.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from karty.ai.network import afterstate, dense, features
from karty.ai.network.weights import SIZES, Weights
from karty.compiled import bits
from karty.compiled.jit import Array, Record, inlined, inner, pasted
from karty.compiled.makao.game.flow import may_stop
from karty.compiled.makao.game.layout import (
    DEMAND,
    END,
    FACE_COUNT,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    PASS,
    START,
)
from karty.compiled.memory import record_finder

FEATURES, _FIRST, _SECOND, _OUTPUTS = SIZES
MOST_ACTIONS = 2 * FACE_COUNT + 1
WEIGHT_UNIT, HIDDEN_UNIT = 2**10, 2**8
OUTPUT_UNIT = WEIGHT_UNIT * HIDDEN_UNIT
"""The integers that stand for 1 in a weight, in a hidden unit's value, and in an output."""
SCORE, CHANCE = range(_OUTPUTS)
"""The indices of the two outputs, both logits: an action's score and its chance to win."""
_FIRST_SCALE = features.UNIT * WEIGHT_UNIT // HIDDEN_UNIT
_LARGEST = np.iinfo(np.int16).max


def _layers_dtype(shape_of_weights: Callable[[int, int], tuple[int, ...]]) -> np.dtype[np.void]:
    """Return the dtype of all the layers' weights and biases.

    `shape_of_weights` gives a weight array's shape from its layer's numbers of inputs and outputs.
    """
    fields = []
    for layer, (inputs, outputs) in enumerate(pairwise(SIZES)):
        fields.append((f"weights{layer}", "<i2", shape_of_weights(inputs, outputs)))
        fields.append((f"biases{layer}", "<i4", (outputs,)))
    return np.dtype(fields)


LAYERS = _layers_dtype(lambda inputs, outputs: (outputs, inputs))
"""The layout of the weights and biases in a weights file."""
NETWORK = np.dtype(
    [
        ("layers", _layers_dtype(lambda inputs, outputs: (inputs // 2, outputs, 2))),
        ("always_scores", np.int64),  # whether an action is scored even if it is the only one
        # The next fields hold the legal actions, and each one's features and outputs.
        ("count", np.int64),
        ("best", np.int64),
        ("actions", np.int64, MOST_ACTIONS),
        ("outputs", np.int32, (MOST_ACTIONS, _OUTPUTS)),
        ("rows", np.int16, (MOST_ACTIONS, FEATURES)),
        # The remaining fields are working memory.
        ("after", afterstate.AFTERSTATE),
        ("last_row", np.int16, FEATURES),
        ("changes", np.int16, FEATURES),
        ("first_sums", np.int32, _FIRST),  # the first layer's sums for `last_row`
        ("second_sums", np.int32, _SECOND),
        ("first", np.int16, _FIRST),
        ("second", np.int16, _SECOND),
    ],
    align=True,
)
"""The record of a network: its weights, its latest results and its working memory."""
network_at = record_finder(NETWORK)


@lru_cache(maxsize=16)
def new_network(weights: Weights) -> bytes:
    """Return the bytes of a `NETWORK` record that holds these weights and is ready for use."""
    stored, networks = np.frombuffer(weights.numbers, LAYERS)[0], np.zeros(1, NETWORK)
    for name, numbers in zip(LAYERS.names or (), stored, strict=True):
        networks["layers"][name] = dense.paired_weights(numbers) if numbers.ndim > 1 else numbers
    networks["first_sums"] = stored["biases0"]
    return networks.tobytes()


@inner
def list_actions(network: Record, seen: Record, rules: Record) -> None:
    """Store the legal actions in `network.actions`, in the order of `State.legal_actions`."""
    network.count = 0
    if seen.phase == DEMAND:
        _add_actions(network, FIRST_ASK, rules.demands[seen.top])
        return
    _add_actions(network, 0, seen.playable)
    _add_actions(network, FIRST_NAMED_JOKER, seen.joker_names)
    if may_stop(rules, seen.played):
        _add_actions(network, PASS if seen.phase == START else END, 1)


@pasted
def score_actions(network: Record, seen: Record, rules: Record) -> int:
    """Run the network on each action that `list_actions` stored, and return the best one's index.

    Each action's features are left in `network.rows`, and its outputs in `network.outputs`.
    """
    after, best = network.after, 0
    afterstate.count_unseen(after, seen, rules)
    features.describe_situation(network.rows[0], seen, rules, after)
    for place in range(network.count):
        row, action = network.rows[place], network.actions[place]
        for feature in range(features.PASS_FEATURE):
            row[feature] = network.rows[0, feature]
        afterstate.predict(after, seen, rules, action)
        features.describe_action(row, seen, rules, after, action)
        _run_layers(network, place)
        if network.outputs[place, SCORE] > network.outputs[best, SCORE]:
            best = place
    network.best = best
    return best


@inlined
def _add_actions(network: Record, first: int, members: int) -> None:
    """Append to `network.actions` the action `first + bit` for each bit set in `members`."""
    while members:
        network.actions[network.count] = first + bits.lowest(members)
        network.count += 1
        members &= members - 1


@inner
def _run_layers(network: Record, place: int) -> None:
    """Compute the network's outputs for the action at index `place` from that action's features."""
    layers, row = network.layers, network.rows[place]
    # Most features are the same as for the previous action, so the first layer adds only changes.
    for feature in range(FEATURES):
        network.changes[feature] = row[feature] - network.last_row[feature]
    for feature in range(FEATURES):
        network.last_row[feature] = row[feature]
    dense.add_weighted_inputs(layers.weights0, network.changes, network.first_sums)
    _activate(network.first_sums, _FIRST_SCALE, network.first)
    _run_layer(layers.weights1, layers.biases1, network.first, network.second_sums)
    _activate(network.second_sums, WEIGHT_UNIT, network.second)
    _run_layer(layers.weights2, layers.biases2, network.second, network.outputs[place])


@inlined
def _run_layer(weights: Array, biases: Array, inputs: Array, sums: Array) -> None:
    """Set `sums` to one layer's biases plus its weighted inputs."""
    for unit in range(len(biases)):
        sums[unit] = biases[unit]
    dense.add_weighted_inputs(weights, inputs, sums)


@inlined
def _activate(sums: Array, scale: int, values: Array) -> None:
    """Apply the ReLU function to `sums`, divide by `scale`, and store the results in `values`."""
    for unit in range(len(values)):
        values[unit] = min(max(sums[unit], 0) // scale, _LARGEST)
