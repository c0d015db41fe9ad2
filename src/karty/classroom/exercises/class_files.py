"""This module makes the pages about a class's exercise, and writes them with the other files."""

import json
from contextlib import suppress
from pathlib import Path

from karty.bots.faults import Limits
from karty.classroom import file_names
from karty.classroom.exercises.class_scores import ClassScores
from karty.classroom.folder import check_nothing_is_overwritten, check_roster_is_safe
from karty.classroom.intake.fingerprints import digest
from karty.classroom.phrases import limits_text, rules_text
from karty.classroom.reports.aliases import alias_in, aliases_for
from karty.classroom.reports.layout import Layout
from karty.classroom.reports.writing import Feedback, write_class_files
from karty.core.advice import option
from karty.core.errors import InputError
from karty.text.translation import ENGLISH
from karty.text.words import Words


def check_folder_is_free(folder: Path, roster: Path | None) -> None:
    """Refuse a folder in which any file would be overwritten that `verify` did not write itself."""
    check_roster_is_safe(folder, roster)
    is_own = False
    with suppress(OSError, ValueError, TypeError):
        is_own = "mistakes" in json.loads((folder / file_names.STANDINGS_JSON).read_bytes())
    if not is_own:
        check_nothing_is_overwritten(folder, (*file_names.RESULTS, file_names.DATABASE))
    if not roster and (folder / file_names.WORKSHEET).exists():
        raise InputError(
            f"The grades in {folder / file_names.WORKSHEET} would go out of date. "
            f"Give {option('--roster')} again, move that file, or give another {option('--out')}."
        )


def write_scores(scores: ClassScores, folder: Path, limits: Limits) -> list[Path]:
    """Write the result files in place of those of any earlier run, and return their paths."""
    words = scores.exercise.words
    # No student knows all the class's files, so none can work out a classmate's alias.
    secret = int(digest(sorted(sheet.entrant.fingerprint for sheet in scores.sheets)), 16)
    aliases = aliases_for([sheet.entrant.name for sheet in scores.sheets], secret)
    scores.aliases = {name: alias_in(alias, words) for name, alias in aliases.items()}
    layout = _layout(scores, limits, words)
    title = words.say("exercise.title", game=scores.exercise.game.title)
    feedback = {
        sheet.entrant.name: Feedback(
            sheet.score_sentence,
            {"feedback.html": layout.render("exercise_feedback", sheet=sheet, title=title)},
        )
        for sheet in scores.sheets
    }
    # The report quotes what the students are told, so it is in their language too.
    report, ranking = (
        layout.render("exercise_report"),
        layout.render("exercise_ranking", title=title),
    )
    in_english = _layout(scores, limits, ENGLISH)
    names = write_class_files(folder, scores, in_english, report, ranking, feedback)
    if file_names.COPIES not in names:
        (folder / file_names.COPIES).unlink(missing_ok=True)
    return [folder / name for name in names]


def _layout(scores: ClassScores, limits: Limits, words: Words) -> Layout:
    """Return the layout of the pages about a class's exercise, in the language of `words`."""
    exercise = scores.exercise
    return Layout(
        words,
        words.say("report.exercise.title", game=exercise.game.title),
        rules_text(exercise.game, exercise.rules, words),
        limits_text("report.exercise.limits", limits, words),
        scores=scores,
        exercise=exercise,
    )
