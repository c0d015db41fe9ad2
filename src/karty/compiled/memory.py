"""This module lets Python and a kernel share memory by its address.

A call into compiled code is quickest when it passes only an address.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from karty.compiled.jit import Record


class SharedRecord:
    """A `SharedRecord` is one zero-filled NumPy record that Python and compiled code both use.

    The same memory is available by name as `fields`, as raw `bytes`, and by its `address`.
    """

    def __init__(self, layout: np.dtype[np.void]) -> None:
        """Allocate one zero-filled record of the structured NumPy type `layout`."""
        self.bytes = bytearray(layout.itemsize)
        records = np.frombuffer(self.bytes, layout)
        self.fields: Record = records[0]
        self.address: int = records.ctypes.data


def record_finder(layout: np.dtype[np.void]) -> Any:
    """Return a function with which compiled code turns an address into a record of this layout."""
    record = numba.from_dtype(layout)

    def find(_typing: Any, address: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(record))

        return record(types.int64), generate

    return intrinsic(find)


@intrinsic  # type: ignore[untyped-decorator]
def int32_array_at(_typing: Any, address: Any) -> Any:
    """Return an address as an indexable pointer to `int32`. Only compiled code can call this."""
    pointer = types.CPointer(types.int32)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    return pointer(types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def call_plug_in(_typing: Any, function: Any, first: Any, second: Any, third: Any) -> Any:
    """Call the `plug_in` at the address `function`, and return its integer result.

    `first` and `second` are records, which are passed by address, and `third` is an address. Only
    compiled code can call this.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        number = context.get_value_type(types.int64)
        code = builder.inttoptr(arguments[0], ir.FunctionType(number, [number] * 3).as_pointer())
        records = [builder.ptrtoint(record, number) for record in arguments[1:3]]
        return builder.call(code, [*records, arguments[3]])

    return types.int64(types.int64, first, second, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def write_tuple(_typing: Any, row: Any, at: Any, numbers: Any) -> Any:
    """Copy a tuple of numbers into the array `row`, starting at index `at`.

    Only compiled code can call this. A loop would be several times slower, because Numba indexes a
    tuple by jumping to a separate case for each index.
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
