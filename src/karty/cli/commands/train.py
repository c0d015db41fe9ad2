"""`karty train` trains a neural network to play Makao or a related game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karty.cli.options import (
    Format,
    FormatOption,
    GameArgument,
    PlotOption,
    RuleOption,
    RulesOption,
    SeedOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json, progress_bar
from karty.core.errors import InputError, needing_extra
from karty.core.version import VERSION
from karty.text.console import print_to_stderr

if TYPE_CHECKING:
    from karty.ai.training.checkpoint import CurvePoint, TrainingCheckpoint

_MOST_MINUTES = 100_000


def train(
    game: GameArgument,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="The file to save the bot's weights in. The bot then plays as learned:FILE.",
        ),
    ],
    minutes: Annotated[
        float, typer.Option(metavar="M", help="How long to train, earlier runs included.")
    ] = 10,
    seats: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N",
            help="A number of seats to train for; may be repeated. By default all table sizes.",
        ),
    ] = None,
    other_rules: Annotated[
        bool,
        typer.Option(
            "--other-rules", help="Also train on random house rules and on related games."
        ),
    ] = False,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
) -> None:
    """Train a bot to play Makao or a related game, under any rules.

    The bot teaches itself by playing. If the training is stopped, run the same command again to
    resume it.
    """
    from karty.catalogue.makao import Makao
    from karty.lab.plots import check_plot_path
    from karty.makao.rules import Rules

    definition, rules = game_and_rules(game, rules_file, rule)
    if not (isinstance(definition, Makao) and isinstance(rules, Rules)):
        raise InputError(
            f"karty train works only for Makao and related games. For {definition.name}, "
            "use the built-in player optimal."
        )
    if not 0 < minutes <= _MOST_MINUTES:
        raise InputError(f"The minutes must be above 0 and at most {_MOST_MINUTES:,}.")
    for size in seats or definition.seats[:1]:
        definition.check_table(rules, size)
    if plot is not None:
        check_plot_path(plot)
    with needing_extra("karty train", "train"):
        from karty.ai.training.checkpoint import TrainingSettings
        from karty.ai.training.training import Training

    sizes = tuple(sorted(set(seats or definition.seats)))
    settings = TrainingSettings(definition.name, rules.as_dict(), sizes, other_rules, seed)
    training = Training(definition.rules, rules, settings, out)
    state = training.checkpoint
    resuming = f"; resuming after {state.seconds / 60:.1f} minutes" if state.seconds else ""
    print_to_stderr(
        f"Training for {minutes:g} minutes in all, seed {state.settings.seed}{resuming}."
    )
    try:
        with progress_bar("Seconds") as progress:
            training.run(
                minutes * 60, progress, lambda point: print_to_stderr(_progress_line(point))
            )
    except KeyboardInterrupt:
        print_to_stderr("The training so far is saved. Run the same command again to resume it.")
        raise
    _print_result(state, out, output_format)
    if plot is not None:
        _plot_curve(state, plot)


def _progress_line(point: "CurvePoint") -> str:
    """Return the line that reports one point of the learning curve during training."""
    return (
        f"{point.minutes:6.1f} min {point.games:12,} games  wins {point.rate:.1%} against heuristic"
    )


def _print_result(state: "TrainingCheckpoint", out: Path, output_format: Format) -> None:
    """Print the result of the training: a summary, or the learning curve as JSON or CSV."""
    import msgspec

    curve, player = msgspec.to_builtins(state.curve), f"learned:{out}"
    if output_format is Format.JSON:
        settings = msgspec.to_builtins(state.settings)
        print_json({"version": VERSION, **settings, "player": player, "curve": curve})
    elif output_format is Format.CSV:
        print_csv(curve)
    else:
        rate = f" It wins {state.curve[-1].rate:.1%} against heuristic." if state.curve else ""
        print(f"The bot has played {state.games:,} games.{rate}\nUse it as the player {player}")


def _plot_curve(state: "TrainingCheckpoint", path: Path) -> None:
    """Save a plot of the win rate against `heuristic` over the training time to `path`."""
    from matplotlib.ticker import PercentFormatter

    from karty.lab.plots import figure_saved_as

    seats = min(state.settings.seats)
    with figure_saved_as(path, 7, 4.2) as figure:
        axes = figure.subplots()
        axes.plot([each.minutes for each in state.curve], [each.rate for each in state.curve], "o-")
        axes.axhline(1 / seats, color="grey", linestyle="--", label="As good as heuristic")
        axes.set(xlabel="Minutes of training", ylabel=f"Wins against heuristic, {seats} seats")
        axes.set(title=f"Learning {state.settings.game}, {state.games:,} games", xlim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(frameon=False)
        axes.grid(alpha=0.3)
