"""This module runs the teacher's `--build` command on each program that was handed in."""

import shlex
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from karty.bots.faults import FaultError
from karty.bots.process.build import build
from karty.bots.process.sandbox import Sandbox
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.snapshots import FILE_MARK


def build_programs(
    entrants: Sequence[Entrant], command: str | None, sandbox: Sandbox | None, jobs: int
) -> list[Entrant]:
    """Run the build command for each program, in parallel, and return all the entrants.

    An entrant whose build failed comes back with that failure as its `problem`.
    """

    def build_one(entrant: Entrant) -> Entrant:
        if command is None or entrant.main_file is None:
            return entrant
        try:
            own = command.replace(FILE_MARK, _quoted(entrant.main_file))
            build(own, Path(entrant.snapshot), sandbox)
        except FaultError as error:
            return replace(entrant, spec=None, problem=error.fault)
        return entrant

    builders = ThreadPoolExecutor(jobs)
    try:
        return list(builders.map(build_one, entrants))
    finally:
        builders.shutdown(wait=False, cancel_futures=True)


def _quoted(name: str) -> str:
    """Quote a file name for the shell. A student chose it, so it must never run as a command."""
    return f'"{name}"' if sys.platform == "win32" else shlex.quote(name)
