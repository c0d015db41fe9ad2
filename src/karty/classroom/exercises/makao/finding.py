"""This module finds the module that is a student's solution to the Makao exercise."""

import re
from pathlib import Path

from karty.bots.parameters import Variant
from karty.bots.specs import FilePlayer, ProgramPlayer
from karty.classroom.exercises.finding import SolutionSnapshots, own_modules
from karty.classroom.exercises.makao.evaluation import INTERFACE
from karty.classroom.intake.choice import DoubtError, short_list
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.python_work import python_entrant, python_in
from karty.core.errors import InputError

_DEFINITION = re.compile(rf"^(?:class +|def +|(?=\w+ *=))({'|'.join(INTERFACE)})\b", re.MULTILINE)
"""This finds the interface's names without parsing, which a broken file would not survive."""


class ModuleSnapshots(SolutionSnapshots):
    """`ModuleSnapshots` enters the Python file that defines or imports a solution's classes."""

    def holds_work(self, path: Path) -> bool:
        """Return whether this file, or any file in this folder, defines a `Deck`."""
        return any("Deck" in _DEFINITION.findall(source) for _, source in self._code_in(path))

    def of_command(self, spec: ProgramPlayer) -> Entrant:
        """Refuse a command, since this exercise is a Python module."""
        raise InputError(self._say("makao_exercise.python_only"))

    def _chosen_from(self, snapshot: Path, names: list[str], wanted: str | None) -> Entrant:
        """Return the entrant for the file through which all the solution's parts are reached."""
        sources, errors = python_in(snapshot)
        candidates = self._candidates(sources, wanted)
        parts = {name: _parts_reached(snapshot, name, sources[name]) for name in candidates}
        if errors and not any(parts.values()):
            raise next(iter(errors.values()))
        if not any(parts.values()) and len(candidates) != 1:
            raise InputError(self._say("makao_exercise.no_module", files=short_list(names)))
        widest = [name for name in parts if not any(parts[name] < each for each in parts.values())]
        if len({frozenset(parts[name]) for name in widest}) > 1:
            definitions = set().union(*(parts[name] for name in widest))
            if len(definitions) == len({part for part, _ in definitions}):
                raise DoubtError(self._say("makao_exercise.scattered", files=short_list(widest)))
            raise self._doubt(widest)
        # Of the files that reach the same parts, one may only start a game, or lack some names.
        own_name = self._exercise.skeleton("python")[0]
        file = max(widest, key=lambda name: (Path(name).name == own_name, *_fitness(sources[name])))
        entrant = python_entrant(snapshot, file, Variant())
        assert isinstance(entrant.spec, FilePlayer)
        self._check_is_own_work({file: sources[file], **entrant.spec.modules}, names)
        return entrant


def _parts_reached(snapshot: Path, name: str, source: str) -> set[tuple[str, str]]:
    """Return the interface's names that a file defines or may import, each with its file's code."""
    modules = own_modules(snapshot / name, source)
    return {
        (part, text) for text in (source, *modules.values()) for part in _DEFINITION.findall(text)
    }


def _fitness(source: str) -> tuple[int, int]:
    """Return how many of the interface's names a file seems to have, and how many it defines."""
    has_all = bool(re.search(r"import +\*", source))
    mentioned = sum(has_all or bool(re.search(rf"\b{name}\b", source)) for name in INTERFACE)
    return mentioned, len(_DEFINITION.findall(source))
