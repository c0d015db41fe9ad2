"""What a notebook's statement would have changed, had it not been skipped."""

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
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self.functions: dict[str, ast.FunctionDef] = {}
        """The notebook's own functions, whose effects belong to a statement that calls them."""

    def variables(self, statement: ast.stmt) -> list[str]:
        """Return the text of each variable, item and attribute that the statement may set."""
        found = [*_targets(statement), *self._set_by_name(statement)]
        for function in self._called_by(statement):
            own = _local_names(function)
            inside = [each for part in function.body for each in _targets(part)]
            inside += self._set_by_name(function)
            found += [each for each in inside if re.split(r"\W", each)[0] not in own]
        return found

    def new_files(self, statement: ast.stmt) -> Iterator[Path]:
        """Yield the files that the statement names, and that do not exist."""
        for code in (statement, *self._called_by(statement)):
            for node in ast.walk(code):
                value = node.value if isinstance(node, ast.Constant) else None
                if isinstance(node, ast.Name):
                    value = self._namespace.get(node.id)
                is_file_name = isinstance(value, str | Path) and _DATA_FILE.fullmatch(str(value))
                if is_file_name and not (path := Path(str(value))).exists():
                    yield path

    def _called_by(self, statement: ast.stmt) -> list[ast.FunctionDef]:
        reached: list[Any] = [statement]
        for code in reached:
            calls = (node.func for node in ast.walk(code) if isinstance(node, ast.Call))
            for called in calls:
                function = self.functions.get(getattr(called, "id", ""))
                if function and function not in reached:
                    reached.append(function)
        return reached[1:]

    def _set_by_name(self, code: ast.AST) -> Iterator[str]:
        """A call such as `setattr(Bot, name, value)` may set any plain value of its object."""
        for call in _SETTING_BY_NAME.finditer(ast.unparse(code)):
            owner = call[call.lastindex] if call.lastindex else ""
            values = (
                getattr(self._namespace.get(owner), "__dict__", {}) if owner else self._namespace
            )
            for name, value in values.items():
                if isinstance(value, int | float | str) and not name.startswith("__"):
                    yield f"{owner}.{name}".lstrip(".")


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
    nodes = list(ast.walk(function))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (arguments | names) - shared
