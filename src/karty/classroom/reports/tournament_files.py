"""This module makes a finished tournament's pages, and has them written with its other files."""

from pathlib import Path

from karty.classroom.grading.results import Results
from karty.classroom.reports.feedback import feedback_files
from karty.classroom.reports.pages import report_html, tournament_layout
from karty.classroom.reports.wording import worksheet_comment
from karty.classroom.reports.writing import Feedback, write_class_files
from karty.text.translation import ENGLISH
from karty.text.words import Words


def write_results(results: Results, folder: Path, language: str = "en") -> list[str]:
    """Write the tournament's result files into the folder, and return their names.

    What the students get is in this language, and what only the teacher gets is in English.
    """
    standings = results.standings
    words = Words(language).under(standings.contest.rules)
    layout = tournament_layout(standings, words)
    feedback = {
        each.name: Feedback(
            worksheet_comment(each, standings, words), feedback_files(results, each, layout)
        )
        for each in results.students
    }
    ranking = layout.render("ranking", aliases=results.aliases)
    report, for_the_teacher = report_html(results, folder), tournament_layout(standings, ENGLISH)
    return write_class_files(folder, results, for_the_teacher, report, ranking, feedback)
