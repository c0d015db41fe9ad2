"""This module defines the commands `compare`, `rank`, `tune` and `coach`."""

from typing import TYPE_CHECKING, Annotated

import typer

from karty.cli.language import errors_in
from karty.cli.options import (
    ClusterOption,
    Engine,
    EngineOption,
    Format,
    FormatOption,
    GameArgument,
    JobsOption,
    LanguageOption,
    PlayersArgument,
    PlotOption,
    RuleOption,
    RulesOption,
    SeedOption,
    game_and_rules,
)
from karty.cli.running import Runner
from karty.text.console import language_of, print_to_stderr
from karty.text.words import Words

if TYPE_CHECKING:
    from karty.lab.tune.tuning import TuningRun

_PLAYER = "A built-in name, bot.py, bot.py:Class, bot.py:attack=3 or module:Class."
PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help=_PLAYER)]
AgainstOption = Annotated[
    list[str] | None,
    typer.Option(
        "--against",
        metavar="PLAYER",
        help="A rival to play against; repeat the flag for several. By default heuristic, or "
        "optimal in twenty-one.",
    ),
]


def compare(
    game: GameArgument,
    first: Annotated[str, typer.Argument(metavar="FIRST", help=_PLAYER)],
    second: Annotated[
        str, typer.Argument(metavar="SECOND", help="The player to compare with FIRST.")
    ],
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER",
            help="A rival that both players meet instead of each other; repeat the flag for "
            "several.",
        ),
    ] = None,
    margin: Annotated[
        float,
        typer.Option(
            metavar="POINTS",
            help="Treat the players as equal if their win rates differ by less than this many "
            "percentage points.",
        ),
    ] = 1.0,
    most: Annotated[
        int,
        typer.Option("-n", metavar="MOST", help="Stop after at most this many games or rounds."),
    ] = 1_000_000,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    engine: EngineOption = Engine.AUTO,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
) -> None:
    """Play until it is clear which of two players is better.

    They play the same deals from every seat, against each other or against the same rivals.
    """
    from karty.lab.compare.comparison import ComparisonRun
    from karty.lab.experiment_setup import ExperimentSetup

    setup = ExperimentSetup.read(game, game_and_rules(game, rules_file, rule)[1], seed, against)
    Runner(jobs, cluster, output_format, plot).run(
        "Comparing", lambda: ComparisonRun(setup, first, second, most, margin, engine)
    )


def rank(
    game: GameArgument,
    players: PlayersArgument,
    games: Annotated[
        int,
        typer.Option("-n", metavar="GAMES", help="The number of games or rounds for each pair."),
    ] = 10_000,
    table_size: Annotated[
        int,
        typer.Option(
            metavar="N", help="The number of seats. The two players of a pair take alternate ones."
        ),
    ] = 2,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    engine: EngineOption = Engine.AUTO,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
) -> None:
    """Rate several players on the Elo scale.

    Each pair plays the same deals from both sides. A range, as in limit:12..20 or
    bot.py:attack=1..5, enters one player for each value.
    """
    from karty.lab.experiment_setup import ExperimentSetup
    from karty.lab.rank.ranking_run import RankingRun

    setup = ExperimentSetup.read(game, game_and_rules(game, rules_file, rule)[1], seed, None)
    Runner(jobs, cluster, output_format, plot).run(
        "Ranking", lambda: RankingRun(setup, players, games, table_size, engine)
    )


def tune(
    game: GameArgument,
    player: PlayerArgument,
    parameters: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=LOW..HIGH...",
            help="The parameters to tune, each with its range, as in attack=1..5 or keep=0.0..2.0.",
        ),
    ],
    against: AgainstOption = None,
    games: Annotated[
        int,
        typer.Option("-n", metavar="GAMES", help="The total number of games or rounds to play."),
    ] = 200_000,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    engine: EngineOption = Engine.AUTO,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
) -> None:
    """Search for the best values of a strategy's parameters.

    The best values found are then tested on fresh deals. If the search is stopped, run the same
    command again to resume it.
    """
    from karty.lab.experiment_setup import ExperimentSetup
    from karty.lab.tune.tuning import TuningRun

    setup = ExperimentSetup.read(game, game_and_rules(game, rules_file, rule)[1], seed, against)
    runs: list[TuningRun] = []

    def prepare() -> "TuningRun":
        runs.append(run := TuningRun(setup, player, parameters, games, engine, seed is not None))
        if run.checkpoint.is_kept:
            print_to_stderr("Resuming the search from where this command was stopped.")
        return run

    try:
        Runner(jobs, cluster, output_format, plot).run("Tuning", prepare)
    except KeyboardInterrupt:
        if runs and runs[0].checkpoint.is_kept:
            print_to_stderr("The search so far is saved. Run the same command again to resume it.")
        raise


def coach(
    game: GameArgument,
    player: PlayerArgument,
    against: AgainstOption = None,
    games: Annotated[
        int | None,
        typer.Option(
            "-n",
            metavar="GAMES",
            help="The number of games to judge. By default 300 games, or 1,000 rounds of "
            "twenty-one.",
        ),
    ] = None,
    effort: Annotated[
        float,
        typer.Option(
            metavar="E",
            help="How long to search when estimating what one move cost; 1 is about a fifth of a "
            "second.",
        ),
    ] = 0.2,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
    language: LanguageOption = None,
) -> None:
    """Judge a player's moves, and name its costliest habits."""
    from karty.lab.coach.coaching import CoachingRun
    from karty.lab.experiment_setup import ExperimentSetup

    setup = ExperimentSetup.read(game, game_and_rules(game, rules_file, rule)[1], seed, against)
    with errors_in(lang := language_of(language)):
        Runner(jobs, cluster, output_format, plot).run(
            Words(lang).say("coach.progress"),
            lambda: CoachingRun(setup, player, games, effort, lang),
        )
