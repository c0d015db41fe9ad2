"""This module builds each program that was handed in, as with the teacher's `--build` command."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from karty.bots.faults import FaultError
from karty.bots.process.build import build
from karty.bots.process.sandbox import Sandbox
from karty.classroom.intake.entrant import Entrant


def build_programs(
    entrants: Sequence[Entrant], sandbox: Sandbox | None, jobs: int
) -> list[Entrant]:
    """Run each program's build command, in parallel, and return all the entrants.

    An entrant whose build failed comes back with that failure as its `problem`.
    """

    def build_one(entrant: Entrant) -> Entrant:
        if entrant.build is None:
            return entrant
        try:
            build(entrant.build, Path(entrant.snapshot), sandbox)
        except FaultError as error:
            return replace(entrant, spec=None, problem=error.fault)
        return entrant

    builders = ThreadPoolExecutor(jobs)
    try:
        return list(builders.map(build_one, entrants))
    finally:
        builders.shutdown(wait=False, cancel_futures=True)
