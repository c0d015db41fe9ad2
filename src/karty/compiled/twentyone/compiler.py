"""This module gives access to compiled twenty-one. Numba loads only when a kernel is requested."""

from collections.abc import Sequence
from statistics import fmean

from karty.compiled.batch import EngineCosts, Kernel
from karty.compiled.lockstep.tables import plays_in_lockstep
from karty.compiled.twentyone.methods import kernel_methods
from karty.compiled.twentyone.vector.encoding import TwentyOneEncoding
from karty.twentyone.keyboard import KeyboardPlayer
from karty.twentyone.method import DecisionMethod
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules

# These are the seconds that the Python engine spends and the kernel saves, on a usual machine.
_ROUND = 40e-6
_DECISION = 4.5e-6
_DECISION_WITH_THOUGHT = 15e-6
"""This is for a built-in player that counts cards or follows a plan, and for a batched policy."""
_REPLAYED_DECISION = 3e-6
"""The seconds that the kernel loses again, if the Python engine must replay a decision."""
_THOUGHTFUL = (DecisionMethod.COUNTING, DecisionMethod.CAUTIOUS, DecisionMethod.OPTIMAL)
_WHOLE_ROUNDS = "karty.compiled.twentyone.rounds", 4.0
_STEPS = "karty.compiled.twentyone.steps", 4.5
_VECTOR_TABLES = "karty.compiled.twentyone.vector.tables", 4.0


class TwentyOneCompiler:
    """`TwentyOneCompiler` implements the catalogue's `Compiler` protocol for twenty-one."""

    def refusal(self, rules: Rules, strategies: Sequence[Player]) -> str | None:
        """Return the reason why the kernel cannot play this table, or None if it can."""
        if any(isinstance(strategy, KeyboardPlayer) for strategy in strategies):
            return "a person plays on the Python engine only"
        return None

    def calls_python(self, strategies: Sequence[Player]) -> bool:
        """Return whether any of these players has to decide in Python."""
        return None in kernel_methods(strategies)

    def costs(self, strategies: Sequence[Player], *, is_recorded: bool) -> EngineCosts:
        """Estimate what the kernel saves and costs at this table, to judge whether it pays off."""
        if not is_recorded and plays_in_lockstep(strategies, self.calls_python):
            return EngineCosts(_ROUND, _DECISION_WITH_THOUGHT, _VECTOR_TABLES)
        methods = kernel_methods(strategies)
        per_decision = fmean(
            _DECISION_WITH_THOUGHT if method in _THOUGHTFUL else _DECISION for method in methods
        )
        if is_recorded:
            return EngineCosts(0, per_decision - _REPLAYED_DECISION, _STEPS)
        return EngineCosts(_ROUND, per_decision, _STEPS if None in methods else _WHOLE_ROUNDS)

    def kernel(self, rules: Rules, strategies: Sequence[Player]) -> Kernel:
        """Return a kernel that plays rounds between these players under these rules."""
        from karty.compiled.lockstep.simulation import best_kernel
        from karty.compiled.twentyone.kernel import TwentyOneKernel

        return best_kernel(TwentyOneKernel, TwentyOneEncoding(), rules, strategies)
