"""This module checks a strategy's hooks, the methods that a game calls, and their answers."""

from collections.abc import Iterable

from karty.core.errors import AnswerError, InputError, quoted


def yes_or_no(hook: str, answer: object) -> bool:
    """Return a strategy's answer as a `bool`, or raise `AnswerError` if it is not yes or no.

    NumPy's booleans, 0 and 1 are accepted, but None is not.
    """
    if answer is True or answer is False:
        return answer
    if getattr(answer, "ndim", 0) == 0 and answer in (0, 1):
        return bool(answer)
    raise wrong_answer(hook, answer, "True or False")


def missing_hook(strategy: object, *names: str) -> AnswerError:
    """Return the error for a strategy that lacks a required method, which may have any of `names`.

    If the strategy's class has a method with a similar name, the error suggests renaming it.
    """
    from difflib import get_close_matches

    own = list(vars(type(strategy)))
    near = [(found, name) for name in names for found in get_close_matches(name, own, n=1)]
    found, name = near[0] if near else (None, names[0])
    advice = f" Rename {found} to {name}." if found else ""
    if "choose" in own and not found:
        advice = " To have choose called, derive the class from StepwiseStrategy."
    return AnswerError(name, f"is not defined in {type(strategy).__name__}.{advice}")


def check_choose_decides(kind: type, stepwise: type, hooks: Iterable[str]) -> None:
    """Raise `InputError` if a class defines `choose`, but has its own version of one of `hooks`.

    `stepwise` is the base class whose `hooks` pass their questions to `choose`.
    """
    for hook in hooks:
        if "choose" in vars(kind) and getattr(kind, hook) is not getattr(stepwise, hook):
            raise InputError(
                f"{kind.__name__} has both choose and {hook}, and {hook} would decide in place of "
                "choose. Delete one of them."
            )


def wrong_answer(hook: str, answer: object, expected: str) -> AnswerError:
    """Return the error for a strategy's method that returned `answer` instead of `expected`."""
    advice = " Is a return statement missing?" if answer is None else ""
    return AnswerError(hook, f"must return {expected}, not {quoted(answer)}.{advice}")
