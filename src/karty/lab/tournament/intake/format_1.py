"""Finding again the entrants of a folder of format 1.

Its release named students differently, hashed fewer files, and at times entered another file than
is chosen now. A resumed tournament must go on with what it began with.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from karty.bots.sources import find_sources, import_words
from karty.bots.specs import FilePlayer, ImportedPlayer
from karty.core.errors import InputError
from karty.core.files import read_text
from karty.lab.tournament.intake.entrant import Entrant, LeftOut
from karty.lab.tournament.intake.files import files_in, plain_name
from karty.lab.tournament.intake.fingerprints import UNUSABLE, digest, file_digest
from karty.lab.tournament.intake.snapshots import module_files, unusable
from karty.text.plain import one_line

_QUOTED_FILE_NAME = re.compile(r"""["'](\w[\w -]{0,100}\.\w{1,10})["']""")
_MOST_LOGS = 3
_TOO_LATE = "It could not be read when this tournament began. Give another --out to enter it."


def as_begun(
    entrants: Sequence[Entrant], stored: Mapping[str, str]
) -> tuple[list[Entrant], list[LeftOut]]:
    """The entrants under their stored names and fingerprints, where those fit; and latecomers."""
    unclaimed, found, left_out = dict(stored), [], []
    for entrant in entrants:
        own_names = _names(entrant)
        names = [name for name in unclaimed if re.sub(r"#\d+$", "", name) in own_names]
        versions = dict(_versions(entrant)) if entrant.is_student else {}
        if name := next((each for each in names if unclaimed[each] in versions), None):
            mark = unclaimed.pop(name)
            found.append(replace(versions[mark], name=name, fingerprint=mark))
        elif entrant.is_student and names and all(unclaimed[each] == UNUSABLE for each in names):
            del unclaimed[names[0]]
            found.append(replace(unusable(names[0], _TOO_LATE), id=entrant.id))
        elif not names and entrant.origin and not _was_readable(Path(entrant.origin)):
            left_out.append(LeftOut(entrant.name, _TOO_LATE))
        else:
            unclaimed.pop(entrant.name, None)
            found.append(entrant)
    found += [unusable(name, _TOO_LATE) for name, mark in unclaimed.items() if mark == UNUSABLE]
    return found, left_out


def _was_readable(origin: Path) -> bool:
    return origin.is_dir() or origin.suffix.lower() == ".py"


def _names(entrant: Entrant) -> set[str]:
    origin = Path(entrant.origin)
    names = (entrant.name, origin.name, origin.stem)
    return {re.sub(r"#\d+$", "", one_line(plain_name(name))) for name in names}


def _versions(entrant: Entrant) -> Iterator[tuple[str, Entrant]]:
    """Each fingerprint that format 1 may have had for this work, with what it entered then."""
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
        # A file that the strategy has written since is no change.
        for dropped in range(min(len(data), _MOST_LOGS if len(data) < 20 else 1) + 1):
            for kept in combinations(data, len(data) - dropped):
                yield digest([source, class_name, sorted(helpers.items()), *kept]), then
