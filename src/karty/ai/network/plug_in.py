"""This module lets the kernel call `learned` as a compiled player.

Importing the module compiles the player, or loads it from the cache.
"""

from karty.ai.network import scoring
from karty.compiled.jit import Record, pasted, plug_in
from karty.compiled.makao.game.layout import NO_CARD, OBSERVATION, RULES
from karty.compiled.makao.seats import heuristic
from karty.compiled.memory import record_finder
from karty.makao.players.heuristic import FALLBACK_TURNS_PER_SEAT

_observation_at, _rules_at = record_finder(OBSERVATION), record_finder(RULES)


@pasted
def _choose(seen: Record, rules: Record, network: Record) -> int:
    """Return the legal action that the network scores highest.

    In a very long game, return the action of `heuristic` instead, which is known to end games.
    """
    scoring.list_actions(network, seen, rules)
    if network.count == 1 and not network.always_scores:
        return int(network.actions[0])
    best: int = network.actions[scoring.score_actions(network, seen, rules)]
    if seen.turns >= FALLBACK_TURNS_PER_SEAT * rules.seats:
        network.memory.run_ends_on = NO_CARD
        return heuristic.choose(seen, rules, network.memory)
    return best


@plug_in
def choose(seen: int, rules: int, network: int) -> int:
    """Return `learned`'s action, given the addresses of an `OBSERVATION`, `RULES` and `NETWORK`."""
    return _choose(_observation_at(seen), _rules_at(rules), scoring.network_at(network))
