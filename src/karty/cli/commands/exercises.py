"""`karty exercise` writes a programming task, and `karty verify` checks solutions of it."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from karty.cli.commands.tournament import (
    LIMITS,
    AssignmentOption,
    BuildOption,
    LoadTimeOption,
    MemoryOption,
    RosterOption,
    RunOption,
    SandboxOption,
    name_result_files,
)
from karty.cli.options import (
    Format,
    FormatOption,
    GameArgument,
    JobsOption,
    LanguageOption,
    RuleOption,
    RulesOption,
    game_and_rules,
)
from karty.cli.output import FAILED, print_result
from karty.text.console import language_of
from karty.text.plain import one_line


class ProgrammingLanguage(StrEnum):
    """A `ProgrammingLanguage` is a value of `--language`, which says what the skeleton is in."""

    PYTHON = "python"
    JAVA = "java"
    CPP = "cpp"


def exercise(
    game: GameArgument,
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="The folder to write the task into.")
    ],
    programming_language: Annotated[
        ProgrammingLanguage,
        typer.Option(
            "--language",
            case_sensitive=False,
            help="The programming language of the skeleton. Makao is in Python only.",
        ),
    ] = ProgrammingLanguage.PYTHON,
    language: LanguageOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
) -> None:
    """Write a task in which students program the game's classes.

    It is a statement and a skeleton, ready to hand out. No file is overwritten.
    """
    from karty.classroom.exercises.games import exercise_for
    from karty.classroom.exercises.handout import verify_command, write_handout

    task = exercise_for(*game_and_rules(game, rules_file, rule), language_of(language))
    files = write_handout(task, folder, programming_language.value)
    print(task.words.say("exercise.wrote", files=one_line(", ".join(map(str, files)))))
    print(f"  {verify_command(task, programming_language.value, folder)}")


def verify(
    game: GameArgument,
    work: Annotated[
        str,
        typer.Argument(
            metavar="WORK",
            help="Your solution's file, its folder or run:COMMAND; or a class's folder or zip.",
        ),
    ],
    language: LanguageOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder for a class's results.")
    ] = None,
    grades: Annotated[
        str | None,
        typer.Option(metavar="SCALE", help='The lowest score for each grade, as in "3=0.5,4=0.7".'),
    ] = None,
    roster: RosterOption = None,
    file: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The file to use from each student who has it."),
    ] = None,
    assignment: AssignmentOption = None,
    build: BuildOption = None,
    run: RunOption = None,
    sandbox: SandboxOption = None,
    move_time: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for each call, or each round.")
    ] = LIMITS.move_seconds,
    load_time: LoadTimeOption = LIMITS.load_seconds,
    memory: MemoryOption = LIMITS.megabytes,
    seed: Annotated[
        int,
        typer.Option(
            metavar="S",
            help="The seed of the random cases, which is fixed so that a student sees the "
            "teacher's score.",
        ),
    ] = 0,
    jobs: JobsOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Check a solution of the task that 'karty exercise' writes.

    For one solution, the exit status is 1 if a check fails. With --out, it grades a whole class.
    """
    from karty.classroom.exercises.api import verify as verify_work
    from karty.classroom.exercises.scores import ScoreSheet

    definition, rules = game_and_rules(game, rules_file, rule)
    result = verify_work(
        definition.name,
        work,
        rules=rules if rule or rules_file else None,
        lang=language_of(language),
        seed=seed,
        out=out,
        grades=grades,
        roster=roster,
        file=file,
        assignment=assignment,
        build=build,
        run=run,
        sandbox=sandbox and sandbox.value,
        move_time=move_time,
        load_time=load_time,
        memory=memory,
        jobs=jobs,
    )
    print_result(result, output_format)
    if not isinstance(result, ScoreSheet):
        name_result_files(result.files)
    elif result.failures:
        raise typer.Exit(FAILED)
