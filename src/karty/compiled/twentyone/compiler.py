"""The way in to compiled twenty-one. Numba is loaded only when a kernel is asked for."""

from collections.abc import Sequence

from karty.compiled.batch import Kernel
from karty.compiled.twentyone.methods import kernel_methods
from karty.compiled.twentyone.vector.encoding import TwentyOneEncoding
from karty.twentyone.keyboard import KeyboardPlayer
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules


class TwentyOneCompiler:
    module = "karty.compiled.twentyone.rounds"

    def refusal(self, rules: Rules, strategies: Sequence[Player]) -> str | None:
        if any(isinstance(strategy, KeyboardPlayer) for strategy in strategies):
            return "a person plays on the Python engine only"
        return None

    def calls_python(self, strategies: Sequence[Player]) -> bool:
        return None in kernel_methods(strategies)

    def python_seconds(self, seats: int) -> float:
        return 40e-6 + 20e-6 * seats

    def kernel(self, rules: Rules, strategies: Sequence[Player]) -> Kernel:
        from karty.compiled.lockstep.simulation import best_kernel
        from karty.compiled.twentyone.kernel import TwentyOneKernel

        return best_kernel(TwentyOneKernel, TwentyOneEncoding(), rules, strategies)
