"""These functions put counts, durations and faults into words for the user."""

from collections.abc import Mapping, Sequence
from textwrap import TextWrapper, shorten

from karty.bots.faults import Fault
from karty.bots.notebook import cell_in
from karty.core.faults import FaultKind
from karty.text.plain import one_line

_ADVICE = {
    FaultKind.LOAD: "The file must run, and hold one strategy class that takes no arguments.",
    FaultKind.CRASH: "The last lines of the traceback say where, and why.",
    FaultKind.TIMEOUT: "Look for a loop that never ends, or do less work.",
    FaultKind.ILLEGAL: "Answer in the form asked for, with a move that is legal in the position.",
    FaultKind.MEMORY: "Look for a list or a dictionary that keeps growing.",
    FaultKind.OUTPUT: "Take out the print calls, and look for a loop that never ends.",
    FaultKind.EXIT: "Return an answer instead. Put test code under if __name__ == '__main__'.",
    FaultKind.INPUT: "Take out input(). Put test code under if __name__ == '__main__'.",
}
_ADVICE_FOR_A_PROGRAM = _ADVICE | {
    FaultKind.LOAD: "The program must build, and start, with the commands given.",
    FaultKind.CRASH: "Its last lines on standard error may say where, and why.",
    FaultKind.TIMEOUT: "Answer each `go` with a whole line and flush it. Look for an endless loop.",
    FaultKind.ILLEGAL: "Answer each `go` once, with one of the words on the `legal` line.",
    FaultKind.EXIT: "Keep reading lines until the input ends: one process plays many games.",
}
_LONGEST_REASON = 300
_ENTRY = TextWrapper(80, "  ", "    ", break_long_words=False, break_on_hyphens=False)


def advice(fault: Fault, *, is_program: bool) -> str:
    """Return advice for the student on how to fix this fault."""
    if cell_in(fault.traceback) and not fault.position:
        return "Every cell must run, in order. Fix this one, or take it out."
    return (_ADVICE_FOR_A_PROGRAM if is_program else _ADVICE)[fault.kind]


def disqualification_text(charges: Sequence[tuple[int | None, Fault]]) -> str:
    """Return one line, to be put after an entrant's name, that says why it is disqualified.

    `charges` are the entrant's faults, each with its game's number, or with None if it happened
    while loading.
    """
    game, fault = charges[-1]
    if game is None:
        kind = "" if fault.kind is FaultKind.LOAD else f" ({fault.kind})"
        return f"did not load{kind}: {short_reason(fault)}"
    faults = counted(len(charges), "fault")
    return f"is disqualified after {faults} ({fault.kind}): {short_reason(fault)}"


def questions_text(questions: Sequence[tuple[str, str]]) -> str:
    """Format (name, reason) pairs as the list that is headed "For you to decide"."""
    entries = [_ENTRY.fill(f"{name}: {reason}") for name, reason in questions]
    return "\n".join(["For you to decide:", *entries])


def borrowing_text(shares: Mapping[str, float]) -> str:
    """Return a phrase that says what share of a strategy's moves each built-in player chose."""
    parts = [f"{name} chose {max(share, 0.001):.1%}" for name, share in shares.items()]
    return f"{' and '.join(parts)} of its moves"


def short_reason(fault: Fault) -> str:
    """Return the fault's reason, shortened and on one line."""
    return one_line(shorten(fault.reason, _LONGEST_REASON, placeholder="..."))


def counted(count: int, noun: str) -> str:
    """Return the count with its noun in the singular or the plural, as in "1,200 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """Format a time in microseconds, milliseconds or seconds, whichever suits its size."""
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"
