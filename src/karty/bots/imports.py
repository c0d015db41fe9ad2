"""Each seat gets its own copy of the user's modules, so two may both have a package `logic`.

A seat's modules keep their true names, but live in the seat's `SeatModules`, whose `__import__`
serves their import statements. Code that looks a module up by name, such as `pickle`,
`dataclasses` or `importlib`, finds a proxy in `sys.modules`, which forwards to the module of
the calling seat.
"""

import builtins
import linecache
import os
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, resolve_name, spec_from_file_location
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from karty.bots.notebook import NotebookRun, is_notebook
from karty.bots.sources import Sources, is_reserved, read_module
from karty.core.tracebacks import is_library

_SEAT_KEY = "__karty_seat__"
"""The key under which a seat's built-ins hold its `SeatModules`."""
_module_numbers = count()
_strategy_folders: set[str] = set()
"""The strategies' folders that this module has added to `sys.path`."""


class SeatModules:
    """`SeatModules` runs a strategy file, and keeps one seat's copies of the modules it imports.

    Only the user's own modules are copied. An installed library of the same name takes priority.
    """

    def __init__(self, path: str, sources: Sources, *, is_alone: bool = False) -> None:
        """Prepare to load the strategy file at `path`, with its modules' text from `sources`.

        A module that `sources` lacks is read from the disk and added to it. `is_alone` means that
        this is the only seat in its process, which then needs no proxies.
        """
        self._is_notebook = is_notebook(path)
        self.main_name = (
            "__main__" if self._is_notebook else f"karty_strategy_{next(_module_numbers)}"
        )
        """The module name under which the strategy runs.

        A file cannot run under its own name, which may be a library's, such as `random`. A notebook
        runs as `__main__`, as it does in Jupyter.
        """
        self.path, self._sources, self._is_alone = path, sources, is_alone
        self._folder = str(Path(path).absolute().parent)
        self.loaded: dict[str, ModuleType] = {}
        """The seat's own modules that have been run so far, by name."""
        self._builtins = vars(builtins) | {"__import__": self._import, _SEAT_KEY: self}
        self._roots: list[str] = []
        self._provided: dict[tuple[object, ...], bool] = {}
        if self._folder not in sys.path:  # Processes that the strategy starts need the folder.
            sys.path.append(self._folder)
            _strategy_folders.add(self._folder)
        self._earlier_path = set(sys.path)
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)

    def run_main(self, source: str) -> ModuleType:
        """Run `source`, the text of the strategy file or notebook, and return its module."""
        module = sys.modules[self.main_name] = ModuleType(self.main_name)
        vars(module).update(__file__=self.path, __builtins__=self._builtins)
        stem = Path(self.path).stem
        if not is_installed(stem) and not self._is_notebook:
            self.loaded[stem] = module
        try:
            if self._is_notebook:
                NotebookRun(vars(module), self._reload).run(source, self.path)
            else:
                exec(_compiled(source, self.path), vars(module))
        finally:
            # The folders that the strategy added to `sys.path` are for this seat alone.
            self._roots, added = self._search_path(), self._added_path()
            sys.path[:] = [entry for entry in sys.path if entry not in added]
        return module

    def provides(self, name: str) -> bool:
        """Return whether the module, or its top-level package, is one of this seat's own."""
        top = name.partition(".")[0]
        if top in self.loaded:
            return True
        if not top or is_reserved(top):
            return False
        key = (top, _is_taken_by_a_seat(top), *sys.path)
        if key not in self._provided:
            own = None if is_installed(top) else self.find(top)
            # As in Python, a folder without an __init__.py gives way to any real module.
            self._provided[key] = bool(own and (own.origin or not _is_on_shared_path(top)))
        return self._provided[key]

    def load(self, name: str) -> ModuleType:
        """Return this seat's module of the given name, and run it first if it is not loaded yet."""
        parent, _, tail = name.rpartition(".")
        package = self.load(parent) if parent else None
        if name in self.loaded:
            self._publish(name)
            return self.loaded[name]
        spec = self.find(name)
        if spec is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.loaded[name] = module_from_spec(spec)
        vars(module)["__builtins__"] = self._builtins
        published = self._publish(name)
        try:
            if spec.loader is not None:
                spec.loader.exec_module(module)
        except BaseException:
            del self.loaded[name]
            if self._is_alone:
                sys.modules.pop(name, None)
            raise
        if sys.modules.get(name, published) is not published:  # The module replaced itself.
            self.loaded[name], sys.modules[name] = sys.modules[name], published
        if package is not None:
            setattr(package, tail, self.loaded[name])
        return self.load(name)

    def find(self, name: str) -> ModuleSpec | None:
        """Return the import spec of this seat's module of that name, or None if it has none."""
        parent, _, tail = name.rpartition(".")
        roots = getattr(self.load(parent), "__path__", ()) if parent else self._search_path()
        # A proxy keeps an ordinary import from searching the shared path, so search that here.
        if not parent and _is_taken_by_a_seat(name):
            roots = [*roots, *_shared_path()]
        folders = []
        for root in roots:
            base = Path(root, tail).absolute()
            key = self._source_key(base)
            for ending in ("/__init__.py", ".py"):
                if key + ending in self._sources:
                    return self._source_spec(name, Path(f"{base}{ending}"))
            spec = PathFinder.find_spec(name, [str(root)])
            if spec and spec.origin:
                is_source = isinstance(spec.loader, SourceFileLoader)
                return self._source_spec(name, Path(spec.origin)) if is_source else spec
            if spec or any(each.startswith(f"{key}/") for each in self._sources):
                folders.append(str(base))
        if not folders:
            return None
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = folders
        return spec

    def source_of(self, file: Path) -> str:
        """Return the text of a module's file from `sources`, or else from the disk."""
        key = self._source_key(file)
        if key not in self._sources:
            self._sources[key] = read_module(file)
        return self._sources[key]

    def _reload(self, file: Path) -> None:
        """Forget the text of a file that a notebook has written, and rerun its module if loaded."""
        self._sources.pop(self._source_key(file), None)
        for name, module in list(self.loaded.items()):
            if getattr(module, "__file__", None) == str(file):
                try:
                    _TextLoader(name, str(file), self).exec_module(module)
                except Exception:  # The next import of the module raises the error again.
                    del self.loaded[name]
                    sys.modules.pop(name, None)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Serve as this seat's `__import__`: load its own modules, and leave the rest to Python."""
        package = globals.get("__package__") if level and globals else None
        full = resolve_name("." * level + name, package) if package else name
        top = full.partition(".")[0]
        if not self.provides(top):
            if _belongs_to_another_seat(top):
                raise ModuleNotFoundError(f"No module named {top!r}", name=top)
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = self.load(full)
        if not fromlist:
            return self.load(top)
        for member in getattr(module, "__all__", ()) if "*" in fromlist else fromlist:
            if not hasattr(module, member) and self.find(f"{full}.{member}"):
                self.load(f"{full}.{member}")
        return module

    def _publish(self, name: str) -> ModuleType:
        """Put this seat's module, or a proxy for it, in `sys.modules`, and return that entry."""
        if self._is_alone:
            sys.modules[name] = self.loaded[name]
            return self.loaded[name]
        if name not in _proxies or sys.modules.get(name) is not _proxies[name].proxy:
            _proxies[name] = _ProxyEntry(name)
        _proxies[name].latest = self.loaded[name]
        return _proxies[name].proxy

    def _added_path(self) -> list[str]:
        """Return the folders, other than libraries, that the strategy has added to `sys.path`."""
        known = self._earlier_path | _strategy_folders
        return [entry for entry in sys.path if entry not in known and not is_library(str(entry))]

    def _search_path(self) -> list[str]:
        """Return the folders in which this seat's own top-level modules are looked for."""
        own = [self._folder, *self._added_path()]
        now = [str(entry) for entry in sys.path if entry in own]
        return list(dict.fromkeys([*self._roots, *now, self._folder]))

    def _source_spec(self, name: str, file: Path) -> ModuleSpec | None:
        """Return an import spec that loads the file from the text that this seat holds."""
        return spec_from_file_location(name, file, loader=_TextLoader(name, str(file), self))

    def _source_key(self, path: Path) -> str:
        """Return a file's key in `sources`, which is its path from the strategy's folder."""
        try:
            return os.path.relpath(path, self._folder).replace(os.sep, "/")
        except ValueError:  # The file is on another Windows drive.
            return str(path)


