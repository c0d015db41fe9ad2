"""`karty check`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from karty.bots.faults import Limits
from karty.cli.options import GameArgument, RuleOption, RulesOption, SeedOption, game_and_rules
from karty.cli.output import FAILED, tell
from karty.cli.tournament import LIMITS, LoadTimeOption, MemoryOption, MoveTimeOption
from karty.text.plain import printable


def check(
    game: GameArgument,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Your strategy file, or the folder that holds it.")
    ],
    games: Annotated[int, typer.Option("-n", metavar="N", help="Games or rounds to try.")] = 600,
    table_size: Annotated[
        int | None, typer.Option(metavar="K", help="Seats at a table; 2, 3 and 4 if not given.")
    ] = None,
    move_time: MoveTimeOption = LIMITS.move_seconds,
    load_time: LoadTimeOption = LIMITS.load_seconds,
    memory: MemoryOption = LIMITS.megabytes,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
) -> None:
    """Say what would go wrong with a strategy file in a tournament.

    The exit status is 1 if it commits a fault.
    """
    from karty.core.streams import seed_or_fresh
    from karty.lab.tournament.contest import Contest
    from karty.lab.tournament.entrants import read_entrant, student_folder
    from karty.lab.tournament.submission_check import SubmissionCheck, usual_table_sizes

    definition, rules = game_and_rules(game, rules_file, rule)
    limits = Limits(move_time, load_time, memory)
    size = 2 if table_size is None else table_size
    contest = Contest(definition, rules, seed_or_fresh(seed), size, games, limits)
    is_folder = os.path.isdir(file)  # noqa: PTH112 (this one never raises)
    entrant = student_folder(Path(file)) if is_folder else read_entrant(definition, file)
    trial = SubmissionCheck(entrant, contest, [size] if table_size else usual_table_sizes(contest))
    tell(f"Checking {entrant.name}, with seed {contest.seed}.")
    trial.run()
    print(printable(trial.text()))
    if trial.faults:
        raise typer.Exit(FAILED)
