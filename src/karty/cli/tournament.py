"""`karty tournament`."""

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


def tournament(
    game: GameArgument,
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...",
            help="A folder of strategy files or of students' folders; or a built-in name, "
            "bot.py, bot.py:Class or module:Class.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    games: Annotated[
        int,
        typer.Option("-n", metavar="N", help="Games or rounds for each entrant, at the least."),
    ] = 2400,
    table_size: Annotated[int, typer.Option(metavar="K", help="Seats at a table.")] = 2,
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
    """Rank a class's strategy files, each in a process of its own.

    If it is stopped, the same command resumes it.
    """
    from karty.core.streams import seed_or_fresh
    from karty.lab.tournament import file_names
    from karty.lab.tournament.contest import Contest
    from karty.lab.tournament.entrants import read_entrants
    from karty.lab.tournament.run import hold_tournament
    from karty.lab.tournament.wording import standings_text
    from karty.lab.workers.cluster import pool_or_cluster

    definition, rules = game_and_rules(game, rules_file, rule)
    limits = Limits(move_time, load_time, memory, faults=max_faults)
    contest = Contest(definition, rules, seed_or_fresh(seed), table_size, games, limits)
    with progress_bar("Playing") as progress:
        standings = hold_tournament(
            contest,
            read_entrants(definition, entrants, out, tell),
            out,
            pool_or_cluster(jobs, cluster),
            has_seed=seed is not None,
            notify=tell,
            progress=progress,
        )
    if shape is Format.JSON:
        print_json(standings.as_dict())
    elif shape is Format.CSV:
        print_csv(player.row() for player in standings.players)
    else:
        print(standings_text(standings), flush=True)
    tell(f"\nThe report is {out / file_names.REPORT}")
