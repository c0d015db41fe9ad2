"""The errors that a user can cause. Each reads as a whole sentence that names the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from karty.core.message import Message

_LONGEST_QUOTE = 60
_MOST_CHOICES_LISTED = 20


class KartyError(Exception):
    """The base of every error that is the user's to mend."""


class InputError(KartyError):
    """A name, option, value or file that cannot be used."""


class NotationError(InputError):
    """Text that is not a card or an action at all."""

    def __init__(self, reason: str, text: str = "") -> None:
        super().__init__(reason)
        self.text = text


class IllegalMoveError(KartyError):
    """A well-formed move that the rules refuse; `refusal` says why, in no language yet."""

    def __init__(self, reason: str, refusal: Message) -> None:
        super().__init__(reason, refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return str(self.args[0])


class AnswerError(KartyError):
    """A strategy's `hook` gave back something that is not an answer to the question."""

    def __init__(self, hook: str, reason: str) -> None:
        super().__init__(hook, reason)
        self.hook = hook

    def __str__(self) -> str:
        return " ".join(self.args)


class StrategyError(KartyError):
    """A strategy raised, answered nonsense or played an illegal move."""


class QuitError(KartyError):
    """A person left the game before its end."""


class MissingExtraError(InputError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needing_extra(feature: str, extra: str) -> Iterator[None]:
    """Around the import of an optional dependency, to name the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"{feature} needs {error.name}, which is not installed. "
            f'In a clone of karty, run: pip install ".[{extra}]"'
        ) from None


def quoted(value: object) -> str:
    """A user's value, short and with control characters escaped, for use in a message."""
    try:
        text = repr(str(value) if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # a number or a nest too large to print
        text = f"<{type(value).__name__}>"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def unknown(what: str, given: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among those `known`, with the nearest one suggested."""
    from difflib import get_close_matches

    choices = list(known)
    reason = f"Unknown {what} {quoted(given)}."
    spelt = quoted(given).strip("'\"").lower()
    if nearest := get_close_matches(spelt, choices, n=1, cutoff=0.55):
        reason += f" Did you mean {nearest[0]!r}?"
    if 0 < len(choices) <= _MOST_CHOICES_LISTED:
        reason += f" Choose from: {', '.join(choices)}."
    return InputError(reason)


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """`value` if it is a whole number from `low` to `high`; otherwise an error about `what`."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if low <= number <= high:
            return number
    raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {quoted(value)}.")


def check_seats(game: str, seats: int, allowed: range) -> None:
    if seats not in allowed:
        raise InputError(
            f"{game} is for {allowed[0]} to {allowed[-1]} players, not {quoted(seats)}."
        )


def yes_or_no(hook: str, answer: object) -> bool:
    """The truth of a strategy's answer. NumPy's booleans, 0 and 1 count; None does not."""
    if answer is True or answer is False:
        return answer
    if getattr(answer, "ndim", 0) == 0 and answer in (0, 1):
        return bool(answer)
    raise wrong_answer(hook, answer, "True or False")


def missing_hook(strategy: object, *names: str) -> AnswerError:
    """The error for a strategy that has the required hook under none of its `names`."""
    from difflib import get_close_matches

    own = list(vars(type(strategy)))
    near = [(found, name) for name in names for found in get_close_matches(name, own, n=1)]
    found, name = near[0] if near else (None, names[0])
    advice = f" Rename {found} to {name}." if found else ""
    return AnswerError(name, f"is not defined in {type(strategy).__name__}.{advice}")


def wrong_answer(hook: str, answer: object, expected: str) -> AnswerError:
    advice = " Is a return statement missing?" if answer is None else ""
    return AnswerError(hook, f"must return {expected}, not {quoted(answer)}.{advice}")
