"""This module defines the three kinds of line in a record, which docs/formats.md describes."""

from typing import Any

import msgspec

from karty.core.errors import InputError, quoted
from karty.core.match import Outcome

FORMAT = 2
"""The newest format. It adds `viewpoint` and `stand_in`; a record with neither is of format 1."""
MOST_ROUNDS = 1000


class RecordedFault(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A `RecordedFault` notes that a seat's strategy failed.

    The seat scores nothing. From then on it passes or stands, unless it has a `stand_in`.
    """

    seat: int
    kind: str
    """The fault's name, such as "crash", "timeout" or "illegal"."""
    step: int = 0
    """The number of actions that had been taken before the fault."""
    detail: str = ""
    stand_in: str = ""
    """The built-in player that made the seat's moves from `step` on, if one did."""


class Header(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A `Header` is the first line of a game. It holds the rules, the players and the deal."""

    format: int
    game: str
    rules: dict[str, bool | int | str]
    players: list[str]
    strategies: list[str] = []
    seed: int | None
    number: int
    rounds: int
    faults: list[RecordedFault] = []
    viewpoint: int | None = None
    shuffles: list[str]


class StepLine(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A `StepLine` records one action of one seat."""

    seat: int
    action: str
    shuffles: list[str] = []
    """The shuffles that the action caused. They share its line, so truncation cannot part them."""


class RecordedResult(msgspec.Struct, forbid_unknown_fields=True):
    """A `RecordedResult` is the last line of a finished game, and states its outcome."""

    scores: tuple[int, ...]
    places: tuple[int, ...]
    turns: int
    decisions: int

    @classmethod
    def of(cls, outcome: Outcome) -> "RecordedResult":
        """Return the result line that states this outcome of a game."""
        return cls(outcome.scores, outcome.places, outcome.turns, outcome.decisions)


Line = Header | StepLine | RecordedResult


class NotJsonError(InputError):
    """A `NotJsonError` reports a line that is not valid JSON, perhaps because it is truncated."""

    def __init__(self, reason: str, text: str = "") -> None:
        """Make an error about the line `text`, and note whether that line looks truncated."""
        super().__init__(reason)
        self.may_be_cut = text.startswith("{") and (not text.endswith("}") or "truncated" in reason)


_decode_step = msgspec.json.Decoder(StepLine).decode
_KIND_BY_FIELD: dict[str, type[Line]] = {
    "format": Header,
    "action": StepLine,
    "seat": StepLine,
    "scores": RecordedResult,
    "places": RecordedResult,
}
_KIND_NAMES = {Header: "header", StepLine: "step", RecordedResult: "result"}


def encode(line: Line) -> str:
    """Return a record's line as JSON, with its line ending."""
    return msgspec.json.format(msgspec.json.encode(line), indent=0).decode() + "\n"


def decode(text: str) -> Line:
    """Parse one line of a record as a header, a step or a result, or raise an `InputError`."""
    try:
        return _decode_step(text)  # Nearly every line is a step.
    except (msgspec.DecodeError, UnicodeError):
        fields = _fields(text)
    kind = next((kind for name, kind in _KIND_BY_FIELD.items() if name in fields), None)
    if kind is None:
        raise InputError(
            'This is not a line of a record: it has no "format", "action" or "scores".'
        )
    if kind is Header:
        _check_format(fields["format"])
    try:
        return msgspec.convert(fields, kind, strict=False)  # Other tools write 1 as 1.0 or "1".
    except msgspec.ValidationError as error:
        reason = repr(str(error)[:200])[1:-1]  # It may quote a field's name from the file.
        raise InputError(f"Not a valid {_KIND_NAMES[kind]} line: {reason}.") from None


def _fields(text: str) -> dict[str, Any]:
    """Parse a line as a JSON object, or raise an `InputError` that says why it is not one."""
    try:
        fields = msgspec.json.decode(text)
    except RecursionError:
        raise InputError(
            "The line is nested too deeply: a record has at most three levels."
        ) from None
    except UnicodeError:
        reason = "The line is not Unicode text: a record is saved as UTF-8 or UTF-16."
        raise NotJsonError(reason, text) from None
    except msgspec.DecodeError as error:
        raise NotJsonError(f"{_not_an_object(text)} {error}.", text) from None
    if not isinstance(fields, dict):
        raise InputError(_not_an_object(text))
    return fields


def _not_an_object(text: str) -> str:
    """Return the error message for a line that is not a JSON object."""
    return f"Each line of a record is one whole JSON object, and {quoted(text)} is not."


def _check_format(given: object) -> None:
    """Raise an `InputError` unless this version of karty reads the given record format."""
    if type(given) is int and given > FORMAT:
        raise InputError(
            f"The record is of format {quoted(given)}, and this karty reads format {FORMAT}. "
            "Upgrade karty to open it."
        )
    if not any(given in (number, str(number)) for number in range(1, FORMAT + 1)):
        raise InputError(f"The format of a record is 1 or {FORMAT}, not {quoted(given)}.")
