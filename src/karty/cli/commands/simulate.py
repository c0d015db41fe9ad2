"""`karty simulate` plays many games, and reports how often each player wins."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from karty.cli.options import (
    ClusterOption,
    Engine,
    EngineOption,
    Format,
    FormatOption,
    GameArgument,
    JobsOption,
    PlayersArgument,
    PlotOption,
    RuleOption,
    RulesOption,
    SeedOption,
)
from karty.cli.running import Runner
from karty.text.console import print_to_stderr


class SeatingOrder(StrEnum):
    """A `SeatingOrder` is a value of `--seating`: shuffled for each game, or fixed as given."""

    SHUFFLED = "shuffled"
    FIXED = "fixed"


def simulate(
    game: GameArgument,
    players: PlayersArgument,
    games: Annotated[
        int,
        typer.Option(
            "-n", metavar="N", help="The number of games of Makao, or of rounds of twenty-one."
        ),
    ] = 10_000,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    seating: Annotated[
        SeatingOrder,
        typer.Option(
            case_sensitive=False,
            help="Shuffle the seats for each game, or keep the players in the order given.",
        ),
    ] = SeatingOrder.SHUFFLED,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    engine: EngineOption = Engine.AUTO,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save every game in this file, for 'karty replay'."),
    ] = None,
    only: Annotated[
        int | None, typer.Option(metavar="K", help="Play just game K of the run, counted from 0.")
    ] = None,
    moves: Annotated[
        bool,
        typer.Option(
            "--moves",
            help="With --only, show each position and move between the lines that strategies "
            "print.",
        ),
    ] = False,
    rows: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a row for each game to this CSV file."),
    ] = None,
) -> None:
    """Play many games, and say how often each player wins.

    One player, parameter or house rule may be a range, as in limit:12..20, bot.py:attack=1..5
    or --rule hand_size=4..7.
    """
    from karty.catalogue import game_named
    from karty.lab.rules_files import saved_options, typed_options
    from karty.lab.simulate.simulation import SimulationRequest, SimulationRun

    definition = game_named(game)
    saved, typed = saved_options(definition, rules_file), typed_options(definition, rule or ())

    def prepare() -> SimulationRun:
        request = SimulationRequest(
            games, seed, seating, engine, only, record, rows or False, moves
        )
        run = SimulationRun(definition, typed, players, request, saved)
        if only is not None and seed is None:
            print_to_stderr(
                f"This is game {only} of a new run. "
                "To repeat a game of an earlier run, give that run's --seed."
            )
        return run

    Runner(jobs, None if moves else cluster, output_format, plot).run("Playing", prepare)
