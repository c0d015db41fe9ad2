"""These functions treat an `int64` as a set of small numbers, with one bit for each."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from karty.compiled.jit import inlined


@intrinsic  # type: ignore[untyped-decorator]
def count(_typing: Any, mask: Any) -> Any:
    """Return the number of members of the set, which is the number of 1 bits in `mask`."""
    return types.int64(types.int64), lambda _, builder, __, masks: builder.ctpop(masks[0])


@intrinsic  # type: ignore[untyped-decorator]
def lowest(_typing: Any, mask: Any) -> Any:
    """Return the smallest member of the set, or 64 if the set is empty."""

    def generate(context: Any, builder: Any, _signature: Any, masks: Any) -> Any:
        return builder.cttz(masks[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@inlined
def nth_member(mask: int, place: int) -> int:
    """Return the set's member at index `place`, counting from 0 in ascending order."""
    found = mask
    # The loop mostly takes the same four steps, since the processor cannot predict a random index.
    for step in range(1, max(place, 4) + 1):
        mask &= mask - 1
        found = mask if step == place else found
    return lowest(found)  # type: ignore[no-any-return]
