"""`karty train`."""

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
from karty.cli.output import print_csv, print_json, progress_bar, tell
from karty.core.errors import InputError, needing_extra
from karty.core.version import VERSION

if TYPE_CHECKING:
    from karty.ai.training.checkpoint import Point, TrainingCheckpoint

_MOST_MINUTES = 100_000


def train(
    game: GameArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The weights, for learned:FILE.")],
    minutes: Annotated[
        float, typer.Option(metavar="M", help="How long to train, earlier runs included.")
    ] = 10,
    seats: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="A size of table to practise; all, if not given."),
    ] = None,
    other_rules: Annotated[
        bool, typer.Option("--other-rules", help="Practise other house rules and games too.")
    ] = False,
    seed: SeedOption = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    shape: FormatOption = Format.TABLE,
    plot: PlotOption = None,
) -> None:
    """Have a bot teach itself Makao or a relative, under any rules.

    The same command goes on with a run that was stopped.
    """
    from karty.catalogue.makao import Makao
    from karty.lab.plots import check_plot_path
    from karty.makao.rules import Rules

    definition, rules = game_and_rules(game, rules_file, rule)
    if not (isinstance(definition, Makao) and isinstance(rules, Rules)):
        raise InputError(f"There is nothing to train for {definition.name}: seat optimal.")
    if not 0 < minutes <= _MOST_MINUTES:
        raise InputError(f"The minutes must be above 0 and at most {_MOST_MINUTES:,}.")
    for size in seats or definition.seats[:1]:
        definition.check_table(rules, size)
    if plot is not None:
        check_plot_path(plot)
    with needing_extra("karty train", "train"):
        from karty.ai.training.checkpoint import Terms
        from karty.ai.training.training import Training

    sizes = tuple(sorted(set(seats or definition.seats)))
    terms = Terms(definition.name, rules.as_dict(), sizes, other_rules, seed)
    training = Training(definition.rules, rules, terms, out)
    state = training.checkpoint
    resuming = f"; resuming after {state.seconds / 60:.1f} minutes" if state.seconds else ""
    tell(f"Training for {minutes:g} minutes in all, seed {state.terms.seed}{resuming}.")
    try:
        with progress_bar("Seconds") as progress:
            training.run(minutes * 60, progress, lambda point: tell(_told(point)))
    except KeyboardInterrupt:
        tell("All is saved. The same command goes on from there.")
        raise
    _show(state, out, shape)
    if plot is not None:
        _plot_curve(state, plot)


def _told(point: "Point") -> str:
    return (
        f"{point.minutes:6.1f} min {point.games:12,} games  wins {point.rate:.1%} against heuristic"
    )


def _show(state: "TrainingCheckpoint", out: Path, shape: Format) -> None:
    import msgspec

    curve, player = msgspec.to_builtins(state.curve), f"learned:{out}"
    if shape is Format.JSON:
        terms = msgspec.to_builtins(state.terms)
        print_json({"version": VERSION, **terms, "player": player, "curve": curve})
    elif shape is Format.CSV:
        print_csv(curve)
    else:
        rate = f" It wins {state.curve[-1].rate:.1%} against heuristic." if state.curve else ""
        print(f"The bot has played {state.games:,} games.{rate}\nSeat it as {player}")


def _plot_curve(state: "TrainingCheckpoint", path: Path) -> None:
    from matplotlib.ticker import PercentFormatter

    from karty.lab.plots import figure_saved_as

    seats = min(state.terms.seats)
    with figure_saved_as(path, 7, 4.2) as figure:
        axes = figure.subplots()
        axes.plot([each.minutes for each in state.curve], [each.rate for each in state.curve], "o-")
        axes.axhline(1 / seats, color="grey", linestyle="--", label="As good as heuristic")
        axes.set(xlabel="Minutes of training", ylabel=f"Wins against heuristic, {seats} seats")
        axes.set(title=f"Learning {state.terms.game}, {state.games:,} games", xlim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(frameon=False)
        axes.grid(alpha=0.3)
