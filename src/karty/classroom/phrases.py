"""Counts, times and faults in words."""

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
    FaultKind.ILLEGAL: "Answer in the form asked for, with a move that is open in the position.",
    FaultKind.MEMORY: "Look for a list or a dictionary that keeps growing.",
    FaultKind.OUTPUT: "Take out the print calls, and look for a loop that never ends.",
    FaultKind.EXIT: "Return an answer instead. Put test code under if __name__ == '__main__'.",
    FaultKind.INPUT: "Take out input(). Put test code under if __name__ == '__main__'.",
}
_ADVICE_FOR_A_PROGRAM = _ADVICE | {
    FaultKind.LOAD: "The program must build, and start, with the commands given.",
    FaultKind.CRASH: "Its last lines on standard error may say where, and why.",
    FaultKind.TIMEOUT: "Answer each go with a whole line, flush it, and look for an endless loop.",
    FaultKind.ILLEGAL: "Answer each go once, with one word of the line that begins with legal.",
    FaultKind.EXIT: "Keep reading lines until the input ends: one process plays many games.",
}
_LONGEST_REASON = 300
_ENTRY = TextWrapper(80, "  ", "    ", break_long_words=False, break_on_hyphens=False)


def advice(fault: Fault, *, is_program: bool) -> str:
    if cell_in(fault.traceback) and not fault.position:
        return "Every cell must run, in order. Mend this one, or take it out."
    return (_ADVICE_FOR_A_PROGRAM if is_program else _ADVICE)[fault.kind]


def disqualification(charges: Sequence[tuple[int | None, Fault]]) -> str:
    """Why an entrant is out, in one line that follows its name."""
    game, fault = charges[-1]
    if game is None:
        return f"did not load ({fault.kind}): {brief(fault)}"
    return f"is disqualified after {counted(len(charges), 'fault')} ({fault.kind}): {brief(fault)}"


def questions_text(questions: Sequence[tuple[str, str]]) -> str:
    entries = [_ENTRY.fill(f"{name}: {reason}") for name, reason in questions]
    return "\n".join(["For you to decide:", *entries])


def borrowing(shares: Mapping[str, float]) -> str:
    """Say how many of a strategy's choices built-in players made."""
    parts = [f"{name} chose {max(share, 0.001):.1%}" for name, share in shares.items()]
    return f"{' and '.join(parts)} of its moves"


def brief(fault: Fault) -> str:
    return one_line(shorten(fault.reason, _LONGEST_REASON, placeholder="..."))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"
