"""These functions put counts, faults, rules and limits into words for the user."""

import re
from collections.abc import Mapping, Sequence
from textwrap import TextWrapper

from karty.bots.faults import Fault, Limits
from karty.bots.notebook import cell_in
from karty.catalogue.definition import GameDefinition
from karty.catalogue.explanation import rule_changes
from karty.core.faults import FaultKind
from karty.core.options import HouseRules
from karty.core.translatable import Translatable, rewritten
from karty.text.numbers import duration, percent
from karty.text.plain import one_line
from karty.text.translation import ENGLISH, say, translatable, translated
from karty.text.words import Words

_ALIKE_FOR_A_PROGRAM = (FaultKind.MEMORY, FaultKind.OUTPUT, FaultKind.INPUT)
"""The kinds of fault for which a program gets the same advice as a Python strategy."""
_LONGEST_REASON = 300
_ENTRY = TextWrapper(80, "  ", "    ", break_long_words=False, break_on_hyphens=False)


def advice(fault: Fault, words: Words, *, is_program: bool) -> str:
    """Return advice for the student on how to fix this fault."""
    if cell_in(fault.traceback) and not fault.position:
        return words.say("fault.advice.cell")
    has_its_own = is_program and fault.kind not in _ALIKE_FOR_A_PROGRAM
    return words.say(f"fault.advice.{'program.' * has_its_own}{fault.kind}")


def fault_sentence(fault: Fault, words: Words) -> str:
    """Return the fault's reason as it is said to the student, as in "Your strategy raised ..."."""
    reason = fault.reason
    is_predicate = isinstance(reason, Translatable) and reason[:1].islower()
    if is_predicate and fault.kind is not FaultKind.LOAD:
        return say(words, "fault.sentence", reason=reason)
    return translated(reason, words)


def disqualification_text(charges: Sequence[tuple[int | None, Fault]]) -> str:
    """Return one line, to be put after an entrant's name, that says why it is disqualified.

    `charges` are the entrant's faults, each with its game's number, or with None if it happened
    while loading.
    """
    game, fault = charges[-1]
    code = "unloaded" if fault.kind is FaultKind.LOAD else "unloaded_by"
    return translatable(
        f"fault.out.{code if game is None else 'disqualified'}",
        count=len(charges),
        kind=translatable(f"fault.kind.{fault.kind}"),
        reason=short_reason(fault),
    )


def questions_text(questions: Sequence[tuple[str, str]], words: Words = ENGLISH) -> str:
    """Format (name, reason) pairs as the list that is headed "For you to decide"."""
    entries = [_ENTRY.fill(f"{name}: {translated(reason, words)}") for name, reason in questions]
    return "\n".join([f"{words.say('roster.to_decide')}:", *entries])


def borrowing_text(shares: Mapping[str, float], words: Words = ENGLISH) -> str:
    """Return a phrase that says what share of a strategy's moves each built-in player chose."""
    *others, last = [
        words.say("check.borrowed.share", name=name, share=percent(max(share, 0.001), words))
        for name, share in shares.items()
    ]
    both = words.say("common.and", first=", ".join(others), last=last) if others else last
    return words.say("check.borrowed.moves", shares=both)


def short_reason(fault: Fault) -> str:
    """Return the fault's reason, shortened and on one line."""

    def short_line(text: str) -> str:
        line = re.sub(r"\s+", " ", text)
        return one_line(
            line if len(line) <= _LONGEST_REASON else f"{line[: _LONGEST_REASON - 3]}..."
        )

    return rewritten(fault.reason, short_line)


def rules_text(game: GameDefinition, rules: HouseRules, words: Words) -> str:
    """Name the house rules that differ from the game's own, or else say "standard rules"."""
    changes = rule_changes(game, rules, words)
    return " · ".join(changes) or words.say("exercise.standard_rules")


def limits_text(code: str, limits: Limits, words: Words) -> str:
    """Return the message with this code, filled in with the limits on time and memory."""
    move, load = duration(limits.move_seconds, words), duration(limits.load_seconds, words)
    return words.say(code, move=move, load=load, megabytes=limits.megabytes)


def as_sentence(text: str) -> str:
    """Return the text with a full stop at its end, unless it ends as a sentence already."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def counted(count: int, noun: str) -> str:
    """Return the count with its English noun in the singular or plural, as in "1,200 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
