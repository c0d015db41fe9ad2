"""The values from which a tuning starts."""

from collections.abc import Mapping
from typing import Any

from karty.bots.parameters import REQUIRED, Variant, defaults_of
from karty.bots.specs import BuiltInPlayer, FilePlayer, ImportedPlayer, PlayerSpec
from karty.core.errors import InputError
from karty.lab.setting import Setting
from karty.lab.tune.search_space import Span, Values, is_number
from karty.lab.workers.watchdog import StallWarning


def starting_point(
    setting: Setting, given: object, spans: Mapping[str, Span]
) -> tuple[PlayerSpec, Values]:
    """The player, and its values: as in the PLAYER, or else its own, or else the middle ones."""
    middles = {name: span.value_at(0.5) for name, span in spans.items()}
    if given in [built_in.name for built_in in setting.game.built_ins if built_in.needs_argument]:
        given = f"{given}:{next(iter(middles.values()))}"
    player = setting.player(given)
    # Making it with both ends of each range refuses a wrong name or value before any game.
    for end in (0, 1):
        _make(setting, player.with_parameters({name: span[end] for name, span in spans.items()}))
    present = _present_values(setting, player, middles)
    for name in spans:
        if isinstance(present.get(name), str):
            raise InputError(f"The parameter {name} is text, and only numbers can be tuned.")
    own = {name: present[name] + 0 for name in spans if is_number(present.get(name))}
    return player, middles | own


def _present_values(setting: Setting, player: PlayerSpec, middles: Values) -> dict[str, Any]:
    if isinstance(player, BuiltInPlayer):
        return dict(zip("N", player.arguments, strict=False))
    # The class is at hand only once made, and its constructor may require some of the parameters.
    defaults = defaults_of(type(_make(setting, player.with_parameters(middles))))
    required = {name: value for name, value in middles.items() if defaults.get(name) is REQUIRED}
    kind = type(_make(setting, player.with_parameters(required)))
    if isinstance(player, FilePlayer | ImportedPlayer):
        return defaults_of(kind) | dict(Variant.parse(player.class_name).parameters)
    return defaults_of(kind)


def _make(setting: Setting, player: PlayerSpec) -> object:
    with StallWarning():
        return setting.lineup([player, *setting.rivals], shuffled=True).make_strategies()[0]
