"""Random house rules and table sizes, the same on every run."""

import random

from karty import KartyError
from karty.makao import Rules

NUMBERS = {
    "hand_size": [1, 2, 5, 5, 5, 7, 12],
    "jokers": [0, 0, 1, 3],
    "makao_penalty": [5],
    "max_turns": [12, 150, 150, 150],
}


def random_table(seed):
    """Rules, and a number of seats that they allow."""
    rng = random.Random(seed)
    while True:
        options = {
            option.name: rng.choice(NUMBERS.get(option.name) or option.choices)
            for option in Rules.options()
        }
        seats = rng.choice([2, 2, 3, 3, 4, 5, 6, 7, 8])
        try:
            rules = Rules(**options)
            rules.check_table(seats)
        except KartyError:
            continue
        return rules, seats
