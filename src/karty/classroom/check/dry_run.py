"""This module checks one student's work, or a whole class's, without holding a tournament."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent

from karty.bots.process.sandbox import choose_sandbox
from karty.bots.seats import SeatSettings
from karty.classroom.check.submission_check import SubmissionCheck
from karty.classroom.contest import Contest
from karty.classroom.grading.matching import ItemToDecide, Matching
from karty.classroom.grading.roster import Roster
from karty.classroom.intake.building import build_programs
from karty.classroom.intake.entrant import IntakeOptions, LeftOut
from karty.classroom.intake.reading import Intake
from karty.classroom.phrases import counted, questions_text
from karty.classroom.side_by_side import run_side_by_side
from karty.lab.workers.pool import job_count
from karty.text.plain import printable

GAMES_FOR_ONE_STUDENT, GAMES_FOR_EACH_OF_A_CLASS = 600, 30


@dataclass(frozen=True, repr=False)
class DryRun:
    """A `DryRun` holds what `karty check` found out about all the work that it was given."""

    checks: list[SubmissionCheck]
    left_out: list[LeftOut]
    questions: list[ItemToDecide]

    @property
    def is_clean(self) -> bool:
        """Return whether every entrant is free of faults and mistakes."""
        return all(check.is_ready for check in self.checks)

    def __repr__(self) -> str:
        """Return the report, made safe for a terminal."""
        return printable(self._text())

    def _text(self) -> str:
        """Return the report: in full for a single entrant, or as a summary for a class."""
        if len(self.checks) == 1 and not (self.left_out or self.questions):
            return self.checks[0].text()
        lines = [f"{questions_text(self.questions)}\n"] if self.questions else []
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
    sandbox_mode: str | None,
) -> DryRun:
    """Check the work by reading its code and playing trial games, and return the findings.

    `given` is a PLAYER argument, or a folder or an archive with one student's work or a class's.
    `sizes` are the table sizes to try.
    """
    listed = Roster.read(roster, options.assignment, contest.game.title) if roster else None
    with tempfile.TemporaryDirectory(prefix="karty-", ignore_cleanup_errors=True) as scratch:
        intake = Intake(contest.game, options, Path(scratch), [roster] if roster else [])
        entrants = intake.read([given], notify, is_check=True)
        is_class = len(entrants) > 1
        sandbox, warning = choose_sandbox(sandbox_mode, [Path(given)], is_class=intake.has_class)
        if warning and intake.has_class:
            notify(warning)
        first = entrants[0]
        what = counted(len(entrants), "entrant") if is_class else f"{first.name} ({first.entry})"
        notify(f"Checking {what.removesuffix(' ()')}, with seed {contest.seed}.")
        usual = GAMES_FOR_EACH_OF_A_CLASS if is_class else GAMES_FOR_ONE_STUDENT
        contest = replace(contest, games_each=usual if games is None else games)
        terms = SeatSettings(contest.game, contest.rules, contest.limits, scratch, sandbox)
        checks = [
            SubmissionCheck(each, contest, sizes, terms, given)
            for each in build_programs(entrants, sandbox, job_count(None))
        ]
        run_side_by_side(checks)
    if listed is None:
        return DryRun(checks, intake.left_out, [])
    matching = Matching(listed, entrants, intake.left_out)
    return DryRun(checks, intake.left_out + matching.absentees, matching.questions)
