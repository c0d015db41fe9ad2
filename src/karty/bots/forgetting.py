"""This module makes a player that runs in this process forget the games that it has played.

A player forgets by being made again. That can be slow, so it is left out where snapshots show that
nothing has changed since the player was made.
"""

import os
from collections.abc import Callable
from enum import IntEnum

from karty.bots.loader import instance_of, strategy_of
from karty.bots.snapshot import Snapshot
from karty.bots.specs import FilePlayer, GivenPlayer, ImportedPlayer, PlayerSpec, ProgramPlayer
from karty.catalogue.definition import GameDefinition
from karty.compiled.lockstep.tables import is_batched_policy


class Memory(IntEnum):
    """`Memory` says what a player has kept from its games."""

    NONE = 0
    OWN = 1
    """It has kept something that it loses when it is made again."""
    SHARED = 2
    """It changes what making it again must not undo: a file, or a variable of the caller's."""


class LoadedPlayer:
    """A `LoadedPlayer` holds a player's strategy. This base class keeps the same one for ever."""

    can_forget = False

    def __init__(self, strategy: object) -> None:
        self.strategy = strategy

    def memory(self) -> Memory:
        """Return what the player has kept since it was made, or last forgot. Flush its files."""
        return Memory.NONE

    def forget(self) -> Memory:
        """Make the player as it was before its first game, and return what it had kept."""
        return Memory.NONE


def load_player(spec: PlayerSpec, game: GameDefinition, seed: Callable[[], None]) -> LoadedPlayer:
    """Make a player's strategy. `seed` seeds the generators from which its code may draw.

    A file, a class and a program can forget. A built-in player keeps nothing anyway, an object is
    the caller's own, and a batched policy plays many games at once.
    """
    if isinstance(spec, ProgramPlayer):
        return _LoadedProgram(spec, game)
    if isinstance(spec, FilePlayer | ImportedPlayer | GivenPlayer) and not spec.is_object:
        loaded = _LoadedCode(spec, game, seed)
        is_batched = is_batched_policy(loaded.strategy)
        return LoadedPlayer(strategy_of(loaded.recipe)) if is_batched else loaded
    return LoadedPlayer(spec.make(game))


class _LoadedCode(LoadedPlayer):
    """A `_LoadedCode` forgets by making a new object, and if need be by running its file again."""

    can_forget = True

    def __init__(
        self,
        spec: FilePlayer | ImportedPlayer | GivenPlayer,
        game: GameDefinition,
        seed: Callable[[], None],
    ) -> None:
        """Load the player's code, and make its strategy. `seed` is called before each of these."""
        self._spec, self._game, self._seed = spec, game, seed
        self._load_code()
        self._make_strategy()
        self._rewrites_a_file = any(map(_empties_on_opening, self._when_made.output_files))

    def memory(self) -> Memory:
        now = self._snapshot(self.strategy)
        for file in now.output_files:  # A log's last lines would be lost with its worker.
            file.flush()
        if self._rewrites_a_file:
            return Memory.SHARED
        if now.is_same_as(self._when_made):
            return Memory.NONE
        is_file = isinstance(self._spec, FilePlayer)
        return Memory.OWN if is_file or self._is_code_unchanged() else Memory.SHARED

    def forget(self) -> Memory:
        memory = self.memory()
        if memory is not Memory.NONE and not self._rewrites_a_file:
            if isinstance(self._spec, FilePlayer) and not self._is_code_unchanged():
                self._load_code()
            self._make_strategy()
        return memory

    def _load_code(self) -> None:
        """Find the strategy's class, which for a file means running the file."""
        self._seed()
        self.recipe = self._spec.recipe(self._game)
        self._when_loaded = self._snapshot()

    def _make_strategy(self) -> None:
        """Make a new object of the strategy's class."""
        self._seed()
        self.strategy = instance_of(self.recipe)
        self._when_made = self._snapshot(self.strategy)

    def _is_code_unchanged(self) -> bool:
        """Return whether the class and its modules are known to be as they were when loaded."""
        return self._snapshot().is_same_as(self._when_loaded)

    def _snapshot(self, *others: object) -> Snapshot:
        """Return a snapshot of the strategy's class, of a file's modules, and of `others`."""
        return Snapshot(self.recipe.found, self.recipe.modules, *others)


def _empties_on_opening(file: object) -> bool:
    """Return whether this is a file on the disk that was opened with "w", as a log may be."""
    mode, name = (str(getattr(file, each, "")) for each in ("mode", "name"))
    return "w" in mode and os.path.isfile(name)  # noqa: PTH113 (this function never raises)


class _LoadedProgram(LoadedPlayer):
    """A `_LoadedProgram` forgets by ending its process. Its next question starts a new one."""

    can_forget = True

    def __init__(self, spec: ProgramPlayer, game: GameDefinition) -> None:
        self._program = spec.program(game)
        super().__init__(self._program.as_strategy())

    def memory(self) -> Memory:
        """Return `OWN` while the process runs, since nobody can look inside it."""
        return Memory.NONE if self._program.child is None else Memory.OWN

    def forget(self) -> Memory:
        memory = self.memory()
        self._program.close()
        return memory
