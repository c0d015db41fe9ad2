"""Compiled code can say here that a condition is seldom true, as `__builtin_expect` does in C."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def rarely(_typing: Any, condition: Any) -> Any:
    """Return the truth of `condition`, and have the code that it guards put out of the usual path.

    It changes only the speed. Numba has no such hint, so it is written in LLVM.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        truth = context.cast(builder, arguments[0], condition, types.boolean)
        kind = ir.FunctionType(truth.type, [truth.type] * 2)
        expect = builder.module.declare_intrinsic("llvm.expect", [truth.type], kind)
        return builder.call(expect, [truth, truth.type(0)])

    return types.boolean(condition), generate
