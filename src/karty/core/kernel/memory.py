"""Memory that Python and a kernel share. A call that passes only its address is the quickest."""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

from karty.core.kernel.jit import Record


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
