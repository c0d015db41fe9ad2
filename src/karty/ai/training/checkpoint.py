"""All that a run of training needs to go on later. Like the weights, its file holds no code."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from zlib import crc32

import jax
import msgspec
import numpy as np

from karty.ai.training.model import Model
from karty.core.errors import InputError
from karty.core.files import naming_failure, read_bytes, replace_whole
from karty.core.options import Value
from karty.core.streams import seed_or_fresh

FORMAT = 1
_MOST_MEGABYTES = 20


class Terms(msgspec.Struct, frozen=True):
    """What is being trained, which a resumed run must not change."""

    game: str
    rules: dict[str, Value]
    seats: tuple[int, ...]
    other_rules: bool
    seed: int | None


class Point(msgspec.Struct, frozen=True):
    """One point of the learning curve."""

    minutes: float
    games: int
    rate: float
    """Of wins against `heuristic`."""


class _CheckpointFile(msgspec.Struct):
    format: int
    terms: Terms
    seconds: float
    games: int
    lessons: int
    curve: list[Point]
    arrays: list[bytes]
    checksum: int


@dataclass
class TrainingCheckpoint:
    path: Path
    terms: Terms
    model: Model
    seconds: float = 0.0
    games: int = 0
    lessons: int = 0
    """How many batches of games have been dealt."""
    curve: list[Point] = field(default_factory=list)

    @classmethod
    def open(cls, out: Path, terms: Terms) -> Self:
        """That of the weights file `out`, or a new one. With no seed, the stored one is taken."""
        path = out.with_name(f"{out.name}.checkpoint")
        if path.exists():
            return cls._read(path, terms)
        with naming_failure("write", "weights file", out):
            if out.exists():
                raise FileExistsError
        terms = msgspec.structs.replace(terms, seed=seed_or_fresh(terms.seed))
        new = cls(path, terms, Model.untrained(np.random.default_rng(terms.seed)))
        new.save()
        return new

    def save(self) -> None:
        arrays = [np.asarray(leaf).tobytes() for leaf in jax.tree.leaves(self.model)]
        progress = self.seconds, self.games, self.lessons, self.curve
        file = _CheckpointFile(FORMAT, self.terms, *progress, arrays, crc32(b"".join(arrays)))
        replace_file(self.path, msgspec.msgpack.encode(file), "checkpoint")

    @classmethod
    def _read(cls, path: Path, terms: Terms) -> Self:
        leaves, shape = jax.tree.flatten(Model.untrained(np.random.default_rng(0)))
        try:
            content = read_bytes(path, "checkpoint", _MOST_MEGABYTES)
            file = msgspec.msgpack.decode(content, type=_CheckpointFile)
            if file.format != FORMAT or file.checksum != crc32(b"".join(file.arrays)):
                raise ValueError
            arrays = [
                np.frombuffer(data, leaf.dtype).reshape(leaf.shape)
                for data, leaf in zip(file.arrays, leaves, strict=True)
            ]
        except (ValueError, RecursionError):
            raise InputError(
                f"The checkpoint {path} is damaged, or from a later karty. "
                "Give another --out to begin anew."
            ) from None
        for name, value in msgspec.structs.asdict(terms).items():
            if value not in (None, getattr(file.terms, name)):
                raise InputError(
                    f"{path} holds a training that differs in its {name.replace('_', ' ')}, and "
                    "is left as it is. Undo that to resume, or give another --out to begin anew."
                )
        model = jax.tree.unflatten(shape, arrays)
        return cls(path, file.terms, model, file.seconds, file.games, file.lessons, file.curve)


def replace_file(path: Path, content: bytes, kind: str) -> None:
    with naming_failure("write", kind, path):
        replace_whole(path, content)
