"""The way in to compiled Makao. Numba is loaded only when a kernel is asked for."""

from collections.abc import Sequence

from karty.compiled.batch import Kernel
from karty.compiled.makao.limits import is_built_in, why_not_compiled
from karty.compiled.makao.vector.encoding import MakaoEncoding
from karty.makao.console.keyboard import KeyboardStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules


class MakaoCompiler:
    module = "karty.compiled.makao.runs.batch_loop"

    def refusal(self, rules: Rules, strategies: Sequence[Strategy]) -> str | None:
        if any(isinstance(each, KeyboardStrategy) for each in strategies):
            return "a person must say and catch “makao”, which only the Python engine asks for"
        return why_not_compiled(rules)

    def calls_python(self, strategies: Sequence[Strategy]) -> bool:
        return not all(map(is_built_in, strategies))

    def python_seconds(self, seats: int) -> float:
        return 1e-3

    def kernel(self, rules: Rules, strategies: Sequence[Strategy]) -> Kernel:
        from karty.compiled.lockstep.simulation import best_kernel
        from karty.compiled.makao.runs.kernel import MakaoKernel

        return best_kernel(
            MakaoKernel, MakaoEncoding(), rules, strategies, with_places=rules.play_on
        )
