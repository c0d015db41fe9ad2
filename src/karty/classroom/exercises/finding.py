"""This module holds what both games' exercises share in finding a solution among some files."""

import ast
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from karty.bots.sources import Sources, find_sources, import_words, nodes_in, read_module
from karty.catalogue import GAMES
from karty.catalogue.definition import GameDefinition
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.intake.choice import DoubtError, is_named, is_test_file, short_list
from karty.classroom.intake.classes import GAME_MODULES
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.classroom.intake.files import listing
from karty.classroom.intake.notebooks import source_of
from karty.classroom.intake.snapshots import Snapshots
from karty.core.advice import option
from karty.core.errors import InputError
from karty.core.tracebacks import is_karty
from karty.text.translation import say


class SolutionSnapshots(Snapshots):
    """`SolutionSnapshots` makes entrants of solutions to an exercise, rather than of strategies."""

    sought = "solutions"

    def __init__(
        self, exercise: Exercise, game: GameDefinition, options: IntakeOptions, workspace: Path
    ) -> None:
        """Prepare to copy solutions of this exercise into `workspace`."""
        super().__init__(game, options, workspace)
        self._exercise, self._say = exercise, partial(say, exercise.words)

    def neighbours(self, path: Path) -> dict[str, Path]:
        """Return the files that a loose Python file needs, with any `karty` of its own."""
        modules = own_modules(path, source_of(path))
        return super().neighbours(path) | {name: path.parent / name for name in modules}

    def _of_copy(self, snapshot: Path, wanted: str | None) -> Entrant:
        """Return the entrant for a snapshot. A lone zip's name is left out of its files' paths."""
        match listing(snapshot):
            case [only] if only.is_dir() and only.suffix.lower() == ".zip":
                snapshot = only
        return super()._of_copy(snapshot, wanted)

    def _candidates(self, sources: Mapping[str, str], wanted: str | None) -> list[str]:
        """Return the files that may be the solution: those that `wanted` names, or else most.

        Tests, unchanged skeletons and other games' files are left out, if there is anything else.
        """
        file = (wanted or "").partition(":")[0]
        names = [name for name in sources if file and is_named(name, file)] or list(sources)
        other_games = {game.name for game in GAMES} - {self._game.name}
        reasons_to_pass_over: list[Callable[[str], bool]] = [
            is_test_file,
            lambda name: self._exercise.is_skeleton(sources[name]),
            lambda name: Path(name).stem.lower() in other_games,
        ]
        for is_passed_over in reasons_to_pass_over:
            names = [name for name in names if not is_passed_over(name)] or names
        return names

    def _doubt(self, names: list[str]) -> DoubtError:
        """Return the error for work in which each of these files could be the solution."""
        named = option("--file", names[0])
        return DoubtError(self._say("exercise.several", files=short_list(names), named=named))

    def _check_is_own_work(self, sources: Mapping[str, str], names: list[str]) -> None:
        """Refuse Python code that imports karty's games, unless `names` has modules so called."""
        for module in GAME_MODULES:
            is_own = any(module.replace(".", "/") in name for name in names)
            for file, source in () if is_own else sources.items():
                if any(f"{each}.".startswith(f"{module}.") for each in _module_names(source)):
                    blanks = {"file": file, "module": module, "game": self._game.name}
                    raise InputError(self._say("exercise.ready_made", **blanks))


def own_modules(path: Path, source: str) -> Sources:
    """Return the text of each module that a file imports from its folder, as `find_sources` does.

    A solution needs nothing of this library, so it may have its own `karty`: Polish for "cards".
    """
    modules, folder = find_sources(path, source), path.parent
    if any("karty" in import_words(text) for text in (source, *modules.values())):
        for file in (*folder.glob("karty.py"), *folder.glob("karty/**/*.py")):
            if not is_karty(str(file.resolve())):
                text = modules[file.relative_to(folder).as_posix()] = read_module(file)
                modules |= find_sources(path, text)
    return modules


def _module_names(source: str) -> list[str]:
    """Return the dotted names that the code imports, or holds in quotes and so may import."""
    names = []
    for node in nodes_in(source):
        match node:
            case ast.Import(aliases):
                names += [alias.name for alias in aliases]
            case ast.ImportFrom(module, aliases):
                names += [f"{module}.{alias.name}" for alias in aliases]
            case ast.Constant(str(text)):
                names.append(text)
    return names
