"""This module gives access to compiled Makao. It loads Numba only when a kernel is requested."""

from collections.abc import Sequence
from statistics import fmean

from karty.compiled.batch import EngineCosts, Kernel
from karty.compiled.lockstep.tables import plays_in_lockstep
from karty.compiled.makao.limits import PLUG_IN_HOOK, is_built_in, why_not_compiled
from karty.compiled.makao.vector.encoding import MakaoEncoding
from karty.makao.console.keyboard import KeyboardStrategy
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules

# These are the seconds that the Python engine spends and the kernel saves, on a usual machine.
_GAME = 60e-6
_DECISION = 28e-6
_DECISION_OF_HEURISTIC = 60e-6
_DECISION_OF_A_NETWORK = 320e-6
_DECISION_OF_A_BATCHED_POLICY = 100e-6
_REPLAYED_DECISION = 8e-6
"""The seconds that the kernel loses again, if the Python engine must replay a decision."""
_BATCH_LOOP = "karty.compiled.makao.runs.batch_loop", 14.0
_VECTOR_TABLES = "karty.compiled.makao.vector.tables", 13.0


class MakaoCompiler:
    """`MakaoCompiler` implements the catalogue's `Compiler` protocol for Makao."""

    def refusal(self, rules: Rules, strategies: Sequence[Strategy]) -> str | None:
        """Return the reason why the kernel cannot play this table, or None if it can."""
        if any(isinstance(each, KeyboardStrategy) for each in strategies):
            return "only the Python engine lets a person say “makao” and catch a player who forgets"
        return why_not_compiled(rules)

    def calls_python(self, strategies: Sequence[Strategy]) -> bool:
        """Return whether any of these strategies has to decide in Python."""
        return not all(map(is_built_in, strategies))

    def costs(self, strategies: Sequence[Strategy], *, is_recorded: bool) -> EngineCosts:
        """Estimate what the kernel saves and costs at this table, to judge whether it pays off."""
        is_batched = not is_recorded and plays_in_lockstep(strategies, self.calls_python)
        per_decision = fmean(_decision_seconds(each, is_batched) for each in strategies)
        return EngineCosts(
            0 if is_recorded else _GAME,
            per_decision - _REPLAYED_DECISION * is_recorded,
            _VECTOR_TABLES if is_batched else _BATCH_LOOP,
            needs_numba=any(hasattr(each, PLUG_IN_HOOK) for each in strategies),
        )

    def kernel(self, rules: Rules, strategies: Sequence[Strategy]) -> Kernel:
        """Return a kernel that plays games between these strategies under these rules."""
        from karty.compiled.lockstep.simulation import best_kernel
        from karty.compiled.makao.runs.kernel import MakaoKernel

        return best_kernel(
            MakaoKernel, MakaoEncoding(), rules, strategies, with_places=rules.play_on
        )


def _decision_seconds(strategy: Strategy, is_batched: bool) -> float:
    """Estimate the time that the kernel saves on one decision of this strategy."""
    if not is_built_in(strategy):
        return _DECISION_OF_A_BATCHED_POLICY if is_batched else _DECISION
    if hasattr(strategy, PLUG_IN_HOOK):
        return _DECISION_OF_A_NETWORK
    return _DECISION_OF_HEURISTIC if isinstance(strategy, HeuristicStrategy) else _DECISION
