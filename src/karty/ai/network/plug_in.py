"""This module lets the kernel call a network as a compiled player.

Importing the module compiles the player, or loads it from the cache.
"""

from karty.ai.network import scoring
from karty.compiled.jit import Record, pasted, plug_in
from karty.compiled.makao.game.layout import OBSERVATION, RULES
from karty.compiled.memory import record_finder

_observation_at, _rules_at = record_finder(OBSERVATION), record_finder(RULES)


@pasted
def _choose(seen: Record, rules: Record, network: Record) -> int:
    """Return the legal action that the network scores highest."""
    scoring.list_actions(network, seen, rules)
    if network.count == 1 and not network.always_scores:
        return int(network.actions[0])
    return int(network.actions[scoring.score_actions(network, seen, rules)])


@plug_in
def choose(seen: int, rules: int, network: int) -> int:
    """Return the best action, given the addresses of an `OBSERVATION`, `RULES` and `NETWORK`."""
    return _choose(_observation_at(seen), _rules_at(rules), scoring.network_at(network))
