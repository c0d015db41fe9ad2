"""A Jupyter notebook as a strategy file: its classes and all that they need, but no experiment."""

import ast
import re
import warnings
from pathlib import Path

from karty.core.errors import InputError
from karty.core.files import read_text

_MOST_MEGABYTES = 20
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_CELLS_OF_PYTHON = ("writefile", "time", "capture")
_LINE_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?(?:%%?[A-Za-z]|![^=]).*", re.MULTILINE)


def notebook_source(path: Path) -> str:
    cells = list(map(_python_of, _code_cells(path)))
    # A cell that does not parse is a slip on the side, unless it holds a class.
    source = "\n".join(cell for cell in cells if parsed(cell) or re.search(r"(?m)^class ", cell))
    if (tree := parsed(source)) is None:
        return source
    lines = source.split("\n")
    kept = dict.fromkeys(line for each in _needed(tree.body) for line in _line_numbers(each))
    return "".join(f"{lines[number]}\n" for number in kept)


def parsed(source: str) -> ast.Module | None:
    """None for code that Python would refuse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _code_cells(path: Path) -> list[str]:
    import nbformat

    text = read_text(path, "notebook", _MOST_MEGABYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        return [str(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    except Exception:  # What nbformat raises depends on which part is damaged.
        raise InputError(f"{path.name} is damaged, or is not a Jupyter notebook.") from None


def _python_of(cell: str) -> str:
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[1] not in _CELLS_OF_PYTHON:
        return ""
    return cell if parsed(cell) else _LINE_MAGIC.sub(r"\1pass", cell)


def _needed(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The classes, and each statement that sets or changes a name which one of those kept uses."""
    kept = {each for each in statements if isinstance(each, ast.ClassDef) or _is_setting(each)}
    changed = {each: _names_changed(each) for each in statements}
    used: set[str] = set()
    news = set(kept)
    while news:
        used |= {name for each in news for name in _global_names(each)}
        news = {each for each in statements if each not in kept and changed[each] & used}
        kept |= news
    return [each for each in statements if each in kept]


def _is_setting(statement: ast.stmt) -> bool:
    """Whether it may matter though it names nothing that is used."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__" or statement.names[0].name == "*"
    return isinstance(statement, ast.Assign) and "as_player" in ast.unparse(statement.value)


def _global_names(statement: ast.stmt) -> set[str]:
    """Those that it reads, but for the variables of its own functions and loops."""
    import symtable

    names: set[str] = set()
    try:
        tables = [symtable.symtable(ast.unparse(statement), "notebook", "exec")]
    except SyntaxError:
        return names
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            is_outer = symbol.is_global() or table.get_type() == "class"
            is_own_loop = table is tables[0] and isinstance(statement, ast.For)
            if symbol.is_referenced() and is_outer and not (is_own_loop and symbol.is_assigned()):
                names.add(symbol.get_name())
    return names


def _names_changed(statement: ast.AST) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.alias(name=name, asname=alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return {re.split(r"\W", ast.unparse(statement))[0]}
        case ast.Expr(
            ast.Call(ast.Attribute(value, "append" | "extend" | "update" | "add" | "sort"))
        ):
            return {re.split(r"\W", ast.unparse(value))[0]}
        case ast.comprehension():
            return set()
    return {name for child in ast.iter_child_nodes(statement) for name in _names_changed(child)}


def _line_numbers(statement: ast.stmt) -> range:
    """Counted from 0, with its decorators."""
    first = min(each.lineno for each in (statement, *getattr(statement, "decorator_list", ())))
    return range(first - 1, statement.end_lineno or first)
