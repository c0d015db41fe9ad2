"""The network at work. It counts in whole numbers, so every machine gets the same scores."""

from itertools import pairwise

import numpy as np

from karty.core.kernel import bits
from karty.core.kernel.jit import Array, Record, inlined, inner, pasted
from karty.core.kernel.memory import record_finder
from karty.makao.kernel.game.flow import may_stop
from karty.makao.kernel.game.layout import (
    DEMAND,
    END,
    FACE_COUNT,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    MEMORY,
    PASS,
    START,
)
from karty.makao.network import features, prospect
from karty.makao.network.weights import SIZES, Weights

FEATURES, _FIRST, _SECOND, _OUTPUTS = SIZES
MOST_ACTIONS = 2 * FACE_COUNT + 1
WEIGHT_UNIT, HIDDEN_UNIT = 2**10, 2**8
OUTPUT_UNIT = WEIGHT_UNIT * HIDDEN_UNIT
"""What stands for 1 in a weight, in a hidden value, and in an output."""
SCORE, CHANCE = range(_OUTPUTS)
"""The outputs, both as logits."""
_FIRST_SCALE = features.UNIT * WEIGHT_UNIT // HIDDEN_UNIT
_LARGEST = np.iinfo(np.int16).max

LAYERS = np.dtype(
    [
        field
        for layer, (inputs, outputs) in enumerate(pairwise(SIZES))
        for field in [
            (f"weights{layer}", "<i2", (outputs, inputs)),
            (f"biases{layer}", "<i4", outputs),
        ]
    ]
)
NETWORK = np.dtype(
    [
        ("layers", LAYERS),
        ("judges_all", np.int64),  # whether an action is judged even if it is the only one
        # What `judge` found: the legal actions, and each one's features and outputs.
        ("count", np.int64),
        ("best", np.int64),
        ("actions", np.int64, MOST_ACTIONS),
        ("outputs", np.int32, (MOST_ACTIONS, _OUTPUTS)),
        ("rows", np.int16, (MOST_ACTIONS, FEATURES)),
        # Room for its work.
        ("after", prospect.PROSPECT),
        ("memory", MEMORY),
        ("first", np.int16, _FIRST),
        ("second", np.int16, _SECOND),
    ],
    align=True,
)
network_at = record_finder(NETWORK)


def load(network: Record, weights: Weights) -> None:
    network["layers"] = np.frombuffer(weights.numbers, LAYERS)[0]


@inner
def list_actions(network: Record, seen: Record, rules: Record) -> None:
    """The legal ones, in the order of `State.legal_actions`."""
    network.count = 0
    if seen.phase == DEMAND:
        _add_actions(network, FIRST_ASK, rules.demands[seen.top])
        return
    _add_actions(network, 0, seen.playable)
    _add_actions(network, FIRST_NAMED_JOKER, seen.joker_names)
    if may_stop(rules, seen.played):
        _add_actions(network, PASS if seen.phase == START else END, 1)


@pasted
def judge(network: Record, seen: Record, rules: Record) -> int:
    """Work out the outputs of the listed actions, and return the place of the best."""
    after, best = network.after, 0
    prospect.count_unseen(after, seen, rules)
    features.describe_situation(network.rows[0], seen, rules, after)
    for place in range(network.count):
        row, action = network.rows[place], network.actions[place]
        for feature in range(features.PASS_FEATURE):
            row[feature] = network.rows[0, feature]
        prospect.foresee(after, seen, rules, action)
        features.describe_action(row, seen, rules, after, action)
        _run_layers(network, place)
        if network.outputs[place, SCORE] > network.outputs[best, SCORE]:
            best = place
    network.best = best
    return best


@inlined
def _add_actions(network: Record, first: int, members: int) -> None:
    while members:
        network.actions[network.count] = first + bits.lowest(members)
        network.count += 1
        members &= members - 1


@inner
def _run_layers(network: Record, place: int) -> None:
    layers, row = network.layers, network.rows[place]
    for unit in range(_FIRST):
        total = _dot(layers.weights0[unit], row, FEATURES, layers.biases0[unit])
        network.first[unit] = min(max(total, 0) // _FIRST_SCALE, _LARGEST)
    for unit in range(_SECOND):
        total = _dot(layers.weights1[unit], network.first, _FIRST, layers.biases1[unit])
        network.second[unit] = min(max(total, 0) // WEIGHT_UNIT, _LARGEST)
    for unit in range(_OUTPUTS):
        total = _dot(layers.weights2[unit], network.second, _SECOND, layers.biases2[unit])
        network.outputs[place, unit] = total


@inlined
def _dot(weights: Array, values: Array, length: int, bias: np.int32) -> int:
    """Kept in 32 bits, for which processors have an instruction that takes many pairs at once."""
    total = bias
    for place in range(length):
        total = np.int32(total + np.int32(weights[place]) * np.int32(values[place]))
    return int(total)
