"""Each game as a PettingZoo environment, and a trained policy as a player."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from karty.catalogue import game_named, rules_for
from karty.core.errors import needing_extra
from karty.core.options import HouseRules
from karty.env.observing import as_player

if TYPE_CHECKING:
    from karty.env.environment import Environment

__all__ = ["as_player", "make"]


def make(
    game: str,
    seats: int = 2,
    rules: HouseRules | Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """An AEC environment whose episode is one game of Makao, or one round of twenty-one."""
    with needing_extra("karty.env.make", "rl"):
        from karty.env.environment import Environment

    definition = game_named(game)
    return Environment(definition, rules_for(definition, rules), seats, render_mode)
