"""This module makes a finished tournament's pages, and has them written with its other files."""

from pathlib import Path

from karty.classroom.grading.results import Results
from karty.classroom.reports.feedback import feedback_files
from karty.classroom.reports.pages import report_html, tournament_layout
from karty.classroom.reports.wording import result_sentence
from karty.classroom.reports.writing import Feedback, write_class_files


def write_results(results: Results, folder: Path) -> list[str]:
    """Write the tournament's result files into the folder, and return their names."""
    standings = results.standings
    layout = tournament_layout(standings)
    feedback = {
        each.name: Feedback(result_sentence(each, standings), feedback_files(results, each, layout))
        for each in results.students
    }
    ranking = layout.render("ranking", aliases=results.aliases)
    report = report_html(results, folder)
    return write_class_files(folder, results, layout, report, ranking, feedback)
