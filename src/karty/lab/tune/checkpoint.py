"""This module saves an unfinished tuning run's results, so that the same command resumes it."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from karty.bots.specs import FilePlayer, GivenPlayer, PlayerSpec, TrainedPlayer
from karty.compiled.cache import cache_folder
from karty.core.files import write_atomically
from karty.lab.experiment_setup import ExperimentSetup

_FORMAT = 1


class _Saved(msgspec.Struct):
    """`_Saved` defines the contents of a checkpoint file."""

    format: int
    seed: int
    wins: dict[str, int]


class TuningCheckpoint:
    """A `TuningCheckpoint` stores the wins of the candidates that have been evaluated so far.

    It is only a cache: if its file is lost or damaged, the games are played again.
    """

    def __init__(self, setup: ExperimentSetup, player: PlayerSpec, run_options: object) -> None:
        """Load the run's checkpoint, if it has one.

        `run_options` is plain data that holds everything else on which the games depend.
        """
        self._file = _file_for(setup, player, run_options)
        self._saved = _Saved(_FORMAT, setup.seed, {})
        if self._file is not None:
            with suppress(OSError, msgspec.DecodeError):
                saved = msgspec.json.decode(self._file.read_bytes(), type=_Saved)
                self._saved = saved if saved.format == _FORMAT else self._saved

    @property
    def seed(self) -> int:
        """Return the seed of the saved run, or else that of the experiment's setup.

        The two can differ only if the user gave no seed.
        """
        return self._saved.seed

    @property
    def wins(self) -> dict[str, int]:
        """Return each candidate's wins, keyed by its generation and its parameter values."""
        return self._saved.wins

    @property
    def is_kept(self) -> bool:
        """Return whether the checkpoint exists on disk."""
        return self._file is not None and self._file.exists()

    def save(self) -> None:
        """Write the checkpoint to its file, and ignore a failure to do so."""
        if self._file is not None:
            with suppress(OSError):
                write_atomically(self._file, msgspec.json.encode(self._saved))

    def discard(self) -> None:
        """Delete the checkpoint's file, if there is one."""
        if self._file is not None:
            self._file.unlink(missing_ok=True)


def _file_for(setup: ExperimentSetup, player: PlayerSpec, run_options: object) -> Path | None:
    """Return the path of this run's checkpoint, or None if the run cannot have one.

    It cannot if there is no cache folder, or if a player is an object of a Python program, which
    another run could not recognise.
    """
    players = [player, *setup.rivals]
    folder = cache_folder()
    if folder is None or any(isinstance(each, GivenPlayer) for each in players):
        return None
    run = [setup.game.name, setup.rules.as_dict(), list(map(_identity, players)), run_options]
    digest = hashlib.sha256(ascii(run).encode()).hexdigest()
    return folder / f"tune-{digest[:24]}.json"


def _identity(player: PlayerSpec) -> object:
    """Return data that identifies a player, including the contents of any files that define it."""
    if isinstance(player, FilePlayer):
        return player.text, player.source, sorted(player.modules.items())
    return player.content if isinstance(player, TrainedPlayer) else player.text
