"""This module hashes all that goes into a compiled function, to detect a stale cache.

Numba copies each function and constant that a kernel uses into the kernel, but notices a change
only in the kernel's own file. The fingerprint covers the rest, and nothing that is not compiled.
"""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np


def fingerprint(function: Callable[..., Any]) -> str:
    """Return a hash of the files and the constants from which this function is compiled."""
    files, constants = ingredients(function)
    digest = hashlib.sha256()
    for file in [Path(__file__).with_name("jit.py"), *sorted(files)]:
        digest.update(file.read_bytes())
    for value in constants:
        is_array = isinstance(value, np.ndarray)  # The text of a long array is abridged.
        digest.update(repr((value.dtype, value.tolist()) if is_array else value).encode())
    return digest.hexdigest()


def ingredients(function: Callable[..., Any]) -> tuple[set[Path], list[Any]]:
    """Return the files of karty's functions that this one reaches, and the constants they use."""
    reached: set[FunctionType] = set()
    constants = []
    waiting: list[Any] = [function]
    while waiting:
        value = inspect.unwrap(waiting.pop())  # Numba's decorators wrap the plain function.
        if not isinstance(value, FunctionType):
            constants.append(value)
        elif _is_ours(value) and value not in reached:
            reached.add(value)
            waiting += _values_used_by(value)
    return {Path(each.__code__.co_filename) for each in reached}, constants


def _values_used_by(function: FunctionType) -> Iterator[object]:
    """Yield the globals that a function names, and the values that it has captured."""
    names = sorted(set(_names_in(function.__code__)))
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    opened = set()
    for value in values:
        if not isinstance(value, ModuleType | type):
            yield value
        elif _is_ours(value) and value not in opened:
            # The code may use any attribute that it names, as in `flow.apply`, at any depth.
            opened.add(value)
            values += [getattr(value, name) for name in names if hasattr(value, name)]
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    yield from function.__defaults__ or ()


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the names of the globals and attributes in some code, and in functions nested in it."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_ours(value: FunctionType | ModuleType | type) -> bool:
    """Return whether this function, module or class belongs to karty."""
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return module.startswith("karty.")
