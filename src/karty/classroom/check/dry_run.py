"""This module checks one student's work, or a whole class's, without holding a tournament."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from karty.bots.process.sandbox import choose_sandbox
from karty.bots.seats import SeatSettings
from karty.classroom.check.report import CheckReport
from karty.classroom.check.submission_check import SubmissionCheck
from karty.classroom.contest import Contest
from karty.classroom.grading.matching import ItemToDecide, Matching
from karty.classroom.grading.roster import Roster
from karty.classroom.intake.building import build_programs
from karty.classroom.intake.entrant import IntakeOptions, LeftOut
from karty.classroom.intake.reading import Intake
from karty.classroom.phrases import questions_text
from karty.classroom.side_by_side import run_side_by_side
from karty.lab.workers.pool import job_count
from karty.text.plain import printable
from karty.text.translation import say, translated, translating
from karty.text.words import Words

GAMES_FOR_ONE_STUDENT, GAMES_FOR_EACH_OF_A_CLASS = 600, 30


@dataclass(frozen=True, repr=False)
class DryRun:
    """A `DryRun` holds what `karty check` found out about all the work that it was given."""

    checks: list[SubmissionCheck]
    left_out: list[LeftOut]
    questions: list[ItemToDecide]
    words: Words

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
            return CheckReport(self.checks[0]).text()
        words, left_out = self.words, self.words.say("check.state.left_out")
        lines = [f"{questions_text(self.questions, words)}\n"] if self.questions else []
        lines += [CheckReport(check).summary() for check in self.checks]
        lines += [
            f"{name}: {left_out}\n    {translated(why, words)}" for name, why in self.left_out
        ]
        ready = sum(check.is_ready for check in self.checks)
        return "\n".join(
            [*lines, "", say(words, "check.ready_of", ready=ready, count=len(self.checks))]
        )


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
    words: Words,
) -> DryRun:
    """Check the work by reading its code and playing trial games, and return the findings.

    `given` is a PLAYER argument, or a folder or an archive with one student's work or a class's.
    `sizes` are the table sizes to try. The report and the messages are in the language of `words`.
    """
    notify = translating(notify, words)
    listed = Roster.read(roster, options.assignment, contest.game.title) if roster else None
    with tempfile.TemporaryDirectory(prefix="karty-", ignore_cleanup_errors=True) as scratch:
        intake = Intake(contest.game, options, Path(scratch), [roster] if roster else [])
        entrants = intake.read([given], notify, is_check=True)
        is_class = len(entrants) > 1
        sandbox, warning = choose_sandbox(sandbox_mode, [Path(given)], is_class=intake.has_class)
        if warning and intake.has_class:
            notify(warning)
        first = entrants[0]
        what = f"{first.name} ({first.entry})".removesuffix(" ()")
        if is_class:
            what = say(words, "check.entrants", count=len(entrants))
        notify(words.say("check.checking", what=what, seed=contest.seed))
        usual = GAMES_FOR_EACH_OF_A_CLASS if is_class else GAMES_FOR_ONE_STUDENT
        contest = replace(contest, games_each=usual if games is None else games)
        terms = SeatSettings(contest.game, contest.rules, contest.limits, scratch, sandbox)
        checks = [
            SubmissionCheck(each, contest, sizes, terms, given, words)
            for each in build_programs(entrants, sandbox, job_count(None))
        ]
        run_side_by_side(checks)
    if listed is None:
        return DryRun(checks, intake.left_out, [], words)
    matching = Matching(listed, entrants, intake.left_out)
    return DryRun(checks, intake.left_out + matching.absentees, matching.questions, words)
