"""This package offers each game as a Gymnasium or PettingZoo environment.

It also turns a trained policy into an ordinary player, with `as_player`. Importing it registers the
games with Gymnasium, under ids such as "karty/Makao-v0".
"""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from karty.catalogue import GAMES, game_named, rules_for
from karty.core.errors import needing_extra
from karty.core.options import HouseRules
from karty.env.observing import Observer, as_player

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from karty.env.environment import Environment
    from karty.env.single import SingleEnvironment
    from karty.env.vector import VectorEnvironment

__all__ = ["as_player", "make", "make_single", "make_vector"]


def make(
    game: str,
    seats: int = 2,
    rules: HouseRules | Mapping[str, object] | None = None,
    render_mode: str | None = None,
    *,
    observation: str = "basic",
) -> "Environment":
    """Return a PettingZoo AEC environment with an agent in every seat.

    An episode is one game of Makao, or one round of twenty-one.
    """
    with needing_extra("karty.env.make", "rl"):
        from karty.env.environment import Environment

    definition = game_named(game)
    return Environment(definition, rules_for(definition, rules), seats, render_mode, observation)


def make_vector(
    game: str,
    num_envs: int = 256,
    opponents: Iterable[object] = ("random",),
    rules: HouseRules | Mapping[str, object] | None = None,
    *,
    observation: str = "full",
    seating: str = "shuffled",
    illegal: str = "raise",
    autoreset_mode: "AutoresetMode | str" = "NextStep",
    render_mode: str | None = None,
) -> "VectorEnvironment":
    """Return a Gymnasium `VectorEnv` in which one learning agent plays `num_envs` games at once.

    Each opponent is a player as in `karty.simulate`, a policy that takes batches of observations,
    or "self" for self-play.
    """
    with needing_extra("A Gymnasium environment", "rl"):
        from karty.env.vector import VectorEnvironment

    definition = game_named(game)
    observer, rules = Observer(definition, observation), rules_for(definition, rules)
    return VectorEnvironment(
        observer, rules, opponents, num_envs, seating, illegal, autoreset_mode, render_mode
    )


def make_single(
    game: str,
    opponents: Iterable[object] = ("random",),
    rules: HouseRules | Mapping[str, object] | None = None,
    *,
    observation: str = "full",
    seating: str = "shuffled",
    illegal: str = "warn",
    render_mode: str | None = None,
) -> "SingleEnvironment":
    """Return a Gymnasium `Env` that plays one game at a time.

    The arguments are as in `make_vector`, but by default an illegal action only warns, because
    Gymnasium's environment checker ignores the action mask.
    """
    options = {"observation": observation, "seating": seating, "illegal": illegal}
    vector = make_vector(
        game, 1, opponents, rules, autoreset_mode="Disabled", render_mode=render_mode, **options
    )
    from karty.env.single import SingleEnvironment

    return SingleEnvironment(vector)


def _register_with_gymnasium() -> None:
    """Let `gymnasium.make` and `gymnasium.make_vec` build the environments of every game."""
    import gymnasium

    for game in GAMES:
        gymnasium.register(
            f"karty/{game.name.title().replace('-', '')}-v0",
            entry_point="karty.env:make_single",
            vector_entry_point="karty.env:make_vector",
            kwargs={"game": game.name},
        )


if find_spec("gymnasium"):
    _register_with_gymnasium()
