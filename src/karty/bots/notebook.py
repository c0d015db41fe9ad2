"""This module runs a notebook's code as "Run All" does, but skips karty's own experiments.

An experiment gives `MISSING` in place of its result. A statement that needs such a value is
skipped, and whatever it would have set becomes `MISSING` too. So a strategy either has the values
that it had in the notebook, or stops with an error that says why.
"""

import ast
import linecache
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import karty
from karty.bots.skipped_effects import DEFINITIONS, SkippedEffects
from karty.core.errors import KartyError
from karty.text.translation import translatable

EXPERIMENTS = tuple(karty.EXPERIMENTS)
CELL_HEADING = "# %% cell {}\n"
"""The line that stands before the code of each cell in a notebook's source text."""
_CELL_HEADING = re.compile(r"^# %% cell (\d+)\n", re.MULTILINE)


class WrittenFile(NamedTuple):
    """A `WrittenFile` describes the file that a `%%writefile` cell writes."""

    name: str
    text: str
    is_appended: bool

    @classmethod
    def of(cls, options: str, text: str) -> "WrittenFile":
        """Read a `%%writefile` cell from its options, which include the file name, and its body."""
        appending = re.compile(r"(^|\s)(-a|--append)(\s|$)")
        return cls(appending.sub("", options).strip(" \"'"), text, bool(appending.search(options)))


class ResultNeededError(KartyError):
    """Some code has used the result of an experiment, or of a shell line, that was not run."""


class _Missing:
    """A `_Missing` stands for a result that was not computed.

    Its attributes, its items and arithmetic on it are missing too. A use that needs the real value,
    such as a comparison, raises `ResultNeededError`.
    """

    def _return_self(self, *_: object, **__: object) -> "_Missing":
        """Return this same missing value, as the result of a call, an index or arithmetic."""
        return self

    def _refuse(self, *_: object) -> NoReturn:
        """Raise `ResultNeededError`, for an operation that needs the real value."""
        raise ResultNeededError(translatable("fault.result_needed"))

    def __getattr__(self, name: str) -> "_Missing":
        """Return this same missing value for any public attribute. Private ones do not exist."""
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __format__(self, _: str) -> str:
        """Return "(not run)", whatever the format specification."""
        return "(not run)"

    __call__ = __getitem__ = __neg__ = __abs__ = __round__ = _return_self
    __add__ = __sub__ = __mul__ = __truediv__ = _return_self
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _return_self
    __bool__ = __len__ = __iter__ = __index__ = __hash__ = _refuse
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse


MISSING = _Missing()


