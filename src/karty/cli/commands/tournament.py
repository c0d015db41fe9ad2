"""This module defines `karty tournament`, and the flags that `karty check` shares with it."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from karty.bots.faults import Limits
from karty.cli.options import (
    ClusterOption,
    Format,
    FormatOption,
    GameArgument,
    JobsOption,
    LanguageOption,
    RuleOption,
    RulesOption,
    SeedOption,
    game_and_rules,
)
from karty.cli.output import print_result, progress_bar
from karty.text.console import language_of, print_to_stderr

LIMITS = Limits()
"""The default limits on an entrant's time, memory and faults."""
MoveTimeOption = Annotated[
    float,
    typer.Option(
        "--move-time", metavar="SECONDS", help="The time limit for each move of a strategy."
    ),
]
LoadTimeOption = Annotated[
    float,
    typer.Option("--load-time", metavar="SECONDS", help="The time limit for loading a strategy."),
]
MemoryOption = Annotated[
    int, typer.Option("--memory", metavar="MB", help="The memory limit for each strategy.")
]
FileOption = Annotated[
    str | None,
    typer.Option(
        "--file",
        metavar="NAME",
        help="The strategy file to use from each student who has it, as in bot.py or bot.py:Class.",
    ),
]
AssignmentOption = Annotated[
    str | None,
    typer.Option(
        "--assignment",
        metavar="NAME",
        help="The assignment to use, if a Teams export or a gradebook holds several.",
    ),
]
BuildOption = Annotated[
    str | None,
    typer.Option(
        "--build",
        metavar="COMMAND",
        help="The command that builds each student's program, as in 'javac *.java'.",
    ),
]
RunOption = Annotated[
    str | None,
    typer.Option(
        "--run",
        metavar="COMMAND",
        help="The command that starts each student's program, as in 'java Bot'.",
    ),
]
RosterOption = Annotated[
    Path | None,
    typer.Option(
        "--roster",
        metavar="FILE",
        help="A class list, grading worksheet or gradebook to match the students' work to.",
    ),
]


class SandboxMode(StrEnum):
    """A `SandboxMode` is a value of `--sandbox`, which says whether entrants must be isolated."""

    AUTO = "auto"
    REQUIRED = "required"
    OFF = "off"


SandboxOption = Annotated[
    SandboxMode | None,
    typer.Option(
        "--sandbox",
        case_sensitive=False,
        help="Isolate the entrants' code from your files and the network (Linux only). Where "
        "the sandbox does not work, required refuses to run and auto runs without it. "
        "The default is required for a class, and otherwise auto.",
    ),
]


def tournament(
    game: GameArgument,
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...",
            help="A folder or zip of a class's work, as the course platform exports it. "
            "Or a built-in name, bot.py, bot.py:Class, module:Class or run:COMMAND.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    games: Annotated[
        int,
        typer.Option(
            "-n", metavar="N", help="The minimum number of games or rounds for each entrant."
        ),
    ] = 2400,
    table_size: Annotated[
        int, typer.Option(metavar="K", help="The number of seats at a table.")
    ] = 2,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER",
            help="A fixed rival that every entrant plays instead of the other entrants; may be "
            "repeated.",
        ),
    ] = None,
    grades: Annotated[
        str | None,
        typer.Option(
            metavar="SCALE", help='The lowest win rate for each grade, as in "3=0.55,4=0.65".'
        ),
    ] = None,
    roster: RosterOption = None,
    previous: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The results folder of an earlier tournament, to reuse its games and show "
            "changes in rank.",
        ),
    ] = None,
    file: FileOption = None,
    assignment: AssignmentOption = None,
    build: BuildOption = None,
    run: RunOption = None,
    sandbox: SandboxOption = None,
    move_time: MoveTimeOption = LIMITS.move_seconds,
    load_time: LoadTimeOption = LIMITS.load_seconds,
    memory: MemoryOption = LIMITS.megabytes,
    max_faults: Annotated[
        int,
        typer.Option(
            metavar="F",
            help="Disqualify an entrant after this many faults, such as crashes, timeouts or "
            "illegal moves.",
        ),
    ] = LIMITS.faults,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    output_format: FormatOption = Format.TABLE,
    language: LanguageOption = None,
) -> None:
    """Rank and grade a class's strategies.

    Each strategy runs in a process of its own. If the tournament is stopped, run the same command
    again to resume it. --lang sets the language of what the students get.
    """
    from karty.classroom.api import tournament as run_tournament

    definition, rules = game_and_rules(game, rules_file, rule)
    with progress_bar("Playing") as progress:
        result = run_tournament(
            definition.name,
            entrants,
            out,
            games,
            seed,
            rules=rules,
            table_size=table_size,
            against=against,
            grades=grades,
            roster=roster,
            previous=previous,
            file=file,
            assignment=assignment,
            build=build,
            run=run,
            sandbox=sandbox and sandbox.value,
            move_time=move_time,
            load_time=load_time,
            memory=memory,
            max_faults=max_faults,
            jobs=jobs,
            cluster=cluster,
            notify=print_to_stderr,
            progress=progress,
            lang=language_of(language),
        )
    print_result(result, output_format)
    name_result_files(result.files)


def name_result_files(files: list[Path]) -> None:
    """Tell the teacher what each of the result files is for, and in which order to upload them."""
    from karty.classroom import file_names

    paths = {path.name: path for path in files}
    purposes = {
        file_names.REPORT: "\nThe report is",
        file_names.COPIES: "The report on similar submissions, for you alone, is",
        file_names.WORKSHEET: "The roster, filled in, is",
        file_names.FEEDBACK: "Each student's own page is in",
        file_names.CLASS_RANKING: "The ranking under aliases, for the class, is",
    }
    for name, purpose in purposes.items():
        if name in paths:
            print_to_stderr(f"{purpose} {paths[name]}")
    if {file_names.WORKSHEET, file_names.FEEDBACK} <= paths.keys():
        print_to_stderr(
            f"Upload {file_names.WORKSHEET} first, and {file_names.FEEDBACK} after it: Moodle "
            "skips the rows that have changed since the download, and feedback files change them."
        )
