"""This module runs an exercise's checks on one student's work, and narrows each failure down."""

from collections.abc import Collection, Sequence
from contextlib import closing
from typing import Any

from karty.bots.faults import Fault, FaultError, Limits
from karty.classroom.exercises.checks import Case, Check, CheckOutcome, CheckResult
from karty.classroom.exercises.deadline import TOO_SLOW, Deadline, seconds_for_a_check
from karty.classroom.exercises.exercise import Exercise, WorkRunner
from karty.classroom.exercises.explanation import Explainer, Failure
from karty.core.faults import FaultKind

_MOST_SHRINKING_STEPS = 20
_LIMITS_OF_ONE_CASE = (FaultKind.TIMEOUT, FaultKind.OUTPUT)
"""The faults that many cases together may cause in work that is right, but slow or talkative."""


class Examiner:
    """An `Examiner` finds the result of each check for one piece of work."""

    def __init__(self, exercise: Exercise, work: WorkRunner | Fault, limits: Limits) -> None:
        """Prepare to check `work`, which is a fault if it could not be found or built."""
        self.results: list[CheckResult] = []
        self._exercise, self._work, self._limits = exercise, work, limits
        self._explainer = Explainer(exercise.words, limits)
        self._to_blame: dict[str, str] = {}
        """The failed check that accounts for each check or subject that cannot be relied on."""
        self._deadline = Deadline(0)
        self._is_cancelled = False

    def run(self) -> None:
        """Run the checks in order, and keep their `results`."""
        first, *others = self._exercise.checks
        if isinstance(self._work, Fault):
            self.results = [self._explainer.not_started(first, self._work)]
            self.results += [self._explainer.skipped(each, first.name) for each in others]
            return
        self._runner = self._work
        with closing(self._runner):
            self.results.append(self._result_of(first, ()))
            for check in others:
                if not self._is_cancelled:
                    self.results.append(self._result_of(check, (first.name, *check.needs)))

    def cancel(self) -> None:
        """Make `run`, which is in another thread, stop after the current check."""
        self._is_cancelled = True

    def _result_of(self, check: Check, needs: Sequence[str]) -> CheckResult:
        """Run one check, unless a check that it `needs` has not passed.

        A failing case is excused if it relies on something that is already known to be wrong, so
        that one mistake gives one message. A check with only such failures counts as skipped.
        """
        if cause := self._cause_among(needs):
            self._blame(cause, check, ())
            return self._explainer.skipped(check, cause)
        cases = check.cases
        self._deadline = Deadline(seconds_for_a_check(self._limits))
        answers = self._answers(cases)
        failures = _failures(cases, answers)
        if not failures:
            return CheckResult(check.name, CheckOutcome.PASSED, check.points)
        causes = [self._cause_among(each.case.relies_on) for each in failures]
        own = [each for each, cause in zip(failures, causes, strict=True) if not cause]
        unproven = [*(each.case for each in failures), *cases[len(answers) :]]
        self._blame(check.name if own else causes[0], check, unproven)
        if not own:
            return self._explainer.skipped(check, causes[0])
        first = min(own, key=lambda each: each.case.size_of_failure(each.answer))
        smallest = self._smallest(first, cases)
        is_complete = not isinstance(answers[-1], Fault)
        return self._explainer.failed(check, smallest, own if is_complete else [], self._runner)

    def _cause_among(self, names: Collection[str]) -> str:
        """Return the failed check that accounts for any of these checks or subjects, or ""."""
        return next((self._to_blame[name] for name in names if name in self._to_blame), "")

    def _blame(self, cause: str, check: Check, cases: Sequence[Case]) -> None:
        """Note that, because of the failed check `cause`, this check and these cases are unsafe."""
        for name in (check.name, *filter(None, (case.subject for case in cases))):
            self._to_blame.setdefault(name, cause)

    def _answers(self, cases: Sequence[Case]) -> list[Any]:
        """Return the work's answers to the cases. A case that causes a fault ends them with it.

        After a fault, the remaining cases are tried in ever longer runs to find the one to blame.
        """
        answers: list[Any] = []
        try:
            for answer in self._runner.run(cases, self._deadline):
                answers.append(answer)
            return answers
        except FaultError as error:
            fault = error.fault
        if len(cases) == 1 or fault is TOO_SLOW:
            return [*answers, fault]
        answered, length = len(answers), 1
        while len(answers) < len(cases):
            answers += self._answers(cases[len(answers) : len(answers) + length])
            if isinstance(answers[-1], Fault):
                return answers
            length *= 8
        return answers if fault.kind in _LIMITS_OF_ONE_CASE else [*answers[:answered], fault]

    def _smallest(self, failure: Failure, cases: list[Case]) -> Failure:
        """Return the smallest failure that can be found from this one, among the check's `cases`.

        If it passes in a fresh process, the work keeps something from one case to the next. It is
        then returned with the case that must come before it, if one is enough.
        """
        case, answer = failure.case, failure.answer
        if case.is_random or (isinstance(answer, Fault) and answer.kind is not FaultKind.CRASH):
            return failure
        self._deadline = Deadline(seconds_for_a_check(self._limits))
        if self._fresh_failure([case]):
            return self._shrunk(failure)
        for before in (cases[cases.index(case) - 1], case):
            if again := self._fresh_failure([before, case]):
                return again._replace(before=(before,), needs_history=True)
        return failure._replace(needs_history=True)

    def _fresh_failure(self, cases: list[Case]) -> Failure | None:
        """Put the cases to a fresh process, and return the failure of the last one, if it fails."""
        self._runner.close()
        answers = self._answers(cases)
        return next(iter(_failures(cases[-1:], answers[len(cases) - 1 :])), None)

    def _shrunk(self, failure: Failure) -> Failure:
        """Replace the failure with a smaller one that still fails, for as long as there is one."""
        for _ in range(_MOST_SHRINKING_STEPS):
            cases = sorted(failure.case.smaller(failure.answer), key=lambda case: case.size)
            found = _failures(cases, self._answers(cases)) if cases else []
            if not found or found[0].answer is TOO_SLOW or self._is_cancelled:
                break
            failure = found[0]
        return failure


def _failures(cases: Sequence[Case], answers: Sequence[Any]) -> list[Failure]:
    """Return each answered case whose answer is wrong, or is a fault."""
    return [
        Failure(case, answer)
        for case, answer in zip(cases, answers, strict=False)
        if isinstance(answer, Fault) or not case.accepts(answer)
    ]
