"""Random house rules and table sizes, the same on every run."""

import random

from karty import KartyError
from karty.makao import Rank, Rules

VALUES = {
    "hand_size": [1, 2, 5, 5, 5, 7, 12],
    "hand_size_for_two": [0, 0, 7],
    "jokers": [0, 0, 1, 3],
    "makao_penalty": [5],
    "max_turns": [12, 150, 150, 150],
    "draw_limit": [1, 1, 1, 2, 5],
    "one_deck_seats": [4, 5],
    "pack": [52, 52, 32],
    "usual_functions": [True, True, False],
}
WORDS = (
    "draw 1, draw 4, wait 1, wait 2, skip, back, reverse, ask rank, ask suit, wild, open, cancel"
)


def random_functions(rng, ranks):
    def entry():
        cards = rng.choice(ranks) + rng.choice(["", "", "", *"HDCS"])
        words = rng.sample(WORDS.split(", "), rng.choice([0, 1, 1, 1, 2, 3]))
        return f"{cards}: {', '.join(words) or 'none'}"

    return "; ".join(entry() for _ in range(rng.choice([0, 1, 3, 6])))


def random_table(seed):
    """Rules, and a number of seats that they allow."""
    rng = random.Random(seed)
    while True:
        options = {
            option.name: rng.choice(VALUES.get(option.name) or option.choices)
            for option in Rules.options()
            if option.name != "functions"
        }
        functions = random_functions(rng, list(Rank)[-options["pack"] // 4 :])
        seats = rng.choice([2, 2, 3, 3, 4, 5, 6, 7, 8])
        try:
            rules = Rules(**options, functions=functions)
            rules.check_table(seats)
        except KartyError:
            continue
        return rules, seats
