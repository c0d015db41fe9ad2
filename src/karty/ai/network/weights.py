"""The file of a network's weights: MessagePack, which holds numbers and text, and never code."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import msgspec

from karty.core.errors import InputError, quoted

FORMAT = 1
SIZES = (128, 96, 48, 2)
"""The features, two hidden layers, and the outputs: an action's score and its chance to win."""
_KIND = "karty makao weights"
_LENGTH = sum(2 * outputs * inputs + 4 * outputs for inputs, outputs in pairwise(SIZES))


class _Label(msgspec.Struct):
    """What a file of any format begins with."""

    kind: str
    format: int


class _WeightsFile(_Label):
    numbers: bytes
    checksum: int
    recipe: str


class Weights(msgspec.Struct, frozen=True):
    numbers: bytes
    """Layer by layer, little-endian: each output's `int16` weights, then all the `int32` biases."""
    recipe: str = ""
    """How they were trained, in words."""

    def encode(self) -> bytes:
        file = _WeightsFile(_KIND, FORMAT, self.numbers, crc32(self.numbers), self.recipe)
        return msgspec.msgpack.encode(file)

    @classmethod
    def decode(cls, content: bytes, name: str) -> "Weights":
        advice = "karty train makes such a file."
        try:
            label = msgspec.msgpack.decode(content, type=_Label)
            if label.kind == _KIND and label.format != FORMAT:
                raise InputError(
                    f"The weights in {name} are of format {quoted(label.format)}, "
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
def shipped_weights() -> Weights:
    path = Path(__file__).with_name("learned.weights")
    return Weights.decode(path.read_bytes(), str(path))
