"""This module has a student's program play rounds, and reads its answers.

A run gets all its input at once, so a program may read to the end first, and need not flush.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any

from karty.bots.faults import Fault, FaultError, Limits, too_much_output
from karty.bots.process.child import Child, LineTooLongError, ProcessLocation
from karty.bots.process.python_process import FIXED_ENVIRONMENT
from karty.bots.process.sandbox import WORKING_FOLDER
from karty.bots.specs import ProgramPlayer
from karty.classroom.exercises.checks import MOST_ALLOWANCES_OF_OUTPUT
from karty.classroom.exercises.deadline import Deadline
from karty.classroom.exercises.exercise import Exercise, WorkRunner
from karty.classroom.exercises.twentyone.rounds import FEWEST_ROUNDS_COUNTED, Ending, RoundCase
from karty.classroom.exercises.twentyone.toolchains import SourceProgram
from karty.classroom.intake.entrant import Entrant
from karty.core.errors import quoted
from karty.core.faults import FaultKind
from karty.text.shell import command

_ENVIRONMENT = FIXED_ENVIRONMENT | {"PYTHONSAFEPATH": "", "PYTHONUTF8": "1"}
_COUNTING_LINES = command(
    "python", "-c", "import collections, sys; print(collections.Counter(sys.stdin))"
)
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_CPP_ERROR = re.compile(r"terminate called after throwing an instance of '(.*)'\s+what\(\): +")
_ERROR_LINE = re.compile(r'^(?:Exception in thread "\w+" |(?=std::|\w+Error\b))(.+)', re.MULTILINE)
_PATH_OF_THE_COPY = re.compile(
    rf'(?<=File ")(?:{WORKING_FOLDER}|[^"\n]*[\\/]karty-\w+[\\/]tmp\w+)[\\/]'
)


class ProgramRunner(WorkRunner):
    """A `ProgramRunner` starts one student's program afresh for each run of rounds."""

    def __init__(
        self,
        exercise: Exercise,
        entrant: Entrant,
        limits: Limits,
        place: ProcessLocation,
        folder: Path,
    ) -> None:
        """Prepare to run the entrant's program, which the student has in `folder`."""
        assert isinstance(entrant.spec, ProgramPlayer)
        self._entrant, self._spec, self._folder = entrant, entrant.spec, folder
        self._limits, self._place, self._words = limits, place, exercise.words
        self._checks: Sequence[Any] = exercise.checks
        self._right_answers: dict[RoundCase, list[Ending]] | None = None
        self._has_started = False
        self._seconds_to_start = limits.load_seconds
        """The time allowed for starting, which is cut down once a start has been timed."""

    def run(self, cases: Sequence[Any], deadline: Deadline) -> Iterator[list[Ending]]:
        """Yield each case's endings, or raise `FaultError` in place of the remaining ones.

        Starting a program is slow. So once it has been seen to start, it plays the rounds of all
        the checks in one run, and it is started again only for a check that went wrong there.
        """
        if self._has_started and self._right_answers is None:
            self._right_answers = dict(self._right_in_one_run())
        known = self._right_answers or {}
        if known.keys() >= set(cases):
            return (known[case] for case in cases)
        return self._play(cases, deadline)

    def _right_in_one_run(self) -> Iterator[tuple[RoundCase, list[Ending]]]:
        """Have all the checks' rounds played, and yield each case that is answered rightly."""
        cases = [case for check in self._checks for case in check.cases if not case.must_end]
        answers = self._play(cases, Deadline(self._limits.load_seconds))
        with suppress(FaultError):
            yield from (
                each for each in zip(cases, answers, strict=True) if each[0].accepts(each[1])
            )

    def _play(self, cases: Sequence[Any], deadline: Deadline) -> Iterator[list[Ending]]:
        """Start the program, give it all these rounds, and yield each case's endings."""
        allowances = min(sum(case.repeats for case in cases), MOST_ALLOWANCES_OF_OUTPUT)
        limits = self._limits._replace(printed_bytes=self._limits.printed_bytes * allowances)
        started, extra = perf_counter(), self._seconds_to_start
        child = Child(self._spec.command, limits, self._place, environment=_ENVIRONMENT)
        try:
            text = "".join("\n".join([*case.lines(), ""]) * case.repeats for case in cases)
            child.pipes.send(text.encode())
            child.pipes.end_input()
            for case in cases:
                seconds, extra = extra + case.allowances_of_time * limits.move_seconds, 0
                endings = []
                for _ in range(case.repeats):
                    endings.append(self._ending(child, case, seconds))
                    deadline.check()
                if case.must_end and case is cases[-1]:
                    self._check_end(child)
                self._seconds_to_start = min(2 * (perf_counter() - started), self._seconds_to_start)
                yield endings
            self._has_started = True
        finally:
            child.kill()

    def reproduction(self, cases: Sequence[Any]) -> str:
        """Return a command that builds the program if need be, and feeds it these rounds."""
        lists = [f"*{case.lines()}" + f" * {case.repeats}" * (case.repeats > 1) for case in cases]
        feeding = command("python", "-c", f"print({', '.join(lists)}, sep='\\n')")
        if isinstance(self._spec, SourceProgram):
            build, start = (
                command(*words(self._folder)) for words in (self._spec.build, self._spec.start)
            )
        elif self._entrant.main_file:
            build, start = self._entrant.build or "", command(*self._spec.command)
        else:
            build, start = "", self._spec.name.removeprefix("run:")
        counting = [_COUNTING_LINES] * (cases[-1].repeats >= FEWEST_ROUNDS_COUNTED)
        return f"{build} && " * bool(build) + " | ".join([feeding, start, *counting])

    def _ending(self, child: Child, case: RoundCase, seconds: float) -> Ending:
        """Read the two lines that answer one round."""
        numbers = []
        for name in Ending._fields:
            line = self._line(child, seconds)
            first, *rest = line.split() or [""]
            is_right = len(rest) == len(case.players) and all(map(_NUMBER.fullmatch, rest))
            if first != name or not is_right:
                code = "wrong_numbers" if first == name else "wrong_line"
                blanks: dict[str, Any] = {"line": quoted(line), "word": name}
                raise self._stray_output(child, code, count=len(case.players), **blanks)
            numbers.append(tuple(map(int, rest)))
        return Ending(*numbers)

    def _line(self, child: Child, seconds: float) -> str:
        """Return the program's next line that is not empty, or raise `FaultError`."""
        try:
            line = child.read_line(seconds)
        except LineTooLongError:
            raise FaultError(too_much_output(self._limits)) from None
        except FaultError as error:
            if error.fault.kind is not FaultKind.EXIT or not child.unread.strip():
                raise FaultError(self._tidied(error.fault)) from None
            line = child.take_unread()  # The last line need not be ended.
        if line is None:
            if not self._has_started:  # It has had its time to start, and need not get it again.
                self._seconds_to_start = min(self._seconds_to_start, self._limits.move_seconds)
            raise FaultError(Fault(FaultKind.TIMEOUT, ""))
        return line.decode("utf-8-sig", errors="replace").strip()

    def _check_end(self, child: Child) -> None:
        """Raise `FaultError` unless the program now ends, with no error and no further output."""
        try:
            line = self._line(child, self._limits.move_seconds)
        except FaultError as error:
            if error.fault.kind is FaultKind.TIMEOUT:
                raise self._illegal("never_ends") from None
            if error.fault.kind is not FaultKind.EXIT or child.wait():
                raise
        else:
            raise self._stray_output(child, "extra_line", line=quoted(line))

    def _stray_output(self, child: Child, code: str, **parameters: str | int) -> FaultError:
        """Return the error for a line that is no answer, or for the flood of output it begins."""
        printed, deadline = len(child.unread), perf_counter() + self._limits.move_seconds
        while printed <= self._limits.printed_bytes and perf_counter() < deadline:
            if not (chunk := child.pipes.receive(self._limits.move_seconds)):
                break
            printed += len(chunk)
        if printed > self._limits.printed_bytes:
            return FaultError(too_much_output(self._limits))
        return self._illegal(code, **parameters)

    def _illegal(self, code: str, **parameters: str | int) -> FaultError:
        """Return the error for a breach of the protocol, which the message with this code names."""
        reason = self._words.say(f"twentyone_exercise.{code}", **parameters)
        return FaultError(Fault(FaultKind.ILLEGAL, reason))

    def _tidied(self, fault: Fault) -> Fault:
        """Return the fault with its error's own words as its reason, and with short paths."""
        trace = _PATH_OF_THE_COPY.sub("", fault.traceback)
        if errors := _ERROR_LINE.findall(_CPP_ERROR.sub(r"\1: ", trace)):
            reason = errors[-1]
        elif ended := fault.parameters_of("fault.ended"):
            reason = self._words.say("twentyone_exercise.status", status=str(ended["status"]))
        else:
            reason = str(fault.parameters_of("fault.signal").get("cause", "")) or fault.reason
        return fault._replace(reason=reason, traceback=trace)
