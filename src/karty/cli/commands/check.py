"""`karty check` tries out strategies under a tournament's limits, and reports their problems."""

from typing import Annotated

import typer

from karty.bots.faults import Limits
from karty.cli.commands.tournament import (
    LIMITS,
    AssignmentOption,
    BuildOption,
    FileOption,
    LoadTimeOption,
    MemoryOption,
    MoveTimeOption,
    RosterOption,
    RunOption,
    SandboxOption,
)
from karty.cli.options import GameArgument, RuleOption, RulesOption, SeedOption, game_and_rules
from karty.cli.output import FAILED, print_message
from karty.text.plain import printable


def check(
    game: GameArgument,
    work: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="Your strategy file, its folder or run:COMMAND; or a whole class's folder or zip.",
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            "-n",
            metavar="N",
            help="The number of games or rounds to try. By default 600, or 30 for each student of "
            "a class.",
        ),
    ] = None,
    table_size: Annotated[
        int | None,
        typer.Option(
            metavar="K", help="The number of seats at a table. By default 2, 3 and 4 are all tried."
        ),
    ] = None,
    roster: RosterOption = None,
    file: FileOption = None,
    assignment: AssignmentOption = None,
    build: BuildOption = None,
    run: RunOption = None,
    sandbox: SandboxOption = None,
    move_time: MoveTimeOption = LIMITS.move_seconds,
    load_time: LoadTimeOption = LIMITS.load_seconds,
    memory: MemoryOption = LIMITS.megabytes,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
) -> None:
    """Find what would go wrong with a strategy in a tournament.

    It checks one strategy, or the work of a whole class. The exit status is 1 if a strategy fails
    in a game, or if a mistake is found in its code.
    """
    from karty.classroom.check.dry_run import dry_run
    from karty.classroom.check.submission_check import usual_table_sizes
    from karty.classroom.contest import Contest
    from karty.classroom.intake.entrant import IntakeOptions
    from karty.core.streams import seed_or_fresh

    definition, rules = game_and_rules(game, rules_file, rule)
    limits = Limits(move_time, load_time, memory)
    size = 2 if table_size is None else table_size
    contest = Contest(definition, rules, seed_or_fresh(seed), size, 1, limits)
    found = dry_run(
        contest,
        work,
        [size] if table_size else usual_table_sizes(contest),
        print_message,
        games=games,
        options=IntakeOptions(file, assignment, build, run),
        roster=roster,
        sandbox_mode=sandbox and sandbox.value,
    )
    print(printable(found.text()))
    if not found.is_clean:
        raise typer.Exit(FAILED)
