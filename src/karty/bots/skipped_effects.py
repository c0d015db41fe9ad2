"""This module works out what a notebook's statement would have changed, had it not been skipped."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

DEFINITIONS = (ast.ClassDef, ast.FunctionDef)
_OWN_SCOPES = (*DEFINITIONS, ast.Lambda, ast.comprehension)
_MUTATION = re.compile(r"([\w.]+(?:\[.*?\])?)\.(?:add|append|extend|insert|setdefault|update)\(")
_SETTING_BY_NAME = re.compile(
    r"\bsetattr\((\w+),|\bvars\((\w+)\)\.update|\b(\w+)\.__dict__\.update|\bglobals\(\)\.update"
)
_DATA_FILE = re.compile(r"[\w/-]{1,100}\.(?!py$)[a-z]{2,7}")


class SkippedEffects:
    """`SkippedEffects` reads a statement's code to find the variables and files it would write."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        """Prepare to analyse a notebook's statements. `namespace` holds its global variables."""
        self._namespace = namespace
        self._functions: dict[str, ast.FunctionDef] = {}
        """The notebook's own functions and methods, by names such as `fill` and `Bot.keep`."""

    def note_definition(self, statement: ast.stmt) -> None:
        """Remember a function or a class, since its effects belong to a statement that calls it."""
        if isinstance(statement, ast.FunctionDef):
            self._functions[statement.name] = statement
        elif isinstance(statement, ast.ClassDef):
            for method in statement.body:
                if isinstance(method, ast.FunctionDef):
                    self._functions[f"{statement.name}.{method.name}"] = method

    def variables(self, statement: ast.stmt) -> list[str]:
        """Return the text of each variable, item and attribute that the statement may set."""
        found = [*_targets(statement), *self._set_by_name(ast.unparse(statement))]
        for function, receiver in self._called_by(statement):
            own = _local_names(function)
            inside = [each for part in function.body for each in _targets(part)]
            inside = [_as_called_on(receiver, each) for each in inside]
            inside += self._set_by_name(_as_called_on(receiver, ast.unparse(function)))
            found += [each for each in inside if re.split(r"\W", each)[0] not in own]
        return found

    def new_files(self, statement: ast.stmt) -> Iterator[Path]:
        """Yield the files that the statement names, and that do not exist."""
        for code in (statement, *(function for function, _ in self._called_by(statement))):
            for node in ast.walk(code):
                value = node.value if isinstance(node, ast.Constant) else None
                if isinstance(node, ast.Name):
                    value = self._namespace.get(node.id)
                is_file_name = isinstance(value, str | Path) and _DATA_FILE.fullmatch(str(value))
                if is_file_name and not (path := Path(str(value))).exists():
                    yield path

    def _called_by(self, statement: ast.stmt) -> list[tuple[ast.FunctionDef, str]]:
        """Return the notebook's functions that the statement calls, directly or indirectly.

        Each comes with the name of the object that it is called on, or "" if it is not a method.
        """
        reached: list[tuple[Any, str]] = [(statement, "")]
        for code, own_receiver in reached:
            for call in (node for node in ast.walk(code) if isinstance(node, ast.Call)):
                called = _as_called_on(own_receiver, ast.unparse(call.func))
                receiver, _, name = called.rpartition(".")
                function = self._find_function(receiver, name)
                if function and (function, receiver) not in reached:
                    reached.append((function, receiver))
        return reached[1:]

    def _find_function(self, receiver: str, name: str) -> ast.FunctionDef | None:
        """Return the notebook's definition of `receiver.name`, or of `name` with no receiver."""
        if not receiver:
            return self._functions.get(name)
        value = self._namespace.get(receiver)
        kinds = (value if isinstance(value, type) else type(value)).__mro__
        methods = (self._functions.get(f"{kind.__name__}.{name}") for kind in kinds)
        return next(filter(None, methods), None)

    def _set_by_name(self, code: str) -> Iterator[str]:
        """Yield the names that calls such as `setattr(Bot, name, value)` in this code may set.

        Such a call is taken to set every number and string that its object holds.
        """
        for call in _SETTING_BY_NAME.finditer(code):
            owner = call[call.lastindex] if call.lastindex else ""
            values = (
                getattr(self._namespace.get(owner), "__dict__", {}) if owner else self._namespace
            )
            for name, value in values.items():
                if isinstance(value, int | float | str) and not name.startswith("__"):
                    yield f"{owner}.{name}".lstrip(".")


def _as_called_on(receiver: str, code: str) -> str:
    """Return a method's code with the name of its receiver in place of `self` and `cls`."""
    return re.sub(r"\b(self|cls)\b", receiver, code) if receiver else code


def _targets(node: ast.AST) -> Iterator[str]:
    """Yield the text of each variable, item and attribute that this code sets or adds to."""
    if isinstance(getattr(node, "ctx", None), ast.Store) and not isinstance(node, ast.Tuple):
        yield ast.unparse(node)
    elif isinstance(node, ast.Expr) and (call := _MUTATION.match(ast.unparse(node))):
        yield call[1]
    elif not isinstance(node, _OWN_SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _targets(child)


def _local_names(function: ast.FunctionDef) -> set[str]:
    """Return the names of a function's arguments and local variables."""
    nodes = list(ast.walk(function))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (arguments | names) - shared
