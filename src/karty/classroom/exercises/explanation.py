"""This module puts a failed or skipped check into words, in the student's language."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import Any, NamedTuple

from karty.bots.faults import Fault, Limits
from karty.classroom.exercises.checks import Case, Check, CheckOutcome, CheckResult, Remark, Trait
from karty.classroom.exercises.deadline import TOO_SLOW, seconds_for_a_check
from karty.classroom.exercises.exercise import WorkRunner
from karty.classroom.exercises.patterns import shared_traits
from karty.classroom.own_frames import own_frames
from karty.core.faults import RAISED, FaultKind
from karty.core.translatable import Parameter
from karty.text.plain import printable
from karty.text.translation import say
from karty.text.words import Words

_MISSING = re.compile(r"name '(\w+)' is not defined|'(\w+)'(?: object)? has no attribute '(\w+)'")
_NOT_WRITTEN = re.compile(r"(\w+)(?: is not written yet|(?<=NotImplementedError))")
_USUAL_SLIPS = {
    "property": r"<method>|'(method|function)' object has no attribute",
    "classmethod": r"generate\(\) (missing 1|takes 0)",
    "arguments": r"takes \d+ positional arguments? but|missing \d+ required positional",
    "no_return": r"^None$|'NoneType' object is not iterable",
    "pointers": r"Segmentation fault",
    "end_of_input": r"EOFError|NoSuchElementException: No line",
}
"""For the code of each hint, a pattern in a wrong answer or an error that calls for it."""


class Failure(NamedTuple):
    """A `Failure` is a case with the wrong answer that it got, which may be a `Fault`."""

    case: Case
    answer: Any
    needs_history: bool = False
    """Whether the case fails only after other cases."""
    before: tuple[Case, ...] = ()
    """The cases after which it fails, if they are known."""


class Explainer:
    """An `Explainer` makes the result, with its message, of each check that does not pass."""

    def __init__(self, words: Words, limits: Limits) -> None:
        """Prepare to write in the language of `words`, about work that ran under `limits`."""
        self._words, self._limits = words, limits

    def skipped(self, check: Check, cause: str) -> CheckResult:
        """Return the result of a check that is skipped because the check `cause` failed."""
        remark = Remark("", self._say("skipped", check=cause))
        return CheckResult(check.name, CheckOutcome.SKIPPED, check.points, (remark,))

    def not_started(self, check: Check, fault: Fault) -> CheckResult:
        """Return the result of the first check, for work that cannot be found or built."""
        reason = self._fault_text(fault)
        return self._failed(check, reason, [Remark("", reason), *self._traceback(fault)])

    def failed(
        self, check: Check, smallest: Failure, failures: Sequence[Failure], runner: WorkRunner
    ) -> CheckResult:
        """Return the result of a failed check, explained by its `smallest` failure.

        `failures` lists them all, or is empty if a fault kept some cases from being tried.
        """
        case, answer = smallest.case, smallest.answer
        rule = case.rule or check.rule
        if isinstance(answer, Fault):
            if re.match("(Syntax|Indentation|Tab)Error", _error_of(answer)):
                return self.not_started(check, answer)
            if cause := self._cause_in_any_case(answer):
                return self._failed(check, cause, [Remark("", cause), self._remark("rule", rule)])
            expected, actual = case.expected(self._words), self._fault_text(answer)
        else:
            expected, actual = case.contrast(answer, self._words)
        remarks = [
            self._remark("rule", rule),
            self._remark("case", case.situation(answer, self._words), is_code=True),
            self._remark("expected", expected, is_code=True),
            self._remark("actual", actual, is_code=not isinstance(answer, Fault)),
            *(self._traceback(answer) if isinstance(answer, Fault) else ()),
            self._remark("pattern", self._pattern(check, [each.case for each in failures])),
        ]
        remarks.append(self._remark("hint", self._hint(smallest, actual)))
        if smallest.before or not smallest.needs_history:
            line = runner.reproduction([*smallest.before, case])
            remarks.append(self._remark("reproduction", line, is_code=True))
        # The first check, which earns nothing, only starts the work, and its rule says little.
        return self._failed(check, rule if check.points else actual, remarks)

    def _failed(self, check: Check, mistake: str, remarks: list[Remark]) -> CheckResult:
        """Return a failed result with the remarks that are not empty, made safe to print."""
        safe = tuple(each._replace(text=printable(each.text)) for each in remarks if each.text)
        return CheckResult(check.name, CheckOutcome.FAILED, check.points, safe, printable(mistake))

    def _cause_in_any_case(self, fault: Fault) -> str | None:
        """Name the fault if no one case is to blame: a part is slow, missing or not written."""
        trace = own_frames(fault.traceback)
        if fault is TOO_SLOW:
            return self._say("too_slow", seconds=seconds_for_a_check(self._limits))
        if fault.kind is not FaultKind.CRASH:
            return None
        if unwritten := _NOT_WRITTEN.search(fault.reason):
            places = re.findall(r'"(.*)", line (\d+), in (\w+)', trace)
            name = "`{2}` ({0}:{1})".format(*places[-1]) if places else f"`{unwritten[1]}`"
            return self._say("not_written", name=name)
        missing = _MISSING.search(fault.reason)
        if missing and not trace and not re.search("'(method|function|NoneType)'", fault.reason):
            return self._say("missing", name=".".join(filter(None, missing.groups())))
        return None

    def _fault_text(self, fault: Fault) -> str:
        """Return a sentence that names the fault, with the limit that it broke."""
        limits = self._limits
        if fault.parameters_of("fault.build.status"):
            return self._say("fault.build")
        return self._say(
            f"fault.{fault.kind}",
            reason=_error_of(fault),
            seconds=limits.move_seconds,
            load_seconds=limits.load_seconds,
            megabytes=limits.megabytes,
            kilobytes=limits.printed_bytes // 1000,
        )

    def _traceback(self, fault: Fault) -> Iterator[Remark]:
        """Yield the remark that shows where in the student's own code the fault happened."""
        frames = own_frames(fault.traceback).removesuffix(_error_of(fault))
        yield self._remark("traceback", dedent(frames).rstrip(), is_code=True)

    def _pattern(self, check: Check, failed: list[Case]) -> str:
        """Say how many cases fail, and what they share. One failure needs no such sentence."""
        if traits := shared_traits(failed, check.cases):
            *others, last = map(self._trait_text, traits)
            shared = self._words.say("common.and", first=", ".join(others), last=last)
            return self._say("pattern", count=len(failed), traits=shared if others else last)
        if len(failed) > 1:
            code = "all_fail" if len(failed) == len(check.cases) else "some_fail"
            return self._say(code, count=len(failed), cases=len(check.cases))
        return ""

    def _trait_text(self, trait: Trait) -> str:
        """Return the phrase that describes a trait, such as "a queen on top"."""
        parameters = {trait.parameter: trait.value} if trait.parameter else {}
        return self._words.say(trait.code, **parameters)

    def _hint(self, failure: Failure, actual: str) -> str:
        """Return a hint if the failure, or the text of its answer, points to a usual slip."""
        if failure.needs_history:
            return self._say("hint.history")
        for code, sign in _USUAL_SLIPS.items():
            if re.search(sign, actual):
                return self._say(f"hint.{code}")
        is_fault = isinstance(failure.answer, Fault)
        return "" if is_fault else failure.case.hint(failure.answer, self._words)

    def _remark(self, label: str, text: str, *, is_code: bool = False) -> Remark:
        """Return a remark with this text, under the label that has this code."""
        return Remark(self._say(f"label.{label}"), text, is_code)

    def _say(self, code: str, **parameters: Parameter) -> str:
        """Return the text with the key `exercise.<code>`, filled in with `parameters`."""
        return say(self._words, f"exercise.{code}", **parameters)


def _error_of(fault: Fault) -> str:
    """Return the type and the text of the exception behind a crash, or else the fault's reason."""
    error = fault.parameters_of(RAISED).get("error")
    return error if isinstance(error, str) else fault.reason
