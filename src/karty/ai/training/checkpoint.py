"""This module saves and loads all that a training run needs in order to be resumed.

Like a weights file, a checkpoint file holds only data, and never code.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from zlib import crc32

import jax
import msgspec
import numpy as np

from karty.ai.network.weights import Weights
from karty.ai.training import DEFAULT_TURN_COST, ITSELF
from karty.ai.training.model import Model
from karty.core.errors import InputError
from karty.core.files import explaining_file_errors, read_bytes, write_atomically
from karty.core.options import Value
from karty.core.streams import seed_or_fresh

FORMAT = 2
_MOST_MEGABYTES = 20
_WORDS_FOR_SETTINGS = {"against": "rivals", "start": "starting weights"}


class TrainingSettings(msgspec.Struct, frozen=True):
    """`TrainingSettings` say what is being trained. A resumed run must have the same settings."""

    game: str
    rules: dict[str, Value]
    seats: tuple[int, ...]
    other_rules: bool
    seed: int | None
    against: tuple[str, ...] = ()
    """The rivals as they were typed, or none for the default ones."""
    start: str = msgspec.field(default="", name="from")
    """The player whose weights the training starts from, or nothing for random weights."""
    turn_cost: float = DEFAULT_TURN_COST

    @property
    def yardstick(self) -> str:
        """Return the name of the rival against which the learning curve is measured."""
        return next((name for name in self.against if name != ITSELF), "heuristic")


class CurvePoint(msgspec.Struct, frozen=True):
    """A `CurvePoint` is one point of the learning curve."""

    minutes: float
    games: int
    rate: float
    """The win rate against the run's first rival, which is `heuristic` by default."""


class _CheckpointFile(msgspec.Struct):
    """A `_CheckpointFile` holds the fields of a checkpoint as they are stored."""

    format: int
    settings: TrainingSettings = msgspec.field(name="terms")
    seconds: float
    games: int
    iterations: int = msgspec.field(name="lessons")
    curve: list[CurvePoint]
    arrays: list[bytes]
    checksum: int


@dataclass
class TrainingCheckpoint:
    """A `TrainingCheckpoint` holds a training run's settings, its model and its progress so far."""

    path: Path
    settings: TrainingSettings
    model: Model
    seconds: float = 0.0
    games: int = 0
    iterations: int = 0
    """The number of batches of self-play games that have been started."""
    curve: list[CurvePoint] = field(default_factory=list)

    @classmethod
    def open(cls, out: Path, settings: TrainingSettings, start: Weights | None) -> Self:
        """Load the checkpoint beside the weights file `out`, or else create and save a new one.

        If `settings` has no seed, the stored seed is used, or a fresh one for a new checkpoint. A
        new network has the weights `start`, or else random ones. A weights file that has no
        checkpoint is never overwritten.
        """
        path = out.with_name(f"{out.name}.checkpoint")
        if path.exists():
            return cls._read(path, settings)
        with explaining_file_errors("write", "weights file", out):
            if out.exists():
                raise FileExistsError
        settings = msgspec.structs.replace(settings, seed=seed_or_fresh(settings.seed))
        model = Model.untrained(np.random.default_rng(settings.seed))
        new = cls(path, settings, model.with_weights(start) if start else model)
        new.save()
        return new

    def save(self) -> None:
        """Write the checkpoint to its file, replacing the earlier version."""
        arrays = [np.asarray(leaf).tobytes() for leaf in jax.tree.leaves(self.model)]
        progress = self.seconds, self.games, self.iterations, self.curve
        file = _CheckpointFile(FORMAT, self.settings, *progress, arrays, crc32(b"".join(arrays)))
        replace_file(self.path, msgspec.msgpack.encode(file), "checkpoint")

    @classmethod
    def _read(cls, path: Path, settings: TrainingSettings) -> Self:
        """Load a checkpoint file. Raise `InputError` if it is damaged or has other settings."""
        leaves, shape = jax.tree.flatten(Model.untrained(np.random.default_rng(0)))
        try:
            content = read_bytes(path, "checkpoint", _MOST_MEGABYTES)
            file = msgspec.msgpack.decode(content, type=_CheckpointFile)
            if file.format not in (1, FORMAT) or file.checksum != crc32(b"".join(file.arrays)):
                raise ValueError
            # The critic of format 1 had inputs for fewer rivals. The new ones start at zero.
            arrays = [
                np.frombuffer(data.ljust(leaf.nbytes, b"\0"), leaf.dtype).reshape(leaf.shape)
                for data, leaf in zip(file.arrays, leaves, strict=True)
            ]
        except (ValueError, RecursionError):
            raise InputError(
                f"The checkpoint {path} is damaged, or from a later karty. "
                "Give another --out to begin anew."
            ) from None
        for name, value in msgspec.structs.asdict(settings).items():
            if value not in (None, getattr(file.settings, name)):
                what = _WORDS_FOR_SETTINGS.get(name, name.replace("_", " "))
                raise InputError(
                    f"The training saved in {path} differs in its {what} from "
                    "this command, and was left unchanged. Use the original options to resume it, "
                    "or give another --out to begin anew."
                )
        model = jax.tree.unflatten(shape, arrays)
        return cls(
            path, file.settings, model, file.seconds, file.games, file.iterations, file.curve
        )


def replace_file(path: Path, content: bytes, kind: str) -> None:
    """Replace a file's content in one step. `kind` is what an error message calls the file."""
    with explaining_file_errors("write", kind, path):
        write_atomically(path, content)
