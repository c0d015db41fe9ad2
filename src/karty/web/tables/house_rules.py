"""This module applies the page's changes to house rules, within what a shared server allows."""

from collections.abc import Mapping

from karty.catalogue.definition import GameDefinition
from karty.core.errors import ContradictionError
from karty.core.options import HouseRules, Value
from karty.web.limits import RefusalError
from karty.web.tables.protocol import CardChange
from karty.web.tables.screens import SCREENS


def changed_rules(
    game: GameDefinition,
    rules: HouseRules,
    changes: Mapping[str, Value],
    card: CardChange | None = None,
) -> HouseRules:
    """Return `rules` with these changes to options, and any change to a card, applied.

    Raise `RefusalError` if a value is above the server's ceiling, or if the rules contradict each
    other.
    """
    screen = SCREENS[game.area]
    options = rules.read_options(changes.items())
    if card:
        options |= screen.options_for(card, rules, game.rules)
    for name, most in screen.ceilings.items():
        if options.get(name, 0) > most:
            raise RefusalError("too_high", option=name, most=most)
    try:
        return rules.changed(options)
    except ContradictionError as error:
        raise RefusalError(f"contradiction.{error.code}") from None