class _MissingFiles:
    """`_MissingFiles` tracks the files that skipped statements would have written.

    The files exist, but reading one raises `ResultNeededError`.
    """

    def __init__(self) -> None:
        """Start with no missing files. The audit hook is installed when the first is added."""
        self._paths: set[Path] = set()
        self._is_watching = False

    def add(self, paths: Iterable[Path]) -> None:
        """Create these files empty, and start watching for attempts to read them."""
        for path in paths:
            with suppress(OSError):
                path.touch()
                self._paths.add(path.absolute())
        if self._paths and not self._is_watching:
            self._is_watching = True
            sys.addaudithook(self._watch)

    def _watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Act as an audit hook that refuses to read a missing file until it has been written."""
        if event == "open" and isinstance(arguments[0], str | Path):
            path, flags = Path(arguments[0]).absolute(), arguments[2]
            if flags & (os.O_WRONLY | os.O_RDWR):
                self._paths.discard(path)
            elif path in self._paths:
                raise ResultNeededError(translatable("fault.result_needed"))


class NotebookRun:
    """A `NotebookRun` runs one notebook, and stands in for IPython when the code calls a magic."""

    def __init__(self, namespace: dict[str, Any], on_written: Callable[[Path], None]) -> None:
        """Prepare to run in `namespace`. `on_written` is called with each `%%writefile` file."""
        self._namespace, self._on_written = namespace, on_written
        self._effects, self._missing_files = SkippedEffects(namespace), _MissingFiles()
        self._skipped_calls = 0
        self._is_running = False
        namespace.update(get_ipython=lambda: self, display=print)

    def run(self, source: str, path: str) -> None:
        """Run the notebook's cells in order, statement by statement, with experiments skipped."""
        for name in EXPERIMENTS:
            setattr(karty, name, self._stand_in_for(name))
        self._is_running = True
        for number, code in cells_of(source):
            place = f"{path}, cell {number}"
            linecache.cache[place] = (len(code), None, code.splitlines(keepends=True), place)
            for statement in ast.parse(code, place).body:
                self._run_statement(statement, place)
        self._is_running = False

    def run_line_magic(self, name: str, line: str) -> object:
        """Carry out `%run` of a Python file, `%env` or `%time`, and skip any other line magic."""
        if name == "run" and line.strip().endswith(".py"):
            line = f"from {Path(line.split()[-1]).stem} import *"
        elif name == "env" and (setting := re.fullmatch(r"(\w+)(?: *= *| +)(.*)", line.strip())):
            os.environ[setting[1]] = setting[2]
            return None
        elif name != "time":
            return self.system()
        try:
            code = compile(line, f"%{name}", "eval")
        except SyntaxError:
            code = compile(line, f"%{name}", "exec")
        return eval(code, self._namespace)

    def run_cell_magic(self, name: str, options: str, text: str) -> None:
        """Carry out a `%%writefile` cell, and ignore any other cell magic."""
        if name in ("writefile", "file"):
            written = WrittenFile.of(options, text)
            with Path(written.name).open("a" if written.is_appended else "w", -1, "utf-8") as file:
                file.write(written.text)
            invalidate_caches()
            self._on_written(Path(written.name).absolute())

    def system(self, *_: object, **__: object) -> _Missing:
        """Skip a shell line or an experiment: count the call, and return `MISSING`."""
        self._skipped_calls += 1
        return MISSING

    getoutput = set_next_input = system

    def _stand_in_for(self, name: str) -> Callable[..., object]:
        """Return a replacement for the experiment `name` that is skipped while the notebook loads.

        Once the notebook has loaded, the replacement runs the real experiment.
        """

        def experiment(*arguments: object, **keywords: object) -> object:
            function: Any = self.system if self._is_running else karty.__getattr__(name)
            return function(*arguments, **keywords)

        return experiment

    def _run_statement(self, statement: ast.stmt, place: str) -> None:
        """Run a statement or, if it depends on a skipped call, mark what it sets as missing."""
        earlier_calls = self._skipped_calls
        self._effects.note_definition(statement)
        if earlier_calls and self._reads_a_missing_value(statement):
            self._mark_as_missing(statement, place)
            return
        try:
            self._execute(statement, place)
        except Exception as error:
            needs_result = isinstance(error, ResultNeededError)
            if isinstance(statement, DEFINITIONS):
                raise
            if not needs_result and self._skipped_calls == earlier_calls:
                raise
            self._mark_as_missing(statement, place)
        if self._skipped_calls > earlier_calls:
            self._missing_files.add(self._effects.new_files(statement))

    def _execute(self, statement: ast.stmt, place: str) -> None:
        """Run one statement in the notebook's namespace. Tracebacks give `place` as its file."""
        future = getattr(self._namespace.get("annotations"), "compiler_flag", 0)
        code = compile(ast.Module([statement], []), place, "exec", future, dont_inherit=True)
        exec(code, self._namespace)

    def _reads_a_missing_value(self, statement: ast.stmt) -> bool:
        """Return whether the statement reads a variable that holds a skipped call's result.

        A definition of a function or a class never counts, nor does a variable that the statement
        itself sets.
        """
        if isinstance(statement, DEFINITIONS):
            return False
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        own = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
        own |= {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
        read = {node.id for node in names} - own
        return any(_holds_missing(self._namespace.get(name)) for name in read)

    def _mark_as_missing(self, statement: ast.stmt, place: str) -> None:
        """Mark as missing the variables and files that a skipped statement would have written."""
        self._missing_files.add(self._effects.new_files(statement))
        for target in self._effects.variables(statement):
            with suppress(Exception):  # A target may itself depend on what was skipped.
                self._execute(ast.parse(f"{target} = get_ipython().system()").body[0], place)


def is_notebook(name: str) -> bool:
    """Return whether the file name is a Jupyter notebook's: it ends in `.ipynb`, in any case."""
    return name.lower().endswith(".ipynb")


def cells_of(source: str) -> list[tuple[int, str]]:
    """Return the number and the code of each cell."""
    _, *parts = _CELL_HEADING.split(source)
    return list(zip(map(int, parts[::2]), parts[1::2], strict=True))


def cell_in(traceback: str) -> str | None:
    """Return the number of the cell that was running, if the traceback comes from a notebook."""
    found = re.search(r'\.ipynb, cell (\d+)", line', traceback, re.IGNORECASE)
    return found[1] if found else None


def _holds_missing(value: object, depth: int = 3) -> bool:
    """Return whether the value is `MISSING`, or contains it within `depth` levels of nesting."""
    if depth and isinstance(value, list | tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        return any(_holds_missing(item, depth - 1) for item in items)
    return value is MISSING
