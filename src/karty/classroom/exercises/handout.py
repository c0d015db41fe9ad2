"""This module writes the files that a teacher hands out: the task, a skeleton, and any rules."""

import os
from contextlib import suppress
from pathlib import Path

from karty.catalogue.explanation import explain
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.exercises.rendering import render
from karty.core.errors import InputError
from karty.core.files import explaining_file_errors, read_text, write_new
from karty.lab.rules_files import rules_file_text
from karty.text.shell import command

TASK, RULES = "README.md", "rules.toml"
_HEADING_OF_THE_RULES = (
    "# These are the rules of an exercise, by which karty verify checks the work.\n"
)


def write_handout(exercise: Exercise, folder: Path, programming_language: str) -> list[Path]:
    """Write the task into the folder, and return the files' paths. Nothing is overwritten."""
    if programming_language not in exercise.programming_languages:
        offered = ", ".join(exercise.programming_languages)
        raise InputError(f"The exercise of {exercise.game.name} is in {offered} only.")
    files = {folder / name: text for name, text in _texts(exercise, programming_language).items()}
    if taken := [str(path) for path in files if os.path.lexists(path)]:
        raise InputError(f"Nothing was written, so as not to overwrite {', '.join(taken)}.")
    with explaining_file_errors("make", "folder", folder):
        folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_new(path, "file", text)
    return list(files)


def handed_out_rules(folder: Path) -> Path | None:
    """Return the rules file that was written with a task, if the folder has one."""
    with suppress(InputError):
        if read_text(folder / RULES, "rules file").startswith(_HEADING_OF_THE_RULES):
            return folder / RULES
    return None


def verify_command(exercise: Exercise, programming_language: str, folder: Path) -> str:
    """Return the command that checks the skeleton in this folder, under the task's rules."""
    file, game = folder / exercise.skeleton(programming_language)[0], exercise.game
    rules = ["--rules", folder / RULES] if exercise.rules != game.rules else []
    language = ["--lang", exercise.words.language] if exercise.words.language != "en" else []
    return command("karty", "verify", game.name, file, *rules, *language)


def _texts(exercise: Exercise, programming_language: str) -> dict[str, str]:
    """Return the text of each file of the task, by its name."""
    game, (name, skeleton) = exercise.game, exercise.skeleton(programming_language)
    task = render(
        "task.md",
        exercise.words,
        exercise=exercise,
        file=name,
        sections=explain(game, exercise.told_rules, exercise.words),
        statement=exercise.statement().strip(),
        verify=verify_command(exercise, programming_language, Path()),
    )
    files = {TASK: task, name: skeleton}
    if exercise.rules != game.rules:
        files[RULES] = _HEADING_OF_THE_RULES + rules_file_text(game, exercise.rules)
    return files
