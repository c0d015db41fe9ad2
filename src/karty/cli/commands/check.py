"""`karty check` tries out strategies under a tournament's limits, and reports their problems."""

from typing import Annotated

import typer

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
from karty.cli.language import errors_in
from karty.cli.options import (
    GameArgument,
    LanguageOption,
    RuleOption,
    RulesOption,
    SeedOption,
    game_and_rules,
)
from karty.cli.output import FAILED
from karty.text.console import language_of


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
    language: LanguageOption = None,
) -> None:
    """Find what would go wrong with a strategy in a tournament.

    It checks one strategy, or the work of a whole class. The exit status is 1 if a strategy fails
    in a game, or if a mistake is found in its code.
    """
    from karty.classroom.check.api import check as check_work

    definition, rules = game_and_rules(game, rules_file, rule)
    with errors_in(lang := language_of(language)):
        found = check_work(
            definition.name,
            work,
            games,
            seed,
            rules=rules,
            table_size=table_size,
            roster=roster,
            file=file,
            assignment=assignment,
            build=build,
            run=run,
            sandbox=sandbox and sandbox.value,
            move_time=move_time,
            load_time=load_time,
            memory=memory,
            lang=lang,
        )
    print(found)
    if not found.is_clean:
        raise typer.Exit(FAILED)
