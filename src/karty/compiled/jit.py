"""This module holds karty's decorators for compiling with Numba, and the notice of compiling."""

from collections.abc import Callable
from contextlib import suppress
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache, NullCache
from numba.core.ccallback import CFunc
from numba.extending import register_jitable

from karty.compiled.cache import cache_folder
from karty.compiled.fingerprint import fingerprint
from karty.text.notices import print_notice

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])
Record = Any
"""One element of a NumPy structured array, which compiled code passes as a bare pointer."""
Array = Any
"""A NumPy array inside compiled code."""

# Kernels never allocate, so reference counting (`_nrt`) would be pure cost.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inner(function: FunctionT) -> FunctionT:
    """Have Numba compile a function that only other compiled functions call."""
    # Unlike `njit`, this does not compile it again for each constant that it is called with.
    # `forceinline` must be given, or it would be inherited from the caller.
    return cast(FunctionT, register_jitable(forceinline=False, **_OPTIONS)(function))


def inlined(function: FunctionT) -> FunctionT:
    """Compile a function as `inner` does, and always inline it. Use this for small or hot code."""
    return cast(FunctionT, register_jitable(forceinline=True, **_OPTIONS)(function))


def pasted(function: FunctionT) -> FunctionT:
    """Mark a function whose body Numba copies into each caller before compiling that caller.

    Use it in place of `inlined` for a short function that calls much other code. Numba optimises a
    function's callees again for each function that it compiles, and a pasted function is never
    compiled on its own.
    """
    return cast(FunctionT, numba.njit(inline="always", **_OPTIONS)(function))


def entry_point(function: FunctionT) -> FunctionT:
    """Have Numba compile a function that Python calls, and cache its compiled code on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _cache_for(function)
    return cast(FunctionT, dispatcher)


def plug_in(function: Callable[[int, int, int], int]) -> Any:
    """Compile a function of three integers at once, as a C function that is cached on disk.

    Kernels call the result through its `address`, and Python calls it through its `ctypes`.
    """
    signature = (numba.int64,) * 3, numba.int64
    compiled = CFunc(function, signature, {}, {"error_model": "numpy", "_nrt": False})
    compiled._cache = _cache_for(function)
    compiled.compile()
    return compiled


def _cache_for(function: Callable[..., Any]) -> Any:
    """Return a disk cache for this function, or a dummy cache if no folder is writable."""
    folder = cache_folder()
    if folder is None:
        return NullCache()
    # Numba reads `CACHE_DIR` when a cache is made. It is then restored for other users of Numba.
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder / function.__module__)
    try:
        return _KernelCache(function)
    finally:
        numba.config.CACHE_DIR = users_folder


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """This cache never returns stale code, and a bad file costs only another compilation."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Return the cached code for this signature, or None if it is missing, stale or damaged."""
        # Numba ignores code that it saved under another stamp, and always loads before it saves.
        # The stamp is set only now, when every function that the kernel calls has been defined.
        self._cache_file._source_stamp = fingerprint(self._py_func)
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Save compiled code to disk. If that fails, print a warning and carry on."""
        try:
            super().save_overload(signature, compiled)
        except (OSError, EOFError, UnpicklingError) as error:
            cause = getattr(error, "strerror", None) or error
            print_notice("no_cache", folder=self.cache_path, cause=str(cause))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """This listener prints one notice when compiling starts, to explain the wait.

    Loading code from the cache raises no event, so it prints nothing.
    """

    given = False

    def on_start(self, started: Any) -> None:
        """Print the notice, if this is the first of karty's functions to be compiled."""
        module = started.data["dispatcher"].py_func.__module__
        if not self.given and module.startswith("karty."):
            self.given = True
            print_notice("compiling")

    def on_end(self, ended: Any) -> None:
        """Do nothing. Numba requires every listener to have this method."""


event.register("numba:compile", _CompileNotice())
