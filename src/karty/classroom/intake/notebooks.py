"""This module reads the Python code in a student's files, above all in Jupyter notebooks."""

import ast
import re
import warnings
from pathlib import Path

from karty.bots.notebook import CELL_HEADING, WrittenFile, cells_of, is_notebook
from karty.bots.sources import syntax_tree
from karty.core.errors import InputError
from karty.core.files import read_text
from karty.text.translation import translatable

PYTHON = (".py", ".ipynb")
_MOST_MEGABYTES = 20
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*")
"""These cell magics run the rest of their cell as ordinary Python."""
_BARE_MAGIC = re.compile(
    r"^(?=(?:pip|conda|mamba|uv|cd|ls|cat|mkdir|run|time|timeit|matplotlib|load_ext) +[\w.'\"~/-]"
    r"|(?:ls|pwd|who|whos) *$)",
    re.MULTILINE,
)
"""IPython takes these commands for magics, though they have no % sign."""


def source_of(path: Path) -> str:
    """Return a file's code. In a notebook, each cell gets a heading and magics become calls."""
    if not path.is_file():  # Opening a named pipe would wait for ever.
        raise InputError(translatable("intake.not_a_file", name=str(path)))
    if not is_notebook(path.name):
        return read_text(path, "strategy file")
    cells = _code_cells(path)
    return "".join(CELL_HEADING.format(number) + _python_of(cells[number]) for number in cells)


def sources_to_search(name: str, source: str) -> dict[str, str]:
    """Return the code in which to look for classes, by its path.

    A module that a notebook writes is listed under the notebook, as in `work.ipynb/bot.py`.
    """
    if not is_notebook(name):
        return {name: source}
    # A syntax error in one cell must not hide the classes in the others.
    cells = [
        CELL_HEADING.format(number) + code
        for number, code in cells_of(source)
        if syntax_tree(code) or re.search(r"(?m)^class ", code)
    ]
    written = {f"{name}/{file}": text for file, text in written_modules(source).items()}
    return {name: "".join(cells), **written}


def written_modules(source: str) -> dict[str, str]:
    """Return the last text of each Python file that a notebook's `%%writefile` cells make."""
    modules: dict[str, str] = {}
    for _, code in cells_of(source):
        match getattr(syntax_tree(code), "body", ()):
            case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), arguments))]:
                match [getattr(each, "value", None) for each in arguments]:
                    case ["writefile" | "file", str(options), str(text)]:
                        file = WrittenFile.of(options, text)
                        earlier = modules.get(file.name, "") if file.is_appended else ""
                        modules[file.name] = earlier + text
    return {name: text for name, text in modules.items() if name.endswith(".py")}


def place_in(source: str, line: int) -> str:
    """Say where a line of a file's code is, as in `line 7` or `cell 3, line 2`."""
    if cells := cells_of("".join(source.splitlines(keepends=True)[:line])):
        number, code = cells[-1]
        return translatable("intake.cell_line", cell=number, line=len(code.splitlines()))
    return translatable("intake.line", line=line)


def _code_cells(path: Path) -> dict[int, str]:
    """Return the source of each code cell, keyed by its place among all cells, counted from 1."""
    import nbformat

    text = read_text(path, "notebook", _MOST_MEGABYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        cells = enumerate(notebook.cells, 1)
        return {number: str(cell.source) for number, cell in cells if cell.cell_type == "code"}
    except Exception:  # What nbformat raises depends on which part is damaged.
        raise InputError(translatable("intake.bad_notebook", name=path.name)) from None


def _python_of(cell: str) -> str:
    """Return a notebook cell as plain Python, with IPython's magics turned into calls."""
    cell = _WRAPPING_MAGIC.sub("pass", cell.replace("\r\n", "\n"))
    is_python = syntax_tree(cell) and not _BARE_MAGIC.match(cell.strip())
    if not is_python:
        from IPython.core.inputtransformer2 import TransformerManager

        transform = TransformerManager().transform_cell  # type: ignore[no-untyped-call]
        try:
            plain = transform(cell)
            is_plain = syntax_tree(plain) and not _BARE_MAGIC.match(plain)
            cell = plain if is_plain else transform(_BARE_MAGIC.sub("%", cell))
        except (SyntaxError, RuntimeError):  # Running the cell will name the mistake.
            pass
    return cell.removesuffix("\n") + "\n"
