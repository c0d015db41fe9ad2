"""This module builds the Gymnasium observation space of a game."""

import numpy as np
from gymnasium import spaces

from karty.core.match import LARGEST_FEATURE
from karty.core.options import HouseRules
from karty.core.streams import Stream
from karty.env.observing import Observer

_UPPER_BOUNDS = {"observation": LARGEST_FEATURE, "action_mask": 1}


def observation_space(observer: Observer, rules: HouseRules, seats: int) -> spaces.Dict:
    """Return the `Dict` space of `observation` and `action_mask`, sized from a sample deal."""
    sample = observer.observe(observer.game.start(rules, seats, Stream(0)).view(0))
    return spaces.Dict(
        {
            name: spaces.Box(0, _UPPER_BOUNDS[name], row.shape, np.int8)
            for name, row in sample.items()
        }
    )
