"""This module gives access to compiled Makao. It loads Numba only when a kernel is requested."""

from collections.abc import Sequence

from karty.compiled.batch import EngineCosts, Kernel
from karty.compiled.makao.limits import is_built_in, why_not_compiled
from karty.compiled.makao.vector.encoding import MakaoEncoding
from karty.makao.console.keyboard import KeyboardStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules

_GAME_SECONDS = 100e-6
_DECISION_SECONDS = 30e-6
_NETWORK_DECISION_SECONDS = 400e-6
_POLICY_DECISION_SECONDS = 100e-6
_RECORDED_DECISION_SECONDS = 10e-6
_BATCH_LOOP = "karty.compiled.makao.runs.batch_loop", 13.0
_VECTOR_TABLES = "karty.compiled.makao.vector.tables", 15.0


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
        return EngineCosts(0, 0, ())

    def kernel(self, rules: Rules, strategies: Sequence[Strategy]) -> Kernel:
        """Return a kernel that plays games between these strategies under these rules."""
        from karty.compiled.lockstep.simulation import best_kernel
        from karty.compiled.makao.runs.kernel import MakaoKernel

        return best_kernel(
            MakaoKernel, MakaoEncoding(), rules, strategies, with_places=rules.play_on
        )
