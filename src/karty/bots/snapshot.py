"""This module takes snapshots of a strategy's state, to tell whether a game has changed it."""

import io
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from karty.bots.imports import is_installed
from karty.makao.players.lazy_view import HasView

_SEEDED_GENERATOR = vars(random)["_inst"]
"""The generator behind the `random` module. It is seeded for each game, so it remembers nothing."""
_CachedFunction = type(cache(int))


class Snapshot:
    """A `Snapshot` holds the state of some objects, and of all that they reach."""

    def __init__(self, *roots: object) -> None:
        data = io.BytesIO()
        pickler = _StatePickler(data)
        self._state: bytes | None = None
        """None if the state cannot be known, as that of a running generator cannot."""
        with suppress(Exception):  # An object may refuse to be pickled with any error.
            pickler.dump(roots)
            self._state = data.getvalue()
        self.output_files = [file for file in pickler.files if not file.closed and file.writable()]
        """The files that these objects hold open for writing."""

    def is_same_as(self, other: "Snapshot") -> bool:
        """Return whether the two snapshots are known to hold the same state."""
        return self._state is not None and self._state == other._state

    def may_mention(self, name: str) -> bool:
        """Return whether the objects' code may use a module or a variable of this name."""
        return self._state is None or name.encode() in self._state


class _StatePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """A `_StatePickler` writes the variables of a user's classes, functions and modules too.

    Its output is only compared, and is never loaded.
    """

    def __init__(self, output: io.BytesIO) -> None:
        super().__init__(output)
        self.files: list[io.IOBase] = []

    def reducer_override(self, value: Any) -> Any:
        """Return what to write for `value`, or `NotImplemented` to pickle it as usual."""
        if value is str:  # Every other answer is written as a call of `str`.
            return NotImplemented
        if isinstance(value, type):
            is_own = _is_own(value.__module__)
            return _entry(value, (value.__bases__, _variables(vars(value))) if is_own else None)
        if isinstance(value, ModuleType):
            name = value.__name__
            return _entry(value, _variables(vars(value)) if _is_own(name) else name)
        if isinstance(value, FunctionType):
            return _entry(value, _function_state(value))
        if isinstance(value, _CachedFunction):
            return _entry(value, (value.__wrapped__, value.cache_info().misses))
        if isinstance(value, HasView):
            return _entry(value, _strategy_state(value))
        if isinstance(value, io.IOBase):
            self.files.append(value)
            return _entry(value, not value.closed and value.readable() and value.tell())
        if value is _SEEDED_GENERATOR or self._is_handle(value):
            return _entry(value, None)
        return NotImplemented

    def _is_handle(self, value: object) -> bool:
        """Return whether the value stands for something outside Python, such as a lock or a socket.

        Pickle refuses such a value. It refuses a generator too, but that does hold a state.
        """
        if type(value) in self.dispatch_table or isinstance(value, Iterator):
            return False
        try:
            value.__reduce_ex__(self.proto)
        except TypeError:
            return True
        return False


def _entry(value: object, state: object) -> tuple[object, ...]:
    """Return pickle's description of an object that is known by its identity and has this state."""
    return str, (id(value),), state


def _function_state(function: FunctionType) -> object:
    """Return a function's closure and, if it is the user's, its defaults and its globals."""
    closure = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell's variable has no value yet.
            closure.append(cell.cell_contents)
    if not _is_own(function.__module__):
        return closure
    used = {name: function.__globals__.get(name) for name in _names_in(function.__code__)}
    return closure, used, function.__defaults__, function.__kwdefaults__, vars(function)


def _strategy_state(strategy: HasView) -> object:
    """Return a Makao strategy's class and attributes, without the view that karty sets on it."""
    attributes = {name: value for name, value in vars(strategy).items() if name != "view"}
    state = object.__getstate__(strategy)
    return type(strategy), attributes, state[1] if isinstance(state, tuple) else None


def _variables(namespace: Mapping[str, object]) -> dict[str, object]:
    """Return the variables of a class or a module, without Python's own bookkeeping."""
    return {
        name: value
        for name, value in namespace.items()
        if isinstance(value, FunctionType) or not (name.endswith("__") or name == "_abc_impl")
    }


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield each name that the code, or any code nested in it, may look up as a global."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


@cache
def _is_own(module: str | None) -> bool:
    """Return whether the module of this name is the user's, rather than a library's."""
    return module is None or not is_installed(module.partition(".")[0])
