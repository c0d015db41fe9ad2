"""Each game as a Gymnasium or PettingZoo environment, and a trained policy as a player."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from karty.catalogue import game_named, rules_for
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
    """An AEC environment whose episode is one game of Makao, or one round of twenty-one."""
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
) -> "VectorEnvironment":
    """A Gymnasium `VectorEnv`, in which a learner plays `num_envs` games at once.

    An opponent is a player as in `karty.simulate`, a policy that takes batches, or "self".
    """
    with needing_extra("A Gymnasium environment", "rl"):
        from karty.env.vector import VectorEnvironment

    definition = game_named(game)
    observer, rules = Observer(definition, observation), rules_for(definition, rules)
    return VectorEnvironment(observer, rules, opponents, num_envs, seating, illegal, autoreset_mode)


def make_single(
    game: str,
    opponents: Iterable[object] = ("random",),
    rules: HouseRules | Mapping[str, object] | None = None,
    *,
    observation: str = "full",
    seating: str = "shuffled",
    illegal: str = "warn",
) -> "SingleEnvironment":
    """A Gymnasium `Env`, with the arguments of `make_vector`.

    An illegal action only warns by default, since Gymnasium's checker ignores the mask.
    """
    options = {"observation": observation, "seating": seating, "illegal": illegal}
    vector = make_vector(game, 1, opponents, rules, autoreset_mode="Disabled", **options)
    from karty.env.single import SingleEnvironment

    return SingleEnvironment(vector)