def withdraw_proxies() -> None:
    """Remove all proxies from `sys.modules`, and restore the modules that they displaced.

    A seat's next import puts its proxy back.
    """
    while _proxies:
        name, entry = _proxies.popitem()
        if sys.modules.get(name) is entry.proxy:
            del sys.modules[name]
            if entry.displaced is not None:
                sys.modules[name] = entry.displaced


class _TextLoader(SourceFileLoader):
    """A `_TextLoader` runs a module from the text that came with the strategy.

    Data files are read from the disk as usual.
    """

    def __init__(self, name: str, path: str, seat: SeatModules) -> None:
        """Set up a loader for the module `name` at `path`, whose text `seat` supplies."""
        super().__init__(name, path)
        self._seat = seat

    def get_code(self, fullname: str) -> CodeType:
        """Compile the module from the seat's copy of its text, never from cached bytecode."""
        return _compiled(self._seat.source_of(Path(self.path)), self.path)


class _ProxyEntry:
    """A `_ProxyEntry` puts a proxy under `name` in `sys.modules`, and remembers what was there."""

    def __init__(self, name: str) -> None:
        """Put a proxy for the module `name` in `sys.modules`, and remember what it displaces."""
        self.displaced = sys.modules.get(name)
        self.latest: ModuleType | None = None
        """The module last published, used when the caller is no seat, as in a library's thread."""

        def target() -> object:
            """Return the module that the name means for the calling code, or None."""
            seat = _calling_seat()
            if seat is None or not seat.provides(name):
                return self.displaced or (None if seat else self.latest)
            return seat.load(name) if name in seat.loaded or seat.find(name) else None

        class Proxy(ModuleType):
            """A `Proxy` forwards all use of its attributes to the calling seat's module."""

            def __getattribute__(self, attribute: str) -> Any:
                return getattr(target(), attribute)

            def __setattr__(self, attribute: str, value: object) -> None:
                setattr(target(), attribute, value)

        self.proxy = sys.modules[name] = Proxy(name)


