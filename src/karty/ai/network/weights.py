"""This module reads and writes the files that hold a network's weights.

The files are in MessagePack, which holds only numbers and text, so loading one never runs code.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import msgspec

from karty.core.errors import InputError, quoted

FORMAT = 1
SIZES = (128, 96, 48, 2)
"""The layers' sizes: the features, two hidden layers, and the outputs (score, chance to win)."""
_KIND = "karty makao weights"
_LENGTH = sum(2 * outputs * inputs + 4 * outputs for inputs, outputs in pairwise(SIZES))
"""The number of bytes that all the weights and biases take."""


class _WeightsHeader(msgspec.Struct):
    """A `_WeightsHeader` holds the fields with which a weights file of any format begins."""

    kind: str
    format: int


class _WeightsFile(_WeightsHeader):
    """A `_WeightsFile` holds all the fields of a weights file in the current format."""

    numbers: bytes
    checksum: int
    recipe: str


class Weights(msgspec.Struct, frozen=True):
    """`Weights` holds a trained network's weights and biases as integers."""

    numbers: bytes
    """Each layer's `int16` weights, unit by unit, and then its `int32` biases, little-endian."""
    recipe: str = ""
    """A description in words of how the network was trained."""

    def encode(self) -> bytes:
        """Return the content of a weights file that holds these weights."""
        file = _WeightsFile(_KIND, FORMAT, self.numbers, crc32(self.numbers), self.recipe)
        return msgspec.msgpack.encode(file)

    @classmethod
    def decode(cls, content: bytes, name: str) -> "Weights":
        """Return the weights in a file's content, or raise an `InputError` that names the file."""
        advice = "karty train makes such a file."
        try:
            header = msgspec.msgpack.decode(content, type=_WeightsHeader)
            if header.kind == _KIND and header.format != FORMAT:
                raise InputError(
                    f"The weights in {name} are of format {quoted(header.format)}, "
                    f"and this karty reads format {FORMAT}. Upgrade karty to use them."
                )
            file = msgspec.msgpack.decode(content, type=_WeightsFile)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            file = None
        if _KIND.encode() not in content[: 2 * len(_KIND)]:
            raise InputError(f"{name} is not a file of weights. {advice}")
        if not file or len(file.numbers) != _LENGTH or crc32(file.numbers) != file.checksum:
            raise InputError(f"The weights in {name} are damaged or cut off. {advice}")
        return cls(file.numbers, file.recipe)


@cache
def shipped_weights(name: str) -> Weights:
    """Return the weights of the built-in bot of this name, which are installed with karty."""
    path = Path(__file__).with_name(f"{name}.weights")
    return Weights.decode(path.read_bytes(), str(path))
