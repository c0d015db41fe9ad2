"""`karty tournament`."""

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
    RuleOption,
    RulesOption,
    SeedOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json, progress_bar, tell

LIMITS = Limits()
MoveTimeOption = Annotated[
    float, typer.Option("--move-time", metavar="SECONDS", help="The time that a file has a move.")
]
LoadTimeOption = Annotated[
    float, typer.Option("--load-time", metavar="SECONDS", help="The time that a file has to load.")
]
MemoryOption = Annotated[
    int, typer.Option("--memory", metavar="MB", help="The memory that a file may use.")
]
FileOption = Annotated[
    str | None,
    typer.Option(
        "--file", metavar="NAME", help="The file to enter where a student has it: bot.py[:Class]."
    ),
]
AssignmentOption = Annotated[
    str | None,
    typer.Option("--assignment", metavar="NAME", help="Which one, in Teams or in a gradebook."),
]
BuildOption = Annotated[
    str | None,
    typer.Option("--build", metavar="COMMAND", help="Builds each program, as in 'javac *.java'."),
]
RunOption = Annotated[
    str | None,
    typer.Option("--run", metavar="COMMAND", help="Starts each program, as in 'java Bot'."),
]
RosterOption = Annotated[
    Path | None,
    typer.Option("--roster", metavar="FILE", help="A class list, worksheet or gradebook."),
]


class SandboxMode(StrEnum):
    AUTO = "auto"
    REQUIRED = "required"
    OFF = "off"


SandboxOption = Annotated[
    SandboxMode | None,
    typer.Option(
        "--sandbox",
        case_sensitive=False,
        help="Shut entrants in; Linux only. By default required for a class, and otherwise auto.",
    ),
]


def tournament(
    game: GameArgument,
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...",
            help="A class: a folder or a zip, as its platform exports it. "
            "Or a built-in name, bot.py, bot.py:Class, module:Class or run:COMMAND.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    games: Annotated[
        int,
        typer.Option("-n", metavar="N", help="Games or rounds for each entrant, at the least."),
    ] = 2400,
    table_size: Annotated[int, typer.Option(metavar="K", help="Seats at a table.")] = 2,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER", help="A fixed rival, met in place of the others; repeatable."
        ),
    ] = None,
    grades: Annotated[
        str | None,
        typer.Option(metavar="SCALE", help='The least rate for each grade: "3=0.55,4=0.65".'),
    ] = None,
    roster: RosterOption = None,
    previous: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Earlier results, to reuse games and show who moved."),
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
        int, typer.Option(metavar="F", help="So many faults disqualify.")
    ] = LIMITS.faults,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    shape: FormatOption = Format.TABLE,
) -> None:
    """Rank and grade a class's strategies, each in a process of its own.

    If it is stopped, the same command resumes it.
    """
    from karty.classroom import file_names
    from karty.classroom.api import tournament as hold

    definition, rules = game_and_rules(game, rules_file, rule)
    with progress_bar("Playing") as progress:
        result = hold(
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
            notify=tell,
            progress=progress,
        )
    if shape is Format.JSON:
        print_json(result.as_dict())
    elif shape is Format.CSV:
        print_csv(result.csv_rows())
    else:
        print(result, flush=True)
    purposes = {
        file_names.REPORT: "\nThe report is",
        file_names.COPIES: "The evidence of alike work, for you alone, is",
        file_names.WORKSHEET: "The roster, filled in, is",
        file_names.FEEDBACK: "Each student's own page is in",
        file_names.CLASS_RANKING: "The ranking under aliases, for the class, is",
    }
    for name, purpose in purposes.items():
        if out / name in result.files:
            tell(f"{purpose} {out / name}")
    if {out / file_names.WORKSHEET, out / file_names.FEEDBACK} <= set(result.files):
        tell(
            f"Upload {file_names.WORKSHEET} first, and {file_names.FEEDBACK} after it: Moodle "
            "skips the rows that have changed since the download, and feedback files change them."
        )
