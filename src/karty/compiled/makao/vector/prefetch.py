"""Compiled code can ask the processor here to fetch a record from memory before it is needed.

Thousands of tables do not fit in the processor's cache, so the vector environment would spend a
third of its time waiting for memory. Numba has no such instruction, so it is written in LLVM.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_CACHE_LINE = 64
_FOR_READING, _KEEP_NEAR, _AS_DATA = (ir.IntType(32)(number) for number in (0, 3, 1))


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_typing: Any, record: Any) -> Any:
    """Start loading this record into the processor's cache, and go on without waiting."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        start = builder.bitcast(arguments[0], ir.IntType(8).as_pointer())
        hints = [_FOR_READING, _KEEP_NEAR, _AS_DATA]
        kind = ir.FunctionType(ir.VoidType(), [start.type, *(hint.type for hint in hints)])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [start.type], kind)
        for offset in range(0, record.size, _CACHE_LINE):
            builder.call(fetch, [builder.gep(start, [ir.IntType(64)(offset)]), *hints])

    return types.void(record), generate
