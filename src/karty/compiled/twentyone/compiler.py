"""This module gives access to compiled twenty-one. Numba loads only when a kernel is requested."""

from collections.abc import Sequence

from karty.compiled.batch import EngineCosts, Kernel
from karty.compiled.twentyone.methods import kernel_methods
from karty.compiled.twentyone.vector.encoding import TwentyOneEncoding
from karty.twentyone.keyboard import KeyboardPlayer
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules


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
        return EngineCosts(0, 0, ())

    def kernel(self, rules: Rules, strategies: Sequence[Player]) -> Kernel:
        """Return a kernel that plays rounds between these players under these rules."""
        from karty.compiled.lockstep.simulation import best_kernel
        from karty.compiled.twentyone.kernel import TwentyOneKernel

        return best_kernel(TwentyOneKernel, TwentyOneEncoding(), rules, strategies)
