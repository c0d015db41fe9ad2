"""The ways in which karty compiles a function, and the notice that it is doing so."""

import sys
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
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _cache_for(function)
    return cast(FunctionT, dispatcher)


def plug_in(function: Callable[[int, int, int], int]) -> Any:
    """Compile a function now, for kernels to call by its `address` and Python by its `ctypes`."""
    signature = (numba.int64,) * 3, numba.int64
    compiled = CFunc(function, signature, {}, {"error_model": "numpy", "_nrt": False})
    compiled._cache = _cache_for(function)
    compiled.compile()
    return compiled


def _cache_for(function: Callable[..., Any]) -> Any:
    folder = cache_folder()
    if folder is None:
        return NullCache()
    # Numba reads the setting as the cache is made; other users of Numba keep their own.
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return _KernelCache(function)
    finally:
        numba.config.CACHE_DIR = users_folder


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """This cache never gives stale code, and a file that fails costs only a compilation."""

    def load_overload(self, signature: Any, context: Any) -> Any:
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
        try:
            super().save_overload(signature, compiled)
        except (OSError, EOFError, UnpicklingError) as error:
            print(
                f"Cannot keep the compiled engine in {self.cache_path}: "
                f"{getattr(error, 'strerror', None) or error}. It will be compiled again next "
                "time; KARTY_CACHE_DIR names another folder.",
                file=sys.stderr,
            )


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once; loading from the cache raises no event."""

    given = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__
        if not self.given and module.startswith("karty."):
            self.given = True
            print(
                "Compiling the engine. This happens once, and may take a minute.", file=sys.stderr
            )

    def on_end(self, ended: Any) -> None:
        """Numba requires this method; there is nothing to add."""


event.register("numba:compile", _CompileNotice())
