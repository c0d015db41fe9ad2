"""Memory that Python and a kernel share. A call that passes only its address is the quickest."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from karty.compiled.jit import Record


class SharedRecord:
    """One record of zeros, as NumPy sees it, as plain bytes, and by its address."""

    def __init__(self, layout: np.dtype[np.void]) -> None:
        self.bytes = bytearray(layout.itemsize)
        records = np.frombuffer(self.bytes, layout)
        self.fields: Record = records[0]
        self.address: int = records.ctypes.data


def record_finder(layout: np.dtype[np.void]) -> Any:
    """A function for compiled code, which gives the record of this layout at an address."""
    record = numba.from_dtype(layout)

    def find(_typing: Any, address: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(record))

        return record(types.int64), generate

    return intrinsic(find)


@intrinsic  # type: ignore[untyped-decorator]
def numbers_at(_typing: Any, address: Any) -> Any:
    """For compiled code: the row of `int32` that begins at an address."""
    pointer = types.CPointer(types.int32)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    return pointer(types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def call_plug_in(_typing: Any, function: Any, first: Any, second: Any, third: Any) -> Any:
    """For compiled code: call the `plug_in` at an address with two records and an address."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        number = context.get_value_type(types.int64)
        code = builder.inttoptr(arguments[0], ir.FunctionType(number, [number] * 3).as_pointer())
        records = [builder.ptrtoint(record, number) for record in arguments[1:3]]
        return builder.call(code, [*records, arguments[3]])

    return types.int64(types.int64, first, second, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def write(_typing: Any, row: Any, at: Any, numbers: Any) -> Any:
    """For compiled code: copy a tuple of numbers into an array, from place `at` on.

    A loop would be several times slower, as Numba indexes a tuple by jumping to each case.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        start = builder.gep(
            context.make_array(row)(context, builder, arguments[0]).data, [arguments[1]]
        )
        for place, kind in enumerate(numbers):
            number = builder.extract_value(arguments[2], place)
            target = builder.gep(start, [ir.IntType(64)(place)])
            builder.store(context.cast(builder, number, kind, row.dtype), target)

    return types.void(row, types.int64, numbers), generate
