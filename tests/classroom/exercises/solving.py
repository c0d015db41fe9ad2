"""Model solutions with slips put into them, and their scores. The cases are made only once."""

import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from karty.bots.faults import Limits
from karty.bots.process.child import ProcessLocation
from karty.catalogue import game_named
from karty.classroom.exercises.api import score_all
from karty.classroom.exercises.games import exercise_for
from karty.classroom.intake.building import build_programs
from karty.classroom.intake.entrant import IntakeOptions
from karty.classroom.intake.reading import Intake

SOLUTIONS = Path(__file__).with_name("solutions")


def solution(name, *changes):
    """The text of a model solution, in which each of the old texts is replaced by the new."""
    text = (SOLUTIONS / name).read_text(encoding="utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


@cache
def exercise(game, language="en", **rules):
    game = game_named(game)
    return exercise_for(game, game.rules.changed(rules), language)


def sheet_of(task, work, folder=Path(), **limits):
    with tempfile.TemporaryDirectory(prefix="karty-") as scratch:
        intake = Intake(task.game, IntakeOptions(), Path(scratch), snapshots=task.snapshots)
        entrants = build_programs(intake.read([work], print, is_check=True), None, 1)
        place = ProcessLocation("", scratch)
        (sheet,) = score_all(task, entrants, Limits(**limits), place, folder, 1)
        return sheet


def only_failure(sheet):
    (failure,) = sheet.failures
    return failure


def remark(check, label):
    return next(each.text for each in check.remarks if each.label == label)


def reproduced(check, folder):
    """What the failure's line prints, when it is pasted into a shell."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        remark(check, "Try it"),
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    return done.stdout + done.stderr
