"""This module puts what `karty check` found about one submission into words."""

from collections.abc import Iterator
from textwrap import indent

from karty.bots.faults import Fault, kind_name
from karty.classroom.check.submission_check import SubmissionCheck
from karty.classroom.phrases import advice, fault_sentence, short_reason
from karty.core.translatable import Parameter
from karty.text.numbers import duration
from karty.text.translation import say


class CheckReport:
    """A `CheckReport` words a finished check's faults, mistakes, warnings and verdict."""

    def __init__(self, check: SubmissionCheck) -> None:
        """Prepare to write about `check`, in the language in which it was asked for."""
        self._check, self._words = check, check.words

    def text(self) -> str:
        """Return the full report: faults with advice, mistakes, warnings and the verdict."""
        return "\n\n".join([*self._fault_texts(), *self._other_remarks(), self._verdict()])

    def summary(self) -> str:
        """Return the entry in the list of a class: the work's state, and its remarks."""
        check, entrant = self._check, self._check.entrant
        state = "ready" if check.is_ready else "not_ready" if check.games else "would_not_play"
        name = f"{entrant.name} ({entrant.entry})" if entrant.entry else entrant.name
        faults = [self._fault_line(each, short_reason(each)) for _, each in check.first_faults()]
        remarks = [indent(each, "    ") for each in (*faults, *self._other_remarks())]
        return "\n".join([f"{name}: {self._say(f'state.{state}')}", *remarks])

    def _fault_texts(self) -> Iterator[str]:
        """Yield a paragraph for each distinct fault, with its position, traceback and advice."""
        check, words = self._check, self._words
        for played, fault in check.first_faults():
            lines = [self._fault_line(fault, fault_sentence(fault, words))]
            if played:
                lines.append(f"  {self._say('position', position=check.position(played, fault))}")
            if fault.traceback:
                lines.append(indent(fault.traceback, "  "))
            elif fault.output and check.entrant.is_program:
                lines.append(indent(fault.output, "  "))
            remedy = advice(fault, words, is_program=check.entrant.is_program)
            yield "\n".join([*lines, f"  {remedy}"])

    def _fault_line(self, fault: Fault, reason: str) -> str:
        """Return the line that names a fault's kind, and gives this form of its reason."""
        return self._say("fault", kind=kind_name(fault.kind, self._words), reason=reason)

    def _other_remarks(self) -> list[str]:
        """Return one line for each mistake and each warning."""
        check, words = self._check, self._words
        mistakes = [self._say("mistake.line", mistake=each.text(words)) for each in check.mistakes]
        return mistakes + [self._say("warning.line", warning=each) for each in check.warnings]

    def _verdict(self) -> str:
        """Return the report's last paragraph, which says whether the work is ready to hand in."""
        check, words = self._check, self._words
        unit, limits = check.contest.game.unit, check.contest.limits
        played = self._say(f"{unit}.played", count=len(check.games))

        def verdict(code: str, **params: Parameter) -> str:
            return self._say(f"verdict.{code}", name=check.entrant.name, played=played, **params)

        if not check.games:
            return verdict("would_not_play")
        if check.faults:
            faults, loses = self._say("faults", count=len(check.faults)), self._say(f"{unit}.loses")
            return verdict("faults", faults=faults, loses=loses, limit=limits.faults)
        if check.mistakes:
            return verdict("mistakes", mistakes=self._say("mistakes", count=len(check.mistakes)))
        if check.is_idle:
            return verdict("idle")
        slowest, limit = duration(check.timing.slowest, words), duration(limits.move_seconds, words)
        return verdict("ready", slowest=slowest, limit=limit)

    def _say(self, code: str, /, **params: Parameter) -> str:
        """Return the message `check.<code>`, filled in with `params`."""
        return say(self._words, f"check.{code}", **params)
