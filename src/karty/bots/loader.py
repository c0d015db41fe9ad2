"""Running a user's file or module, to get the strategy class in it."""

import builtins
import importlib.util
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from karty.core.errors import InputError, unknown
from karty.core.files import read_text
from karty.core.referee import STRATEGY_FAULTS
from karty.core.tracebacks import summary, users_lines

_module_numbers = count()
_users_folders: set[Path] = set()


def class_in_source(source: str, path: str, class_name: str | None, base: type) -> type:
    """The subclass of `base` that the file at `path`, whose text this is, defines."""
    return _pick_class(_module_of(source, path), path, class_name, base)


def class_in_module(name: str, class_name: str, base: type) -> type:
    _let_import_from(Path.cwd())
    with _reporting(f"Cannot load the module {name}"):
        module = importlib.import_module(name)
    return _pick_class(module, name, class_name, base)


def instance_of(kind: type) -> object:
    with _reporting(f"Cannot make a {kind.__name__}() with no arguments"):
        return kind()


def run_source(source: str, path: str, module: ModuleType) -> None:
    """Run the text of the file at `path` as the body of `module`."""
    module.__file__ = path
    # Tracebacks then quote this very text, whatever the encoding and on whichever machine.
    linecache.cache[path] = (len(source), None, [f"{line}\n" for line in source.split("\n")], path)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))


@lru_cache(maxsize=64)
def _module_of(source: str, path: str) -> ModuleType:
    with _reporting(f"Cannot load {path}"):
        return _Neighbourhood(Path(path).absolute().parent).run(source, path)


class _Neighbourhood:
    """A strategy file and the modules beside it. Two folders may each have their own helper.py."""

    def __init__(self, folder: Path) -> None:
        _let_import_from(folder)  # For packages, which are imported in the ordinary way.
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}

    def run(self, source: str, path: str) -> ModuleType:
        # A name of its own: two files may share theirs, or be called random.py.
        module = ModuleType(f"karty_strategy_{next(_module_numbers)}")
        sys.modules[module.__name__] = self._modules[Path(path).stem] = module
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        run_source(source, path, module)
        return module

    def _import(self, name: str, *place: Any, **options: Any) -> ModuleType:
        if not self._is_neighbour(name):
            return builtins.__import__(name, *place, **options)
        path = str(self._folder / f"{name}.py")
        return self._modules.get(name) or self.run(read_text(path, "module"), path)

    def _is_neighbour(self, name: str) -> bool:
        """Whether the import would find a user's file of this name, and this folder has one."""
        if name in sys.stdlib_module_names or not (self._folder / f"{name}.py").is_file():
            return False
        found = importlib.util.find_spec(name)
        return found is None or Path(found.origin or "").parent in _users_folders


def _let_import_from(folder: Path) -> None:
    """At the end of the path, so that no file there hides a library."""
    _users_folders.add(folder)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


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
        package = base.__module__.rpartition(".")[0]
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
