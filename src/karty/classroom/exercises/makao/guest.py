"""This module runs in a student's own process: it loads their module, and runs trials on it.

It never sees the right answers, nor karty's own Makao classes.
"""

import json
import os
from pathlib import Path
from time import perf_counter
from typing import Any, NoReturn

from karty.bots.imports import SeatModules
from karty.bots.process import protocol
from karty.bots.process.worker_link import WorkerLink, seed_libraries
from karty.classroom.exercises.makao.evaluation import Evaluator

ANSWERS, LAST_ANSWERS = b"n", b"l"
"""The prefixes of a JSON list of answers. After `LAST_ANSWERS`, an exception is reported.

The process survives that exception, unlike any other fault.
"""
TrialRequest = tuple[str, Any, int]
"""A trial's code, the values for its blanks, and how many times the limit it may print."""
_SECONDS_BETWEEN_REPLIES = 0.05
_MOST_TEXTS_IN_A_REPLY = 500


class _StudentModules(SeatModules):
    """`_StudentModules` loads a solution, which may have its own module called `karty`."""

    def provides(self, name: str) -> bool:
        """Return whether the module is the student's own, whatever karty itself is called."""
        is_karty = name.partition(".")[0] == "karty"
        return self.find("karty") is not None if is_karty else super().provides(name)


def serve() -> NoReturn:
    """Load the solution and answer requests, until a fault leaves this process unfit for more."""
    link = WorkerLink()
    request = link.request
    link.confine()
    link.watch_for_slow_code()
    try:
        seed_libraries(0)
        link.begin_task()
        path = str(Path(link.folder, Path(request.origin).name))
        modules = _StudentModules(path, request.modules, is_alone=True)
        evaluator = Evaluator(vars(modules.run_main(request.source or "")))
        link.end_task(protocol.READY)
        while True:
            _answer(link, evaluator, *link.read())
    except BaseException as error:
        link.report_error(error, is_loading=False)
        os._exit(1)


def _answer(
    link: WorkerLink, evaluator: Evaluator, seed: int, prelude: str, trials: list[TrialRequest]
) -> None:
    """Run the prelude and then each trial, and send the answers as they come."""
    seed_libraries(seed)
    unsent: list[list[str]] = []
    texts, due = 0, perf_counter() + _SECONDS_BETWEEN_REPLIES
    try:
        link.begin_task()
        evaluator.prepare(prelude)
        for code, values, allowances in trials:
            if unsent and (texts > _MOST_TEXTS_IN_A_REPLY or perf_counter() > due):
                link.end_task(ANSWERS + json.dumps(unsent).encode())
                unsent, texts, due = [], 0, perf_counter() + _SECONDS_BETWEEN_REPLIES
            link.begin_task(allowances)
            unsent.append(evaluator.results(code, values))
            texts += len(unsent[-1])
    except MemoryError:
        raise
    except Exception as error:
        link.end_task(LAST_ANSWERS + json.dumps(unsent).encode())
        link.report_error(error, is_loading=False)
    else:
        link.end_task(ANSWERS + json.dumps(unsent).encode())


if __name__ == "__main__":
    serve()
