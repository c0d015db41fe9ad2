"""Sets of small numbers as the bits of an `int64`."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from karty.compiled.jit import inlined


@intrinsic  # type: ignore[untyped-decorator]
def count(_typing: Any, mask: Any) -> Any:
    """How many members the set has."""
    return types.int64(types.int64), lambda _, builder, __, masks: builder.ctpop(masks[0])


@intrinsic  # type: ignore[untyped-decorator]
def lowest(_typing: Any, mask: Any) -> Any:
    """The smallest member; 64 if there is none."""

    def generate(context: Any, builder: Any, _signature: Any, masks: Any) -> Any:
        return builder.cttz(masks[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@inlined
def member(mask: int, place: int) -> int:
    """The member at `place` in rising order, counted from 0."""
    # The first steps have no branch, which a processor could not foresee for a random place.
    mask &= mask - (place > 0)
    mask &= mask - (place > 1)
    mask &= mask - (place > 2)
    for _ in range(3, place):
        mask &= mask - 1
    return lowest(mask)  # type: ignore[no-any-return]
