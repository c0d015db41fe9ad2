"""Running a user's file or module, to get the strategy class in it."""

import importlib
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from karty.bots.imports import SeatModules, withdraw_proxies
from karty.core.errors import InputError, unknown
from karty.core.referee import STRATEGY_FAULTS
from karty.core.tracebacks import summary, users_lines


def strategy_in_file(
    source: str, class_name: str | None, base: type, modules: SeatModules
) -> object:
    """Run a strategy file, whose text this is, and make the subclass of `base` that it defines."""
    with _reporting(f"Cannot load {modules.path}"):
        module = modules.run_main(source)
    strategy = instance_of(_pick_class(module, modules.path, class_name, base))
    with suppress(TypeError):  # Its class may allow no weak reference.
        weakref.finalize(strategy, sys.modules.pop, module.__name__, None).atexit = False
    return strategy


def class_in_module(name: str, class_name: str, base: type) -> type:
    """An ordinary import, from the libraries or the working folder: all who name it share it."""
    withdraw_proxies()
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # At the end, so that no file there hides a library.
    with _reporting(f"Cannot load the module {name}"):
        module = importlib.import_module(name)
    return _pick_class(module, name, class_name, base)


def instance_of(kind: type) -> object:
    with _reporting(f"Cannot make a {kind.__name__}() with no arguments"):
        return kind()


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        line = f", line {error.lineno}: {(error.text or '').strip()}" if error.lineno else ""
        raise InputError(
            f"{failure}: {type(error).__name__}: {error.msg}\n  At: {error.filename}{line}"
        ) from error
    except STRATEGY_FAULTS as fault:
        raise InputError(f"{failure}: {summary(fault)}\n{users_lines(fault)}".rstrip()) from fault


def _pick_class(module: ModuleType, where: str, class_name: str | None, base: type) -> type:
    strategies = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, base) and value is not base
    }
    if class_name in strategies:
        return strategies[class_name]
    own = list({kind: None for kind in strategies.values() if kind.__module__ == module.__name__})
    if class_name is not None and strategies:
        raise unknown(f"strategy class in {where}:", class_name, strategies)
    # A class that another one extends is its helper.
    final = [kind for kind in own if not any(kind in other.__mro__[1:] for other in own)]
    if not final:
        package = ".".join(base.__module__.split(".")[:2])  # Where users import it from.
        raise InputError(
            f"{where} holds no strategy: it needs a class derived from {package}.{base.__name__}."
        )
    if len(final) > 1:
        names = [kind.__name__ for kind in final]
        raise InputError(
            f"{where} holds several strategies: {', '.join(names)}. "
            f"Keep one, or name one, as in {where}:{names[0]}."
        )
    return final[0]
