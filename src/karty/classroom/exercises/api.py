"""This module offers the command `karty verify` as a Python function."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from operator import attrgetter
from pathlib import Path

from karty.bots.faults import Limits
from karty.bots.process.child import ProcessLocation
from karty.bots.process.sandbox import choose_sandbox
from karty.catalogue import game_named, rules_for
from karty.classroom.exercises.checks import Check
from karty.classroom.exercises.class_files import check_folder_is_free, write_scores
from karty.classroom.exercises.class_scores import ClassScores
from karty.classroom.exercises.examiner import Examiner
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.exercises.games import exercise_for
from karty.classroom.exercises.handout import RULES, handed_out_rules
from karty.classroom.exercises.scores import ScoreSheet
from karty.classroom.folder import locked
from karty.classroom.grading.worksheet import roster_for_grades
from karty.classroom.intake.building import build_programs
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.classroom.intake.reading import Intake, path_text
from karty.classroom.phrases import counted
from karty.classroom.scale import Scale
from karty.classroom.side_by_side import run_side_by_side
from karty.core.advice import option
from karty.core.errors import InputError, whole_number
from karty.core.files import PathLike
from karty.core.options import HouseRules
from karty.core.streams import MAX_SEED
from karty.lab.rules_files import read_rules
from karty.lab.workers.pool import job_count
from karty.text.console import print_to_stderr
from karty.text.translation import translating

_LIMITS = Limits()


def verify(
    game: str,
    work: PathLike,
    *,
    rules: HouseRules | Mapping[str, object] | None = None,
    lang: str = "en",
    seed: int = 0,
    out: PathLike | None = None,
    grades: str | Mapping[object, float] | None = None,
    roster: PathLike | None = None,
    file: str | None = None,
    assignment: str | None = None,
    build: str | None = None,
    run: str | None = None,
    sandbox: str | None = None,
    move_time: float = _LIMITS.move_seconds,
    load_time: float = _LIMITS.load_seconds,
    memory: int = _LIMITS.megabytes,
    jobs: int | None = None,
    notify: Callable[[str], None] = print_to_stderr,
) -> ScoreSheet | ClassScores:
    """Check one solution of the game's exercise, or a class's, and return the scores.

    The keywords are the command's flags. `notify` is called with each message that the command
    prints on standard error.
    """
    definition, given = game_named(game), _existing(work)
    seed, limits = whole_number("The seed", seed, 0, MAX_SEED), Limits(move_time, load_time, memory)
    has_rules = rules is not None
    handed_out = None if has_rules or out else handed_out_rules(_folder_of(given))
    rules = read_rules(definition, handed_out) if handed_out else rules_for(definition, rules)
    exercise = exercise_for(definition, rules, lang, seed)
    notify = translating(notify, exercise.words)
    if handed_out:
        notify(exercise.words.say("exercise.own_rules", file=str(handed_out)))
    limits.check()
    folder, roster = (None if path is None else Path(path) for path in (out, roster))
    scale = None if grades is None else Scale.parse(grades)
    listed = roster_for_grades(roster, assignment, definition.title, scale)
    private = [path for path in (folder, roster) if path]
    with ExitStack() as stack:
        scratch = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="karty-", ignore_cleanup_errors=True)
        )
        options = IntakeOptions(file, assignment, build, run)
        intake = Intake(definition, options, Path(scratch), private, exercise.snapshots)
        entrants = intake.read([given], notify, is_check=not private)
        is_class = bool(private or scale or intake.has_class)
        if is_class and not (has_rules or handed_out):
            _check_task_had_no_rules(entrants)
        isolation, warning = choose_sandbox(
            sandbox, [*private, Path(given)], is_class=intake.has_class
        )
        if warning and intake.has_class:
            notify(warning)
        if folder:
            stack.enter_context(locked(folder))
            check_folder_is_free(folder, roster)
        if is_class:
            notify(f"Checking the work of {counted(len(entrants), 'student')}.")
        if any(each.build for each in entrants):
            stack.enter_context(_making_cases(exercise.checks))
        entrants = build_programs(entrants, isolation, job_count(jobs))
        place = ProcessLocation("", scratch, isolation)
        sheets = score_all(
            exercise, entrants, limits, place, Path() if is_class else _folder_of(given), jobs
        )
        if not is_class:
            return sheets[0]
        sheets.sort(key=lambda sheet: (bool(sheet.why_not_started), -sheet.points))
        scores = ClassScores(
            exercise, sheets, scale, sandboxed=isolation is not None, not_entered=intake.left_out
        )
        scores.review_class(entrants, exercise.skeletons, listed)
        if folder:
            scores.files = write_scores(scores, folder, limits)
        return scores


def _check_task_had_no_rules(entrants: Sequence[Entrant]) -> None:
    """Refuse to grade by the default rules if most of the work came with a task's rules file."""
    snapshots = [Path(each.snapshot) for each in entrants if each.snapshot]
    with_rules = sum(
        any(handed_out_rules(file.parent) for file in each.rglob(RULES)) for each in snapshots
    )
    if 2 * with_rules > len(snapshots):
        raise InputError(
            f"Most of the work holds a task's {RULES}, so the default rules would give wrong "
            f"grades. Give your own copy of that file with {option('--rules')}."
        )


@contextmanager
def _making_cases(checks: Sequence[Check]) -> Iterator[None]:
    """Make the checks' cases ahead, in a thread, while this block waits for a compiler."""
    maker = ThreadPoolExecutor(1)
    try:
        for check in checks:
            maker.submit(attrgetter("cases"), check)
        yield
    finally:
        maker.shutdown(cancel_futures=True)


def score_all(
    exercise: Exercise,
    entrants: Sequence[Entrant],
    limits: Limits,
    place: ProcessLocation,
    folder: Path,
    jobs: int | None,
) -> list[ScoreSheet]:
    """Run the checks on each entrant's work, several at a time, and return their score sheets."""
    examiners = [
        Examiner(
            exercise,
            each.problem
            or exercise.runner(each, limits, place._replace(files=each.snapshot), folder),
            limits,
        )
        for each in entrants
    ]
    run_side_by_side(examiners, jobs)
    return [
        ScoreSheet(exercise, entrant, examiner.results)
        for entrant, examiner in zip(entrants, examiners, strict=True)
    ]


def _existing(work: object) -> str:
    """Return WORK as text, or raise `InputError` unless it is a command, a file or a folder."""
    text = path_text(work)
    if os.path.isdir(text):  # noqa: PTH112 (these never raise)
        return os.path.join(text, "")  # noqa: PTH118 (The slash tells it from a player's name.)
    if not (text.startswith("run:") or os.path.isfile(text)):  # noqa: PTH113
        raise InputError(f"There is no file or folder {text}.")
    if not (text.startswith("run:") or Path(text).suffix):
        raise InputError(f"{text} is no source file. Start a built program as in run:./program.")
    return text


def _folder_of(given: str) -> Path:
    """Return the folder in which one student has their files, as seen from the working folder."""
    path = Path(given)
    if given.startswith("run:") or path.suffix.lower() == ".zip":
        return Path()
    return path if path.is_dir() else path.parent
