"""The ways in which karty compiles a function, and the notice that it is doing so."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from karty.core.kernel.cache import cache_folder

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])
Record = Any
"""One element of a NumPy structured array, which compiled code passes as a bare pointer."""
Array = Any
"""A NumPy array inside compiled code."""

# Kernels never allocate, so reference counting (`_nrt`) would be pure cost.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inner(function: FunctionT) -> FunctionT:
    """Compile a function that only other compiled functions call."""
    # Unlike `njit`, this does not compile it again for each constant that it is called with.
    # Left unsaid, `forceinline` would be taken over from the caller.
    return cast(FunctionT, register_jitable(forceinline=False, **_OPTIONS)(function))


def inlined(function: FunctionT) -> FunctionT:
    """Like `inner`, for a small or hot function that should melt into its callers."""
    return cast(FunctionT, register_jitable(forceinline=True, **_OPTIONS)(function))


def pasted(function: FunctionT) -> FunctionT:
    """Like `inlined`, for a short function that calls much other code.

    Numba optimises all that a function calls once more; this one is not compiled on its own.
    """
    return cast(FunctionT, numba.njit(inline="always", **_OPTIONS)(function))


def entry_point(function: FunctionT) -> FunctionT:
    """Compile a function that Python calls, and keep the result on disk."""
    with _own_cache(function) as is_kept:
        return cast(FunctionT, numba.njit(cache=is_kept, **_OPTIONS)(function))


def plug_in(function: Callable[[int, int, int], int]) -> Any:
    """Compile a function now, for kernels to call by its `address` and Python by its `ctypes`."""
    with _own_cache(function) as is_kept:
        signature = "int64(int64, int64, int64)"
        return numba.cfunc(signature, cache=is_kept, error_model="numpy", _nrt=False)(function)


@contextmanager
def _own_cache(function: Callable[..., Any]) -> Iterator[bool]:
    """Numba reads the setting as it decorates; other users of Numba keep their own."""
    folder = cache_folder(function.__module__)
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        yield folder is not None
    finally:
        numba.config.CACHE_DIR = users_folder


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once; loading from the cache raises no event."""

    given = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__
        if not self.given and module.startswith("karty."):
            self.given = True
            print("Compiling the engine. This happens once, and takes seconds.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        """Numba requires this method; there is nothing to add."""


event.register("numba:compile", _CompileNotice())
