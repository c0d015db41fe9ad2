"""This module chooses the rules, the number of seats and the rivals for each training game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from karty.ai.training.league import League
from karty.ai.training.self_play import GAME_SETUP
from karty.compiled.jit import Array
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.core.errors import InputError
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI, SEATS, Rules

_LONGEST_GAME = 1000
"""The most turns in a training game. It is the usual limit, so that a network learns to meet it."""
_SHARE_BY_SEATS = {2: 0.55, 3: 0.035, 4: 0.395, 5: 0.007, 6: 0.006, 7: 0.003, 8: 0.004}
_HOUSE_RULE_SETS, _HOUSE_RULES_SHARE, _RELATIVES_SHARE = 64, 0.09, 0.04
_SINGLE_CARDS_SHARE = 0.12
"""The share for the house rule of one card a turn, which changes good play more than any other."""
_FUNCTIONS = ("draw 1", "draw 4", "wait 1", "skip", "reverse", "back", "wild", "cancel", "ask suit")
"""The card functions that random house rules may give to a rank."""


class Scenario(NamedTuple):
    """A `Scenario` is a set of rules and a number of seats, with its share of the games."""

    rules: Rules
    seats: int
    share: float


class Curriculum:
    """A `Curriculum` is the weighted mixture of scenarios from which training games are sampled."""

    def __init__(self, scenarios: Sequence[Scenario], league: League) -> None:
        """Compile each scenario's rules, cut short to end at the first seat out or a turn limit."""
        # To win is to be the first out, so there is nothing to learn from playing on.
        cut_short = [
            replace(rules, play_on=False, max_turns=min(rules.max_turns, _LONGEST_GAME))
            for rules, _, _ in scenarios
        ]
        seats = [scenario.seats for scenario in scenarios]
        self.rule_books = np.concatenate(list(map(compile_rules, cut_short, seats)))
        self.league = league
        self._shares = np.array([scenario.share for scenario in scenarios])

    @classmethod
    def of(
        cls, rules: Rules, seats: Sequence[int], league: League, *, with_other_rules: bool
    ) -> Self:
        """Return a curriculum for these rules, numbers of seats and rivals.

        `with_other_rules` adds a small share of related games and of random house rules.
        """
        scenarios = _scenarios(rules, seats, 1)
        if with_other_rules:
            rng = np.random.default_rng(0)
            scenarios += _scenarios(Rules(multiple="single"), SEATS, _SINGLE_CARDS_SHARE)
            for relative in (CRAZY_EIGHTS, MAU_MAU, PRSI):
                scenarios += _scenarios(relative, SEATS, _RELATIVES_SHARE / 3)
            for _ in range(_HOUSE_RULE_SETS):
                size = rng.choice(list(_SHARE_BY_SEATS), p=list(_SHARE_BY_SEATS.values()))
                scenarios += _scenarios(
                    _random_house_rules(rng), [size], _HOUSE_RULES_SHARE / _HOUSE_RULE_SETS
                )
        return cls(scenarios, league)

    def sample(self, rng: Generator, games: int) -> Array:
        """Return a random `GAME_SETUP` for each game."""
        setups = np.zeros(games, GAME_SETUP)
        setups["rules"] = rng.choice(len(self._shares), games, p=self._shares / self._shares.sum())
        setups["seat"] = rng.integers(self.rule_books["seats"][setups["rules"]])
        setups["rival"] = self.league.sample(rng, games)
        return setups


def _scenarios(rules: Rules, seats: Sequence[int], share: float) -> list[Scenario]:
    """Return a scenario for each of `seats` that the rules allow, dividing `share` among them."""
    allowed = []
    for size in seats:
        with suppress(InputError):
            rules.check_table(size)
            allowed.append(int(size))
    total = sum(_SHARE_BY_SEATS[size] for size in allowed)
    return [Scenario(rules, size, share * _SHARE_BY_SEATS[size] / total) for size in allowed]


def _random_house_rules(rng: Generator) -> Rules:
    """Return valid Makao rules in which about a quarter of the options are changed at random."""
    while True:
        options: dict[str, object] = {
            option.name: option.choices[rng.integers(len(option.choices))]
            for option in Rules.options()
            if option.choices and rng.random() < 0.4
        }
        options["jokers"] = rng.choice([0, 0, 0, 1, 2])
        if rng.random() < 0.4:
            options["functions"] = f"{rng.choice(list('789Q'))}: {rng.choice(_FUNCTIONS)}"
        with suppress(InputError):
            return Rules().changed(options)
