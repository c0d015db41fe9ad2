"""This module runs a player written in any language, as a program that speaks the line protocol.

The program is sent facts, one on each line, and answers with an action.

docs/any-language.md describes the lines.
"""

import weakref
from collections.abc import Sequence
from typing import Any, NoReturn

from karty.bots.faults import Fault, FaultError, Limits, too_much_output
from karty.bots.process.child import (
    SECONDS_FOR_FINAL_OUTPUT,
    Child,
    LineTooLongError,
    ProcessLocation,
)
from karty.catalogue.definition import GameDefinition, encoding_of
from karty.core.errors import quoted
from karty.core.faults import FaultKind
from karty.core.match import Wire
from karty.core.options import value_text
from karty.core.translatable import joined
from karty.text.translation import translatable

VERSION = 1
_SEED_LIMIT = 2**31
"""The bound on the seeds that a program is sent, so that any language's integers hold them."""
_ANSWERS_WITH_A_PAUSE, _PAUSE_SECONDS = 4, 0.01
"""After a process's first few answers, karty pauses in case a stray second line follows."""


class Program:
    """A `Program` asks one seat's external program for its actions.

    The process starts at the first question, and starts again after `close`.
    """

    def __init__(
        self,
        game: GameDefinition,
        command: Sequence[str],
        limits: Limits,
        place: ProcessLocation,
        *,
        shows_errors: bool = False,
    ) -> None:
        """Prepare to run `command` as a player, in the folder and any sandbox of `place`.

        With `shows_errors`, the program's standard error is copied to karty's own.
        """
        self._game, self._command, self._limits, self._place = game, command, limits, place
        self._shows_errors = shows_errors
        self._wire: Wire | None = None
        self._answers = 0
        self.child: Child | None = None

    def as_strategy(self) -> object:
        """Return an ordinary strategy that asks the program. Its hooks may raise `FaultError`."""
        strategy = encoding_of(self._game).player(self.choose)
        vars(strategy)["start_game"] = self.start_game
        return strategy

    def start_game(self) -> None:
        """Have the next question tell the program that a new game has begun."""
        self._wire = None

    def choose(self, view: Any) -> str:
        """Send the program the view, and return the legal action that it answers with."""
        lines: list[Sequence[object]] = []
        seconds = self._limits.move_seconds
        if self.child is None:
            self.child = Child(
                self._command, self._limits, self._place, shows_errors=self._shows_errors
            )
            self._kill = weakref.finalize(self, self.child.kill)
            lines += [("karty", VERSION), ("game", self._game.name)]
            lines += [
                ("rule", name, value_text(each)) for name, each in view.rules.as_dict().items()
            ]
            seconds += self._limits.load_seconds
        if self._wire is None:
            self._wire = self._game.wire(view.rules)
            lines.append(("new", view.rng.randrange(_SEED_LIMIT)))
        legal: list[str] = view.legal_actions()
        lines += [*self._wire.facts(view), ("legal", *legal), ("go\n",)]
        question = "\n".join([" ".join(map(str, line)) for line in lines]).encode()
        try:
            _check_silence(self.child, 0)
            self.child.pipes.send(question)
            action = self._read_answer(self.child, legal, seconds)
            self._answers += 1
            _check_silence(self.child, _PAUSE_SECONDS * (self._answers <= _ANSWERS_WITH_A_PAUSE))
            return action
        except FaultError as error:
            fault = error.fault
            if not (fault.traceback or fault.output):
                fault = fault._replace(output=self.child.end_and_read_errors())
            self.close()
            raise FaultError(fault) from None

    def close(self) -> None:
        """Kill the program's process, if it is running."""
        if self.child:
            self._kill()
        self.child = self._wire = None
        self._answers = 0

    def _read_answer(self, child: Child, legal: list[str], seconds: float) -> str:
        """Return the legal action that the program answers with in time, or raise `FaultError`."""
        try:
            line = child.read_line(seconds)
        except LineTooLongError:
            raise FaultError(too_much_output(self._limits)) from None
        child.end_answer()
        if line is None:
            _raise_timeout(child, seconds)
        if child.pipes.unread_input() > len("go\n"):
            raise _extra_line_error(line)
        answer = line.decode(errors="replace").strip().lstrip("\ufeff")
        for action in legal:
            if action.lower() == answer.lower():
                return action
        blanks = {"text": quoted(answer), "legal": " ".join(legal)}
        raise FaultError(Fault.of(FaultKind.ILLEGAL, "program.illegal", **blanks))


def _check_silence(child: Child, seconds: float) -> None:
    """Raise `FaultError` if the program writes, unasked, before `seconds` have passed."""
    if extra := child.peek(seconds).strip():
        raise _extra_line_error(extra.partition(b"\n")[0])


def _extra_line_error(line: bytes) -> FaultError:
    """Return the error for a program that wrote this line without being asked."""
    text = quoted(line.decode(errors="replace").strip())
    return FaultError(Fault.of(FaultKind.ILLEGAL, "program.twice", text=text))


def _raise_timeout(child: Child, seconds: float) -> NoReturn:
    """Raise the fault for a move that took too long, with advice if the answer was not flushed.

    An answer that comes only once the program's input has ended was waiting in its output buffer.
    """
    reason = translatable("fault.timeout.move", seconds=seconds)
    cpu, is_running = child.family.activity()
    if child.unread.strip():
        text = quoted(child.unread.decode(errors="replace"))
        reason = joined(reason, translatable("fault.timeout.no_end_of_line", text=text))
    elif not is_running:
        late = child.pipes.receive(SECONDS_FOR_FINAL_OUTPUT / 5)
        if late is None and child.family.activity() == (cpu, False):
            child.pipes.end_input()
            late = child.pipes.receive(SECONDS_FOR_FINAL_OUTPUT)
            how = translatable("fault.timeout.late" if late else "fault.timeout.waiting")
            reason = joined(reason, how, translatable("fault.timeout.flush"))
    raise FaultError(Fault(FaultKind.TIMEOUT, reason))
