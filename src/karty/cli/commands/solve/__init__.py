"""`karty solve` computes the exact odds of twenty-one, or charts when players take a card."""

from typing import Annotated, cast

import typer

from karty.cli.options import (
    Format,
    FormatOption,
    PlotOption,
    RuleOption,
    RulesOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json, prints_diverted
from karty.core.errors import InputError
from karty.core.version import VERSION

_CHARTED_BY_DEFAULT = ("optimal", "optimal")
_MOST_SEATS_DRAWN = 10


def solve(
    game: Annotated[str, typer.Argument(metavar="GAME", help="oczko or blackjack.")],
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            help="The players in seat order. Each is a built-in name, or a file or class with a "
            "TabulatedPlayer.",
        ),
    ] = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    chart: Annotated[
        bool,
        typer.Option(
            "--chart",
            help="Show when each seat takes a card. If no players are named, two optimal players "
            "are shown.",
        ),
    ] = False,
    output_format: FormatOption = Format.TABLE,
    plot: PlotOption = None,
) -> None:
    """Work out the exact odds at a table of twenty-one."""
    from karty.bots.specs import expand_range, read_players
    from karty.cli.commands.solve.chart import ChartReport
    from karty.cli.commands.solve.odds import OddsReport
    from karty.lab.plots import check_plot_path
    from karty.twentyone import Player, Rules

    definition, rules = game_and_rules(game, rules_file, rule)
    if not isinstance(rules, Rules):
        raise InputError(
            f"Only oczko and blackjack can be solved. For {definition.name}, use karty simulate."
        )
    if not players and not chart:
        raise InputError(
            f"Name the players, as in: karty solve {definition.name} limit:17 optimal. "
            "Or add --chart."
        )
    if players and expand_range(players)[0] is not None:
        raise InputError("karty solve takes no range: name one value, or use karty simulate.")
    if plot is not None:
        check_plot_path(plot)
        if chart and len(players or ()) > _MOST_SEATS_DRAWN:
            raise InputError(
                f"A plot has room for the charts of {_MOST_SEATS_DRAWN} seats at most."
            )
    specs = read_players(definition, players or _CHARTED_BY_DEFAULT)
    with prints_diverted():
        seated = {spec.name: cast(Player, spec.make(definition)) for spec in specs}
        report = (ChartReport if chart else OddsReport)(definition.name, rules, seated)

    if output_format is Format.JSON:
        heading = {"version": VERSION, "game": definition.name, "rules": rules.as_dict()}
        print_json(heading | {"players": report.json_players()})
    elif output_format is Format.CSV:
        print_csv(report.csv_rows())
    else:
        print(report.text())
    if plot is not None:
        report.plot(plot)
