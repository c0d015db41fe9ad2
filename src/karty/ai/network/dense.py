"""This module computes a dense layer's weighted sums with integer vector instructions.

Processors multiply many pairs of `int16`, and add each pair up, in one step. Numba's own loops
cannot use that for many units at once, nor skip the inputs that are zero.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import gcd
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from karty.compiled.jit import Array

_UNITS_AT_ONCE = 16
_INT16, _INT32, _INT64 = map(ir.IntType, (16, 32, 64))


def paired_weights(weights: Array) -> Array:
    """Rearrange a matrix of weights into the layout that `add_weighted_inputs` needs.

    The matrix is indexed by unit and input. The result is indexed by pair of inputs, unit, and
    position within the pair.
    """
    return np.reshape(weights, (len(weights), -1, 2)).swapaxes(0, 1)


@intrinsic  # type: ignore[untyped-decorator]
def add_weighted_inputs(_typing: Any, weights: Any, inputs: Any, sums: Any) -> Any:
    """Add each unit's weighted sum of up to 128 `inputs` to that unit's `int32` in `sums`.

    Only compiled code can call this. The weights must be laid out by `paired_weights`, and must be
    a field of a record, so that their shape is known at compile time.
    """
    pairs, units, _ = weights.shape
    width = gcd(units, _UNITS_AT_ONCE)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        """Emit the LLVM code, which skips each pair of inputs in which both are zero."""

        def pointer(argument: int, element: Any, place: Any) -> Any:
            """Return a pointer to item `place` of an array argument, read as `element` items."""
            array = context.make_array(signature.args[argument])(
                context, builder, arguments[argument]
            )
            return builder.gep(builder.bitcast(array.data, element.as_pointer()), [place])

        groups = range(units // width)
        in_memory = [pointer(2, ir.VectorType(_INT32, width), _INT64(each)) for each in groups]
        totals = [cgutils.alloca_once_value(builder, builder.load(at, align=4)) for at in in_memory]
        all_pairs = builder.load(pointer(1, ir.VectorType(_INT32, pairs), _INT64(0)), align=2)
        with _for_each_nonzero(builder, all_pairs) as place:
            pair = builder.load(pointer(1, _INT32, place), align=2)
            first = builder.mul(place, _INT64(len(groups)))
            for group, total in enumerate(totals):
                at = pointer(0, ir.VectorType(_INT16, 2 * width), builder.add(first, _INT64(group)))
                weighted = _multiply_and_add(builder, builder.load(at, align=2), pair)
                builder.store(builder.add(builder.load(total), weighted), total)
        for total, at in zip(totals, in_memory, strict=True):
            builder.store(builder.load(total), at, align=4)

    return types.void(weights, inputs, sums), generate


@contextmanager
def _for_each_nonzero(builder: Any, vector: Any) -> Iterator[Any]:
    """Emit a loop over the non-zero elements of an LLVM vector, and yield the loop's index."""
    flags = builder.icmp_signed("!=", vector, vector.type(None))
    members = builder.zext(builder.bitcast(flags, ir.IntType(vector.type.count)), _INT64)
    left = cgutils.alloca_once_value(builder, members)
    with cgutils.for_range(builder, builder.ctpop(members)):
        now = builder.load(left)
        builder.store(builder.and_(now, builder.sub(now, _INT64(1))), left)
        yield builder.cttz(now, cgutils.true_bit)


def _multiply_and_add(builder: Any, weights: Any, pair: Any) -> Any:
    """Emit code for the dot product of each unit's two weights with the two inputs in `pair`."""
    count = weights.type.count

    def picked(vector: Any, places: Sequence[int]) -> Any:
        """Return a vector of the elements of `vector` at the indices `places`."""
        return builder.shuffle_vector(vector, vector, ir.VectorType(_INT32, len(places))([*places]))

    repeated = picked(builder.bitcast(pair, ir.VectorType(_INT32, 1)), [0] * (count // 2))
    factors = weights, builder.bitcast(repeated, weights.type)
    products = builder.mul(*[builder.sext(each, ir.VectorType(_INT32, count)) for each in factors])
    return builder.add(picked(products, range(0, count, 2)), picked(products, range(1, count, 2)))
