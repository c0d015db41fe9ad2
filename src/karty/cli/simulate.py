"""`karty simulate`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karty.cli.leftovers import ending_child_processes, uncatchable_ctrl_c
from karty.cli.options import (
    ClusterOption,
    Format,
    FormatOption,
    GameArgument,
    JobsOption,
    PlayersArgument,
    PlotOption,
    RuleOption,
    RulesOption,
    SeedOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json, prints_diverted, progress_bar, tell

if TYPE_CHECKING:
    from karty.lab.simulation.result import Result


class Seating(StrEnum):
    SHUFFLED = "shuffled"
    FIXED = "fixed"


class Engine(StrEnum):
    AUTO = "auto"
    PYTHON = "python"
    COMPILED = "compiled"


@ending_child_processes()
@uncatchable_ctrl_c()
def simulate(
    game: GameArgument,
    players: PlayersArgument,
    games: Annotated[
        int, typer.Option("-n", metavar="N", help="Games of Makao, or rounds of twenty-one.")
    ] = 10_000,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    seating: Annotated[
        Seating, typer.Option(case_sensitive=False, help="A new seat order each game, or as given.")
    ] = Seating.SHUFFLED,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    engine: Annotated[
        Engine, typer.Option(case_sensitive=False, help="auto compiles when it can and it pays.")
    ] = Engine.AUTO,
    shape: FormatOption = Format.TABLE,
    plot: PlotOption = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every game, for 'karty replay'.")
    ] = None,
    only: Annotated[
        int | None, typer.Option(metavar="K", help="Play just game K of the run, counted from 0.")
    ] = None,
) -> None:
    """Play many games, and say how often each player wins.

    One player may be a range, as in limit:12..20.
    """
    from karty.lab.plots import check_plot_path
    from karty.lab.simulation.run import Request, Run
    from karty.lab.simulation.workers import Workers
    from karty.lab.workers.cluster import connected

    definition, rules = game_and_rules(game, rules_file, rule)
    if plot is not None:
        check_plot_path(plot)
    with prints_diverted():
        run = Run(definition, rules, players, Request(games, seed, seating, engine, only, record))
    if only is not None and seed is None:
        tell(f"This is game {only} of a new run. For that of an earlier run, give its --seed.")
    try:
        with prints_diverted(), progress_bar("Playing") as progress, Workers(jobs) as workers:
            if cluster is not None:
                workers.use(*workers.enter_context(connected(cluster)))
            run.play(workers, progress)
    except KeyboardInterrupt:
        if run.result().games:
            tell("Interrupted. This is the result of the games so far.")
            _show(run.result(), shape, plot)
        raise
    _show(run.result(), shape, plot)


def _show(result: "Result", shape: Format, plot: Path | None) -> None:
    document = result.as_dict()
    if shape is Format.JSON:
        print_json(document)
    elif shape is Format.CSV:
        print_csv(
            {name: value for name, value in player.items() if name != "by_seat"}
            | {name: table[name] for name in ("games", "seed", "engine")}
            for player, table in zip(
                document["players"],
                document.get("runs") or [document] * len(result.players),
                strict=True,
            )
        )
    else:
        print(result)
    if plot is not None:
        with prints_diverted():  # A strategy may have left a thread that prints.
            result.plot(plot)
