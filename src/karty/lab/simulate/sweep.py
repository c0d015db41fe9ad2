"""This module plans a run's tables: a single one, or one for each value of a range."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from karty.bots.ranges import TextRange, player_range, value_range
from karty.bots.specs import expand_range
from karty.catalogue import rules_for
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError
from karty.core.options import HouseRules


class Sweep(NamedTuple):
    """A `Sweep` describes the player's parameter or the house rule that a range varies."""

    name: str
    """The name of the parameter or the house rule."""
    values: range
    player: int
    """The index of the player whose results are compared.

    This is the player that varies or, if a house rule varies, the first player.
    """
    is_rule: bool


Setup = tuple[HouseRules, list[object]]
"""The rules and the players of one table."""


def plan_tables(
    game: GameDefinition, rules: object, players: Sequence[object], saved: Mapping[str, object]
) -> tuple[Sweep | None, list[Setup]]:
    """Return the sweep, or None if there is no range, and each table's rules and players.

    `saved` holds the options of a rules file, which `rules` may change.
    """
    place, tables = expand_range(players)
    options = rules if isinstance(rules, Mapping) else {}
    ranges: list[TextRange] = list(filter(None, map(value_range, options, options.values())))
    if len(ranges) + (place is not None) > 1:
        raise InputError("Only one player or house rule may be a range.")
    if ranges:
        given, values = ranges[0].name, ranges[0].values
        sweep = Sweep(game.rules.option(given).name, values, 0, is_rule=True)
        varied = [rules_for(game, {**options, given: each}, saved) for each in values]
        if reason := game.why_overridden(varied[-1], sweep.name, len(players)):
            raise InputError(f"Every {sweep.name} would give the same games, since {reason}.")
        return sweep, [(each, tables[0]) for each in varied]
    setups = [(rules_for(game, rules, saved), table) for table in tables]
    if place is None or (ranged := player_range(players[place])) is None:
        return None, setups
    return Sweep(ranged.name, ranged.values, place, is_rule=False), setups
