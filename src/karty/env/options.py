"""This module reads the `options` of an environment's `reset`."""

import warnings
from collections.abc import Mapping

from karty.core.errors import InputError, quoted, unknown_name_error
from karty.core.match import Match
from karty.core.options import HouseRules
from karty.core.positions import checked_position
from karty.env.observing import Observer


def starting_position(
    options: object, observer: Observer, rules: HouseRules, seats: int, *others: str
) -> Match | None:
    """Return the checked position in `options["state"]`, or None if the game is to be dealt.

    `others` names the further options that the environment knows.
    """
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise InputError(
            f'options must be a dict, as in {{"state": state}}, not {quoted(options)}.'
        )
    known = ("state", *others)
    # This is no error, since PettingZoo's test of its interface passes an unknown option.
    for name in options.keys() - known:
        warnings.warn(str(unknown_name_error("option of reset", name, known)), stacklevel=3)
    if options.get("state") is None:
        return None
    match = checked_position(options["state"], observer.encoding.state_class, rules, seats)
    if match.is_over:
        raise InputError("An episode cannot start from a game that is over.")
    return match
