"""This module defines the errors that a user can cause, and functions that check users' input.

Each error's message is a whole sentence that names the cause.
"""

import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from karty.core.message import Message
from karty.core.translatable import Translatable, joined

_LONGEST_QUOTE = 60
_MOST_CHOICES_LISTED = 20


class KartyError(Exception):
    """`KartyError` is the base class of every error that the user can cause and fix."""


class InputError(KartyError):
    """An `InputError` means that a name, option, value or file cannot be used."""


class NotationError(InputError):
    """A `NotationError` means that `text` cannot be read as a card or an action."""

    def __init__(self, reason: str, text: str = "") -> None:
        """Make an error with the message `reason`, about the `text` that could not be read."""
        super().__init__(reason)
        self.text = text


class ContradictionError(InputError):
    """A `ContradictionError` means that some house rules cannot hold together.

    Its `code` names the contradiction, so that the browser can explain it in its own words.
    """

    def __init__(self, code: str, reason: str) -> None:
        """Make the error from the contradiction's short name and its reason in English."""
        super().__init__(code, reason)
        self.code = code

    def __str__(self) -> str:
        """Return the reason as a whole sentence."""
        return f"The rules contradict each other: {self.args[1]}."


class IllegalMoveError(KartyError):
    """An `IllegalMoveError` means that a move is well formed, but the rules do not allow it.

    Its `refusal` gives the reason as a `Message`, which can be shown in any language.
    """

    def __init__(self, reason: str, refusal: Message) -> None:
        """Make an error from the `reason` in English, and the same as a translatable `refusal`."""
        super().__init__(reason, refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        """Return only the reason in English, without the `refusal`."""
        return str(self.args[0])


class AnswerError(KartyError):
    """An `AnswerError` means that a strategy's method is missing or gave an unusable answer.

    Its `hook` is the name of that method.
    """

    def __init__(self, hook: str, reason: str) -> None:
        """Make an error about the method named `hook`. `reason` is worded to follow that name."""
        super().__init__(hook, reason)
        self.hook = hook

    def __str__(self) -> str:
        """Return the method's name and the reason, as in "best_move is not defined in Mine"."""
        return " ".join(self.args)


class StrategyError(KartyError):
    """A `StrategyError` reports a strategy's exception, unusable answer or illegal move."""


class QuitError(KartyError):
    """A `QuitError` means that a person left the game before its end."""


class MissingExtraError(InputError, ImportError):
    """A `MissingExtraError` means that an optional dependency is not installed."""


def translatable_message(error: BaseException) -> Translatable | None:
    """Return the error's message if karty worded it and can translate it, or else None."""
    if isinstance(error, IllegalMoveError):
        return Translatable(str(error), *error.refusal)
    match error.args:
        case (str(hook), Translatable() as reason) if isinstance(error, AnswerError):
            return joined(hook, " ", reason)
        case (Translatable() as reason,):
            return reason
    return None


def error_text(error: BaseException) -> str:
    """Return the error's message as `str` does, but keep it translatable if it is."""
    return translatable_message(error) or str(error)


@contextmanager
def needing_extra(feature: str, extra: str) -> Iterator[None]:
    """Turn an `ImportError` in the block into an error that says how to install `extra`."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"{feature} needs {error.name}, which is not installed. "
            f'In a clone of karty, run: pip install ".[{extra}]"'
        ) from None


def quoted(value: object) -> str:
    """Return a short `repr` of a user's value, for use in a message."""
    try:
        text = repr(str(value) if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # The value is too large or too deeply nested.
        text = f"<{type(value).__name__}>"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def public_name(kind: type) -> str:
    """Return the name by which users import a game's class, such as "karty.makao.State"."""
    return ".".join([*kind.__module__.split(".")[:2], kind.__name__])


def unknown_name_error(what: str, given: object, known: Iterable[str]) -> InputError:
    """Return the error for a name that is not among those `known`, suggesting the nearest one."""
    from difflib import get_close_matches

    choices = list(known)
    name, listed = quoted(given), ", ".join(choices)
    parts = [Translatable(f"Unknown {what} {name}.", "error.unknown", {"name": name})]
    if nearest := get_close_matches(name.strip("'\"").lower(), choices, n=1, cutoff=0.55):
        meant = repr(nearest[0])
        parts.append(Translatable(f" Did you mean {meant}?", "error.meant", {"name": meant}))
    if 0 < len(choices) <= _MOST_CHOICES_LISTED:
        parts.append(Translatable(f" Choose from: {listed}.", "error.choices", {"names": listed}))
    return InputError(joined(*parts))


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """Return `value` as an `int`, checking that it is a whole number from `low` to `high`.

    Both bounds are allowed. Any other value raises an `InputError` whose message begins with
    `what`.
    """
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        pass
    else:
        if low <= number <= high and not isinstance(value, bool):
            return number
    raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {quoted(value)}.")


def check_seats(game: str, seats: int, allowed: range) -> None:
    """Raise `InputError` unless the number of seats is one that the game allows."""
    if seats not in allowed:
        raise InputError(
            f"{game} is for {allowed[0]} to {allowed[-1]} players, not {quoted(seats)}."
        )
