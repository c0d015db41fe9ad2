"""This module puts trials to a student's Makao module, which a guest process has loaded."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from karty.bots.faults import FaultError, Limits
from karty.bots.notebook import is_notebook
from karty.bots.process import protocol
from karty.bots.process.child import ProcessLocation
from karty.bots.process.python_process import GARBLED_REPLY, PythonProcess
from karty.bots.sources import is_reserved
from karty.bots.specs import FilePlayer
from karty.classroom.exercises.deadline import Deadline
from karty.classroom.exercises.exercise import WorkRunner
from karty.classroom.exercises.makao import guest
from karty.classroom.exercises.makao.evaluation import ALL_CARDS, CARDS_BY_NAME
from karty.classroom.exercises.makao.trials import CodeTrial
from karty.classroom.intake.entrant import Entrant
from karty.core.faults import FaultKind
from karty.text.shell import command

_CARD = re.compile(r"\w+|Card\(.*")
"""This matches the text of whatever has a rank or a suit, even a wrong one."""


class ModuleRunner(WorkRunner):
    """A `ModuleRunner` runs trials on one student's module, and restarts its process as needed."""

    def __init__(
        self,
        entrant: Entrant,
        limits: Limits,
        place: ProcessLocation,
        folder: Path,
        pack: Sequence[str],
        seed: int,
    ) -> None:
        """Prepare to run the entrant's module, which the student has in `folder`.

        `pack` names the cards that its deck should hold, and `seed` is for its random choices.
        """
        assert isinstance(entrant.spec, FilePlayer)
        self._spec, self._limits, self._place = entrant.spec, limits, place
        self._file, self._pack, self._seed = folder / (entrant.file or ""), pack, seed
        self._process: PythonProcess | None = None
        self._all_cards = ""

    def run(self, cases: Sequence[Any], deadline: Deadline) -> Iterator[list[str]]:
        """Yield the results of each trial, or raise `FaultError` in place of the remaining ones."""
        trials = [(each.code, each.values, each.allowances_of_output) for each in cases]
        moves = max(each.allowances_of_time for each in cases)
        return self._ask(self._prelude(cases), trials, moves, deadline)

    def reproduction(self, cases: Sequence[Any]) -> str:
        """Return a command that imports the student's module, and prints these trials' results.

        For a notebook, it is only the code, to be run in a last cell.
        """
        code = "; ".join(filter(None, [self._prelude(cases), *(each.printing() for each in cases)]))
        code = f"import karty; {code}" if "karty." in code else code
        if any(is_notebook(part) for part in self._file.parts):
            return code
        return command("python", "-c", "; ".join(filter(None, [*self._imports(), code])))

    def close(self) -> None:
        """Kill the module's process, if it has one. The next trial starts another."""
        process, self._process = self._process, None
        if process:
            process.child.kill()

    def _imports(self) -> Iterator[str]:
        """Yield the statements that bring in the module's names, wherever its file lies."""
        if self._file.parent != Path():
            yield f"import sys; sys.path.insert(0, {self._file.parent.as_posix()!r})"
        if self._file.stem.isidentifier() and not is_reserved(self._file.stem):
            yield f"from {self._file.stem} import *"
        else:
            yield f"import runpy; globals().update(runpy.run_path({self._file.as_posix()!r}))"

    def _prelude(self, trials: Sequence[CodeTrial]) -> str:
        """Return the code that gets the cards which these trials refer to, if they refer to any."""
        codes = {each.code for each in trials}
        uses_names = any("card[" in code for code in codes)
        if not (uses_names or "*pack" in codes):
            return ""
        self._all_cards = self._all_cards or self._find_all_cards()
        return f"{self._all_cards}; {CARDS_BY_NAME}" if uses_names else self._all_cards

    def _find_all_cards(self) -> str:
        """Return code that takes all the cards out of the student's deck, into the list `pack`.

        If `give` or `cards_left` is wrong or missing, another way is found, so that the cards can
        be checked all the same.
        """
        found = {}
        for way in self._ways_to_the_cards():
            cards = self._results_or_nothing(f"{way}; *pack")
            if Counter(cards) == Counter(self._pack):
                return way
            if cards and all(map(_CARD.fullmatch, cards)):
                found[way] = len(cards)
        counted = f"pack = Deck.generate().give({len(self._pack)})"
        return max(found, key=found.__getitem__, default=counted)

    def _ways_to_the_cards(self) -> Iterator[str]:
        """Yield the lines of code that may put a deck's cards into `pack`, the usual one first."""
        yield ALL_CARDS
        if attributes := self._results_or_nothing("*dir(Deck.generate())"):
            yield "pack = list(Deck.generate())"
        for name in (each.strip("'") for each in attributes):
            if name.isidentifier() and not name.startswith("__"):
                yield f"pack = list(Deck.generate().{name})"

    def _results_or_nothing(self, code: str) -> list[str]:
        """Return the results of one line of code, or none if it causes a fault."""
        with suppress(FaultError):
            (results,) = self._ask("", [(code, (), 1)], 1, Deadline(inf))
            return results
        return []

    def _ask(
        self, prelude: str, trials: list[guest.TrialRequest], moves: int, deadline: Deadline
    ) -> Iterator[list[str]]:
        """Send the trials to the process, which is started if need be, and yield its answers.

        Each answer may take the time of this many `moves`.
        """
        unanswered, survives = len(trials), False
        try:
            process = self._process or self._start()
            process.child.pipes.send(protocol.framed((self._seed, prelude, trials)))
            while unanswered:
                reply = process.next_reply(moves * self._limits.move_seconds, "move")
                answers, survives = _answers_in(reply, unanswered), reply[:1] == guest.LAST_ANSWERS
                unanswered -= len(answers)
                deadline.check()
                yield from answers
        except FaultError as error:
            if not survives or error.fault.kind is FaultKind.TIMEOUT:
                self.close()
            raise

    def _start(self) -> PythonProcess:
        """Start a process, and have it load the student's module."""
        spec, limits = self._spec, self._limits
        process = self._process = PythonProcess(guest.__name__, limits, self._place)
        process.await_start()
        folder = str(Path(spec.path).parent)
        code = (spec.path, spec.source, None, folder, spec.modules, spec.working_folder)
        request = protocol.LoadRequest("", {}, (*limits,), *code)
        if process.exchange(tuple(request), limits.load_seconds, "load") != protocol.READY:
            raise FaultError(GARBLED_REPLY)
        return process


def _answers_in(reply: bytes, most: int) -> list[list[str]]:
    """Return the answers in a reply. It comes from the student's process, so it is not trusted."""
    with suppress(ValueError, RecursionError, TypeError):
        if reply[:1] in (guest.ANSWERS, guest.LAST_ANSWERS):
            answers = [list(map(str, each)) for each in json.loads(reply[1:])]
            if len(answers) <= most:
                return answers
    raise FaultError(GARBLED_REPLY)
