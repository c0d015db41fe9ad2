"""`karty train` trains a neural network to play Makao or a related game."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from karty.ai.training import DEFAULT_TURN_COST, ITSELF
from karty.cli.options import (
    Format,
    FormatOption,
    GameArgument,
    PlotOption,
    RuleOption,
    RulesOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json, progress_bar
from karty.core.errors import InputError, needing_extra, unknown_name_error
from karty.core.version import VERSION
from karty.text.console import print_to_stderr

if TYPE_CHECKING:
    from karty.ai.training.checkpoint import CurvePoint, TrainingCheckpoint
    from karty.ai.training.training import Training
    from karty.catalogue.makao import Makao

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
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER",
            help=f"A rival to train against, or {ITSELF}. Each use of this flag gets an equal "
            f"share of the games. Without it, the rivals are random, heuristic and {ITSELF}.",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="PLAYER",
            help="Start from the weights of brisk, learned or learned:FILE, not from random ones.",
        ),
    ] = None,
    turn_cost: Annotated[
        float,
        typer.Option(
            metavar="X",
            help="Makes the bot hurry: each of its turns costs this share of a win's worth.",
        ),
    ] = DEFAULT_TURN_COST,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="The seed of the deals and of the first, random weights."),
    ] = None,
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
    from karty.core.locks import acquire_lock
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
    if not 0 <= turn_cost < 1:
        raise InputError("The turn cost must be at least 0 and below 1, such as 0.015.")
    rivals = tuple(ITSELF if each.strip().lower() == ITSELF else each for each in against or ())
    players = _players_named(definition, rivals, start)
    for size in seats or definition.seats[:1]:
        definition.check_table(rules, size)
    if plot is not None:
        check_plot_path(plot)
    sizes = tuple(sorted(set(seats or definition.seats)))
    lock = acquire_lock(out, "weights file", "karty train")
    try:
        with needing_extra("karty train", "train"):
            from karty.ai.training.checkpoint import TrainingSettings
            from karty.ai.training.training import Training

        settings = TrainingSettings(
            definition.name,
            rules.as_dict(),
            sizes,
            other_rules,
            seed,
            rivals,
            start or "",
            turn_cost,
        )
        training = Training(definition.rules, rules, settings, out, players)
        _run(training, minutes)
    finally:
        lock.release()
    _print_result(training.checkpoint, out, output_format)
    if plot is not None:
        _plot_curve(training.checkpoint, plot)


def _players_named(game: "Makao", rivals: Sequence[str], start: str | None) -> dict[str, Any]:
    """Return by name the rivals and the network to start from.

    Only compiled players are quick enough to be rivals.
    """
    from karty.bots.specs import read_player
    from karty.catalogue.compiled_players import compiled_names

    def player(text: str, kind: str, known: Sequence[str]) -> object:
        """Return the player that `text` names, which must be one of those `known`."""
        if text.partition(":")[0].strip().lower() not in known:
            raise unknown_name_error(kind, text, known)
        return read_player(game, text).make(game)

    known = [ITSELF, *compiled_names(game)]
    players = {name: player(name, "rival for training", known) for name in rivals if name != ITSELF}
    if start is not None:
        players[start] = player(start, "network", ("brisk", "learned"))
    return players


def _run(training: "Training", minutes: float) -> None:
    """Train until these minutes are reached, and report the progress meanwhile."""
    state = training.checkpoint
    resuming = f"; resuming after {state.seconds / 60:.1f} minutes" if state.seconds else ""
    print_to_stderr(
        f"Training for {minutes:g} minutes in all, seed {state.settings.seed}{resuming}."
    )

    def report(point: "CurvePoint") -> None:
        """Print one point of the learning curve."""
        print_to_stderr(
            f"{point.minutes:6.1f} min {point.games:12,} games  "
            f"wins {point.rate:.1%} against {state.settings.yardstick}"
        )

    try:
        with progress_bar("Seconds") as progress:
            training.run(minutes * 60, progress, report)
    except KeyboardInterrupt:
        print_to_stderr("The training so far is saved. Run the same command again to resume it.")
        raise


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
        rival = state.settings.yardstick
        rate = f" It wins {state.curve[-1].rate:.1%} against {rival}." if state.curve else ""
        print(f"The bot has played {state.games:,} games.{rate}\nUse it as the player {player}")


def _plot_curve(state: "TrainingCheckpoint", path: Path) -> None:
    """Save a plot of the win rate against the first rival over the training time to `path`."""
    from matplotlib.ticker import PercentFormatter

    from karty.lab.plots import figure_saved_as

    seats, rival = min(state.settings.seats), state.settings.yardstick
    with figure_saved_as(path, 7, 4.2) as figure:
        axes = figure.subplots()
        axes.plot([each.minutes for each in state.curve], [each.rate for each in state.curve], "o-")
        axes.axhline(1 / seats, color="grey", linestyle="--", label=f"As good as {rival}")
        axes.set(xlabel="Minutes of training", ylabel=f"Wins against {rival}, {seats} seats")
        axes.set(title=f"Learning {state.settings.game}, {state.games:,} games", xlim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(frameon=False)
        axes.grid(alpha=0.3)