class _SeatFinder:
    """The `_SeatFinder` serves imports that a library, such as `importlib`, makes for a seat."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """Return the spec of the calling seat's own module, or None to leave the name to Python."""
        seat = None if is_reserved(name.partition(".")[0]) else _calling_seat()
        spec = seat.find(name) if seat and seat.provides(name) else None
        if spec is not None:
            spec.loader, spec.loader_state = self, seat  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make an empty placeholder: an import returns what ends up in `sys.modules`."""

    def exec_module(self, placeholder: ModuleType) -> None:
        """Load the seat's module in place of the placeholder or, for a reload, into it."""
        spec = placeholder.__spec__
        assert spec is not None
        seat: SeatModules = spec.loader_state
        if placeholder is seat.loaded.get(spec.name) or sys.modules.get(spec.name) is None:
            # This is a reload, or a module that the user makes by hand from its spec.
            vars(placeholder)["__builtins__"] = seat._builtins
            _TextLoader(spec.name, spec.origin or "", seat).exec_module(placeholder)
        else:
            del sys.modules[spec.name]
            seat.load(spec.name)


_FINDER: Any = _SeatFinder()
_proxies: dict[str, _ProxyEntry] = {}


def _calling_seat() -> SeatModules | None:
    """Return the modules of the seat whose code is nearest on the call stack, if any is."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and _SEAT_KEY not in frame.f_builtins:
        frame = frame.f_back
    return frame.f_builtins[_SEAT_KEY] if frame else None


def is_installed(top: str) -> bool:
    """Return whether this top-level name belongs to Python, to karty or to an installed library."""
    libraries = [entry for entry in sys.path if is_library(str(entry))]
    return is_reserved(top) or bool(getattr(PathFinder.find_spec(top, libraries), "origin", None))


def _shared_path() -> list[str]:
    """Return `sys.path` without the strategies' folders."""
    return [entry for entry in sys.path if entry not in _strategy_folders]


def _is_on_shared_path(top: str) -> bool:
    """Return whether `sys.path` has this top-level module outside the strategies' folders."""
    return bool(getattr(PathFinder.find_spec(top, _shared_path()), "origin", None))


def _is_taken_by_a_seat(name: str) -> bool:
    """Return whether `sys.modules` has nothing but some seat's module under this name."""
    return name in _proxies and _proxies[name].displaced is None


def _belongs_to_another_seat(top: str) -> bool:
    """Return whether an ordinary import would find only another strategy's module."""
    if _is_taken_by_a_seat(top):
        return True
    if top in sys.modules or is_reserved(top) or _is_on_shared_path(top):
        return False
    return bool(getattr(PathFinder.find_spec(top, list(_strategy_folders)), "origin", None))


def _compiled(source: str, path: str) -> CodeType:
    """Compile the source, and register its text for tracebacks under `path`."""
    # Tracebacks then quote this very text, whatever the encoding and on whichever machine.
    linecache.cache[path] = (len(source), None, [f"{line}\n" for line in source.split("\n")], path)
    return _code_of(source, path)


@lru_cache(maxsize=256)
def _code_of(source: str, path: str) -> CodeType:
    """Compile the source. The code is kept, since a file may run again for each block."""
    return compile(source, path, "exec", dont_inherit=True)
