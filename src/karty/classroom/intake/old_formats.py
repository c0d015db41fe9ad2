"""This module matches today's entrants with those stored in a folder of format 1 or 2.

The releases that wrote those formats hashed fewer files, and sometimes entered a different file
from the one that this release chooses. Format 1 also named students differently. A resumed
tournament must go on with the entrants that it began with.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from karty.bots.notebook import is_notebook
from karty.bots.parameters import Variant
from karty.bots.sources import find_sources, import_words
from karty.bots.specs import FilePlayer, ImportedPlayer
from karty.classroom.intake.entrant import Entrant, LeftOut
from karty.classroom.intake.files import files_in, plain_name
from karty.classroom.intake.fingerprints import UNUSABLE, digest, file_digest, file_digests
from karty.classroom.intake.python_work import python_entrant, python_in
from karty.classroom.intake.snapshots import module_files, unusable
from karty.core.advice import option
from karty.core.errors import InputError
from karty.core.files import read_text
from karty.text.plain import one_line
from karty.text.translation import translatable

_FORMAT_2 = "2:"
_UNHASHED_IN_FORMAT_2 = re.compile(r".*\.(log|ipynb)|(.*[/_.-])?logs?([_.-][^/]*|\d*)\.txt", re.I)
_QUOTED_FILE_NAME = re.compile(r"""["'](\w[\w -]{0,100}\.\w{1,10})["']""")
_MOST_LOGS = 3


def match_stored_entrants(
    entrants: Sequence[Entrant], stored: Mapping[str, str]
) -> tuple[list[Entrant], list[LeftOut]]:
    """Return the entrants as an old tournament stored them, and those that must be left out.

    Each entrant that is recognised gets its stored name and fingerprint. Work that the old release
    could not read is left out, since it is too late to enter it.
    """
    unclaimed, found, left_out = dict(stored), [], []
    is_format_2 = any(mark.startswith(_FORMAT_2) for mark in stored.values())
    spoken_for = {name for entrant in entrants for name in _names(entrant)}
    for entrant in entrants:
        own_names = _names(entrant)
        names = [name for name in unclaimed if _comparable_name(name) in own_names]
        garbled = [name for name in unclaimed if _comparable_name(name) not in spoken_for]
        find_versions = _format_2_versions if is_format_2 else _format_1_versions
        versions = dict(find_versions(entrant)) if entrant.is_student else {}
        if name := next((each for each in names or garbled if unclaimed[each] in versions), None):
            then = versions[unclaimed[name]]
            if then.file != entrant.file or then.class_name != entrant.class_name:
                doubt = (
                    f"An earlier karty chose {then.entry}, but this one would not. {_play_anew()}"
                )
                then = replace(then, doubt=doubt)
        elif entrant.is_student and names and all(unclaimed[each] == UNUSABLE for each in names):
            name, late = names[0], unusable("", _too_late()).problem
            then = entrant if entrant.problem else replace(entrant, spec=None, problem=late)
        elif is_format_2 and names and _has_notebook(entrant):
            # The stored hash covers statements that only that release could pick out.
            doubt = f"An earlier karty ran only a part of this notebook. {_play_anew()}"
            name, then = names[0], replace(entrant, doubt=doubt)
        elif not (is_format_2 or names or _was_readable(entrant)):
            left_out.append(LeftOut(entrant.name, _too_late()))
            continue
        else:
            unclaimed.pop(entrant.name, None)
            found.append(entrant)
            continue
        found.append(replace(then, name=name, fingerprint=unclaimed.pop(name)))
    found += [unusable(name, _too_late()) for name, mark in unclaimed.items() if mark == UNUSABLE]
    return found, left_out


def is_unchanged(entrant: Entrant, stored: str) -> bool:
    """Return whether a `stored` fingerprint, of any format, proves that the work is the same."""
    if stored.startswith(_FORMAT_2) and entrant.snapshot:
        hashes = file_digests(Path(entrant.snapshot))
        is_all_hashed = not any(map(_UNHASHED_IN_FORMAT_2.fullmatch, hashes))
        return is_all_hashed and stored == next(_format_2_versions(entrant))[0]
    return stored == entrant.fingerprint


def _format_2_versions(entrant: Entrant) -> Iterator[tuple[str, Entrant]]:
    """Yield each fingerprint that format 2 may have given this work, with the matching entrant."""
    if not entrant.snapshot:
        return
    snapshot = Path(entrant.snapshot)
    hashes = file_digests(snapshot).items()
    hashed = sorted(item for item in hashes if not _UNHASHED_IN_FORMAT_2.fullmatch(item[0]))
    yield _FORMAT_2 + digest([entrant.entered, hashed]), entrant
    for file, source in python_in(snapshot)[0].items():
        for name in ("", *re.findall(r"(?m)^class (\w+)", source)):
            if (file, name, source) != entrant.entered and (snapshot / file).is_file():
                then = python_entrant(snapshot, file, Variant(name or None))
                mark = _FORMAT_2 + digest([(file, name, source), hashed])
                yield mark, replace(then, account=entrant.account, origin=entrant.origin)


def _has_notebook(entrant: Entrant) -> bool:
    """Return whether the work holds a notebook, and no file but a notebook was entered from it."""
    paths = files_in(Path(entrant.snapshot)) if entrant.snapshot else ()
    is_entered = entrant.file is None or ".ipynb" in entrant.file.lower()
    return is_entered and any(is_notebook(path.name) for path in paths)


def _was_readable(entrant: Entrant) -> bool:
    """Return whether format 1 could read this kind of work: a folder or a `.py` file."""
    origin = Path(entrant.origin)
    return origin.is_dir() or origin.suffix.lower() == ".py"


def _names(entrant: Entrant) -> set[str]:
    """Return the names under which an old format may have stored this entrant."""
    origin = Path(entrant.origin)
    return set(map(_comparable_name, (entrant.name, origin.name, origin.stem)))


def _comparable_name(name: str) -> str:
    """Return a name in the form used for comparing: normalised, and without a suffix like `#2`."""
    return re.sub(r"#\d+$", "", one_line(plain_name(name)))


def _format_1_versions(entrant: Entrant) -> Iterator[tuple[str, Entrant]]:
    """Yield each fingerprint that format 1 may have given this work, with the matching entrant."""
    spec, origin = entrant.spec, Path(entrant.origin)
    if isinstance(spec, ImportedPlayer):
        texts = [path.read_bytes().decode("latin-1") for _, path in module_files(spec.module)]
        yield digest([spec.module, spec.class_name, texts[0] if texts else ""]), entrant
    if not entrant.origin:
        return
    named = spec.class_name if isinstance(spec, FilePlayer) else None
    with suppress(InputError):
        for path in files_in(origin) if origin.is_dir() else [origin]:
            if path.suffix.lower() == ".py":
                with suppress(InputError):
                    yield from _versions_of_file(entrant, path, named)


def _versions_of_file(
    entrant: Entrant, path: Path, named: str | None
) -> Iterator[tuple[str, Entrant]]:
    """Yield each fingerprint that format 1 may have given this one file, with its entrant."""
    source, origin = read_text(path, "strategy file"), Path(entrant.origin)
    modules = find_sources(path, source)
    helpers: dict[str, str] = {}
    wanted = import_words(source)
    while wanted:
        name = wanted.pop()
        if name not in helpers and f"{name}.py" in modules:
            helpers[name] = modules[f"{name}.py"]
            wanted |= import_words(helpers[name])
    names = sorted(set(_QUOTED_FILE_NAME.findall("".join([source, *helpers.values()]))))
    data = [(name, file_digest(file)) for name in names if (file := path.parent / name).is_file()]
    file = path.relative_to(origin).as_posix() if origin.is_dir() else path.name
    place = file if Path(entrant.snapshot, file).is_file() else path.name
    for class_name in {None, named}:
        spec = FilePlayer(entrant.name, place, source, class_name, modules)
        shown = entrant.class_name if file == entrant.file else class_name
        then = replace(entrant, spec=spec, problem=None, file=file, class_name=shown)
        # A file that the strategy has written since, such as a log, does not count as a change.
        for dropped in range(min(len(data), _MOST_LOGS if len(data) < 20 else 1) + 1):
            for kept in combinations(data, len(data) - dropped):
                yield digest([source, class_name, sorted(helpers.items()), *kept]), then


def _too_late() -> str:
    """Return the reason for leaving out work that an earlier karty could not read."""
    return translatable("intake.too_late", option=option("--out"))


def _play_anew() -> str:
    """Return the advice for work that can be graded only in a new tournament."""
    return f"Give another {option('--out')} to grade it anew."
