"""This module makes an entrant from a Python file or a notebook in a snapshot of some work."""

import ast
import filecmp
from pathlib import Path, PurePosixPath

from karty.bots.notebook import CELL_HEADING, cells_of, is_notebook
from karty.bots.parameters import Variant
from karty.bots.sources import find_sources, is_reserved, nodes_in
from karty.bots.specs import FilePlayer
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.files import files_in
from karty.classroom.intake.fingerprints import fingerprint
from karty.classroom.intake.notebooks import (
    PYTHON,
    source_of,
    sources_to_search,
    written_modules,
)
from karty.core.errors import InputError
from karty.text.plain import one_line
from karty.text.translation import translatable


def python_in(snapshot: Path) -> tuple[dict[str, str], dict[str, InputError]]:
    """Return the code of each Python file by its path, and the error of each that is unreadable."""
    sources: dict[str, str] = {}
    errors = {}
    for path in files_in(snapshot):
        name = path.relative_to(snapshot).as_posix()
        if path.suffix.lower() in PYTHON:
            try:
                sources |= sources_to_search(name, source_of(path))
            except InputError as error:
                errors[name] = error
    return sources, errors


def python_entrant(snapshot: Path, file: str, variant: Variant) -> Entrant:
    """Return an unnamed entrant that plays the class `variant` from this file of the snapshot.

    The `file` may be a module that a notebook writes, as in `work.ipynb/bot.py`.
    """
    named = snapshot / file
    path = next(each for each in (named, *named.parents) if each.is_file())
    source, folder = source_of(path), path.parent
    entered = file, str(variant), source
    if path != named:
        last_cell = CELL_HEADING.format(cells_of(source)[-1][0])
        source += last_cell + _import_line(named, path, variant)
    elif variant.class_name and (root := import_root(path, source, snapshot)):
        path, source = root / "karty_entry.py", _import_line(path, root, variant)
    written = written_modules(source) if is_notebook(path.name) else {}
    modules = {key: text for key, text in find_sources(path, source).items() if key not in written}
    relative, working = (each.relative_to(snapshot).as_posix() for each in (path, folder))
    spec = FilePlayer("", relative, source, str(variant) or None, modules, working)
    return Entrant(
        "",
        fingerprint(snapshot, entered),
        spec,
        snapshot=str(snapshot),
        file=one_line(file),
        class_name=spec.class_name,
        entered=entered,
        doubt=_doubt_about_data(snapshot, folder, "".join([source, *modules.values()])),
    )


def _import_line(path: Path, root: Path, variant: Variant) -> str:
    """Return code that imports the class, also from a file whose name is no identifier."""
    module = ".".join(path.relative_to(root).with_suffix("").parts)
    name = variant.class_name or "__doc__"  # Without a class, importing says what is wrong.
    return f"{name} = __import__({module!r}, fromlist=[{name!r}]).{name}\n"


def _doubt_about_data(snapshot: Path, folder: Path, code: str) -> str | None:
    """Return a message if a data path in the code could mean two different files, else None.

    A relative path may lead to one file from the strategy's folder, and to another from a folder
    above it.
    """
    for path in files_in(folder) if "__file__" not in code else ():
        name = PurePosixPath(path.relative_to(folder).as_posix())
        if path.suffix.lower() not in PYTHON and (f"'{name}'" in code or f'"{name}"' in code):
            for above in folder.relative_to(snapshot).parents:
                other = snapshot / above / name
                if other.is_file() and not filecmp.cmp(path, other, shallow=False):
                    first, second = (
                        one_line(each.relative_to(snapshot).as_posix()) for each in (path, other)
                    )
                    blanks = {"name": one_line(str(name)), "first": first, "second": second}
                    return translatable("intake.unclear_data", **blanks)
    return None


def import_root(path: Path, source: str, snapshot: Path) -> Path | None:
    """Return the folder from which the file must be imported if it is in a package, else None."""
    above = [folder for folder in path.parents[1:] if folder.is_relative_to(snapshot)]
    roots = []
    for node in nodes_in(source):
        if isinstance(node, ast.ImportFrom) and node.level:
            roots += above[node.level - 1 :][:1]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            top = (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
            if not is_reserved(top) and not _has_module(path.parent, top):
                roots += [folder for folder in above if _has_module(folder, top)][:1]
    root = min(roots, key=lambda folder: len(folder.parts), default=None)
    parts = path.relative_to(root).with_suffix("").parts if root else ()
    return root if path.suffix == ".py" and all(map(str.isidentifier, parts)) else None


def _has_module(folder: Path, name: str) -> bool:
    """Return whether the folder holds a subfolder or a `.py` file of this name."""
    return (folder / name).is_dir() or (folder / f"{name}.py").is_file()
