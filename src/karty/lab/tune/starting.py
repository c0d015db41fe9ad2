"""This module chooses the parameter values from which tuning starts."""

from collections.abc import Mapping
from typing import Any

from karty.bots.parameters import REQUIRED, Variant, defaults_of
from karty.bots.specs import BuiltInPlayer, FilePlayer, ImportedPlayer, PlayerSpec
from karty.core.errors import InputError
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.tune.search_space import Span, Values, is_number
from karty.lab.workers.watchdog import StallWarning


def starting_point(
    setup: ExperimentSetup, given: object, spans: Mapping[str, Span]
) -> tuple[PlayerSpec, Values]:
    """Return the player to tune and the starting value of each parameter.

    A value comes from the PLAYER argument, or else from the strategy's default, or else from the
    middle of the parameter's range.
    """
    middles = {name: span.value_at(0.5) for name, span in spans.items()}
    if given in [built_in.name for built_in in setup.game.built_ins if built_in.needs_argument]:
        given = f"{given}:{next(iter(middles.values()))}"
    player = setup.player(given)
    # Creating the strategy at both ends of the ranges catches a bad name or value before any game.
    for end in (0, 1):
        _make_strategy(
            setup, player.with_parameters({name: span[end] for name, span in spans.items()})
        )
    current = _current_values(setup, player, middles)
    for name in spans:
        if isinstance(current.get(name), str):
            raise InputError(f"The parameter {name} is text, and only numbers can be tuned.")
    own = {name: current[name] + 0 for name in spans if is_number(current.get(name))}
    return player, middles | own


def _current_values(setup: ExperimentSetup, player: PlayerSpec, middles: Values) -> dict[str, Any]:
    """Return the player's parameter values: those in its PLAYER argument, or else its defaults."""
    if isinstance(player, BuiltInPlayer):
        return dict(zip("N", player.arguments, strict=False))
    # The class is known only from an instance, and its constructor may require some parameters.
    defaults = defaults_of(type(_make_strategy(setup, player.with_parameters(middles))))
    required = {name: value for name, value in middles.items() if defaults.get(name) is REQUIRED}
    kind = type(_make_strategy(setup, player.with_parameters(required)))
    if isinstance(player, FilePlayer | ImportedPlayer):
        return defaults_of(kind) | dict(Variant.parse(player.class_name).parameters)
    return defaults_of(kind)


def _make_strategy(setup: ExperimentSetup, player: PlayerSpec) -> object:
    """Create the player's strategy, with a warning if the user's code gets stuck."""
    with StallWarning():
        return setup.lineup([player, *setup.rivals], shuffled=True).load().strategies[0]
