"""Checking one student's work, or a whole class's."""

import os
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent

from karty.bots.process.sandbox import choose_sandbox
from karty.bots.seats import SeatTerms
from karty.lab.tournament.check.submission_check import SubmissionCheck
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.grading.roster import Roster
from karty.lab.tournament.intake.building import built
from karty.lab.tournament.intake.entrant import IntakeOptions, LeftOut
from karty.lab.tournament.intake.files import is_archive
from karty.lab.tournament.intake.reading import Intake, with_names_apart
from karty.lab.tournament.phrases import counted
from karty.lab.workers.pool import job_count, result_of

GAMES_FOR_ONE, GAMES_FOR_EACH = 600, 30


@dataclass(frozen=True)
class DryRun:
    checks: list[SubmissionCheck]
    left_out: list[LeftOut]

    @property
    def is_clean(self) -> bool:
        return all(check.is_ready for check in self.checks)

    def text(self) -> str:
        if len(self.checks) == 1 and not self.left_out:
            return self.checks[0].text()
        lines = []
        for check in self.checks:
            name, entry = check.entrant.name, check.entrant.entry
            lines.append(f"{name}{f' ({entry})' if entry else ''}: {check.state}")
            lines += [indent(remark, "    ") for remark in check.remarks()]
        lines += [f"{name}: left out\n    {reason}" for name, reason in self.left_out]
        ready = sum(check.is_ready for check in self.checks)
        return "\n".join([*lines, f"\n{ready} of {counted(len(self.checks), 'entrant')} ready."])


def dry_run(
    contest: Contest,
    given: str,
    sizes: Sequence[int],
    notify: Callable[[str], None],
    *,
    games: int | None,
    options: IntakeOptions,
    roster: Path | None,
    sandbox_mode: str,
) -> DryRun:
    """`given` is a PLAYER, or a folder or an archive with one student's work or a class's."""
    listed = Roster.read(roster) if roster else None
    with tempfile.TemporaryDirectory(prefix="karty-", ignore_cleanup_errors=True) as scratch:
        intake = Intake(contest.game, options, Path(scratch), [roster] if roster else [])
        is_packed = os.path.isdir(given) or is_archive(Path(given))  # noqa: PTH112
        found = intake.class_or_student(given) if is_packed else [intake.player(given)]
        entrants, is_class = with_names_apart(found), len(found) > 1
        sandbox, warning = choose_sandbox(sandbox_mode, [Path(given)])
        if warning and is_class:
            notify(warning)
        first = entrants[0]
        what = counted(len(entrants), "entrant") if is_class else f"{first.name} ({first.entry})"
        notify(f"Checking {what.removesuffix(' ()')}, with seed {contest.seed}.")
        usual = GAMES_FOR_EACH if is_class else GAMES_FOR_ONE
        contest = replace(contest, games_each=usual if games is None else games)
        terms = SeatTerms(contest.game, contest.rules, contest.limits, scratch, sandbox)
        checks = [
            SubmissionCheck(each, contest, sizes, terms)
            for each in built(entrants, options.build, sandbox, job_count(None))
        ]
        _run_all(checks)
    return DryRun(checks, intake.left_out + (listed.absentees(entrants) if listed else []))


def _run_all(checks: list[SubmissionCheck]) -> None:
    threads = ThreadPoolExecutor(job_count(None))
    try:
        for future in [threads.submit(check.run) for check in checks]:
            result_of(future)
    finally:
        for check in checks:
            check.cancel()
        threads.shutdown(cancel_futures=True)
