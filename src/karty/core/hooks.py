"""This module checks a strategy's hooks, the methods that a game calls, and their answers."""

from collections.abc import Iterable

from karty.core.errors import AnswerError, InputError, quoted
from karty.core.translatable import Translatable, joined

_NO_RETURN = Translatable(" Is a return statement missing?", "error.hook.no_return")


def yes_or_no(hook: str, answer: object) -> bool:
    """Return a strategy's answer as a `bool`, or raise `AnswerError` if it is not yes or no.

    NumPy's booleans, 0 and 1 are accepted, but None is not.
    """
    if answer is True or answer is False:
        return answer
    if getattr(answer, "ndim", 0) == 0 and answer in (0, 1):
        return bool(answer)
    raise wrong_answer(hook, answer, Translatable("True or False", "error.expected.yes_or_no"))


def missing_hook(strategy: object, *names: str) -> AnswerError:
    """Return the error for a strategy that lacks a required method, which may have any of `names`.

    If the strategy's class has a method with a similar name, the error suggests renaming it.
    """
    from difflib import get_close_matches

    own = list(vars(type(strategy)))
    near = [(found, name) for name in names for found in get_close_matches(name, own, n=1)]
    found, name = near[0] if near else (None, names[0])
    kind = type(strategy).__name__
    parts = [Translatable(f"is not defined in {kind}.", "error.hook.missing", {"kind": kind})]
    if found:
        blanks = {"found": found, "name": name}
        parts.append(Translatable(f" Rename {found} to {name}.", "error.hook.rename", blanks))
    elif "choose" in own:
        advice = " To have choose called, derive the class from StepwiseStrategy."
        parts.append(Translatable(advice, "error.hook.stepwise"))
    return AnswerError(name, joined(*parts))


def check_choose_decides(kind: type, stepwise: type, hooks: Iterable[str]) -> None:
    """Raise `InputError` if a class defines `choose`, but has its own version of one of `hooks`.

    `stepwise` is the base class whose `hooks` pass their questions to `choose`.
    """
    for hook in hooks:
        if "choose" in vars(kind) and getattr(kind, hook) is not getattr(stepwise, hook):
            reason = (
                f"{kind.__name__} has both choose and {hook}, and {hook} would decide in place of "
                "choose. Delete one of them."
            )
            blanks = {"kind": kind.__name__, "hook": hook}
            raise InputError(Translatable(reason, "error.hook.both", blanks))


def wrong_answer(hook: str, answer: object, expected: str) -> AnswerError:
    """Return the error for a strategy's method that returned `answer` instead of `expected`.

    In another language, `expected` is replaced by the message `error.expected.<hook>`.
    """
    if not isinstance(expected, Translatable):
        expected = Translatable(expected, f"error.expected.{hook}")
    blanks = {"expected": expected, "answer": quoted(answer)}
    english = "must return {expected}, not {answer}.".format_map(blanks)
    reason = Translatable(english, "error.hook.wrong", blanks)
    return AnswerError(hook, joined(reason, _NO_RETURN) if answer is None else reason)
