"""Which rules, seats and rivals the network practises with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from karty.ai.training.self_play import SETTING
from karty.compiled.jit import Array
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import MOST_SEATS
from karty.compiled.makao.seats import table
from karty.core.errors import InputError
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI, SEATS, Rules

_LONGEST_GAME = 300
_RIVALS = {table.OUTSIDE: 0.25, table.HEURISTIC: 0.27, table.RANDOM: 0.48}
"""Who holds all the seats but the network's own, with each one's share of the games."""
_SHARE_BY_SEATS = {2: 0.42, 3: 0.035, 4: 0.525, 5: 0.007, 6: 0.006, 7: 0.003, 8: 0.004}
_OTHER_RULES, _OTHER_RULES_SHARE, _RELATIVES_SHARE = 64, 0.09, 0.04
_FUNCTIONS = ("draw 1", "draw 4", "wait 1", "skip", "reverse", "back", "wild", "cancel", "ask suit")


class Lesson(NamedTuple):
    rules: Rules
    seats: int
    share: float


class Curriculum:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons
        # To win is to be the first out, so there is nothing to learn from playing on.
        cut_short = [
            replace(rules, play_on=False, max_turns=min(rules.max_turns, _LONGEST_GAME))
            for rules, _, _ in lessons
        ]
        seats = [lesson.seats for lesson in lessons]
        self._rule_books = np.concatenate(list(map(compile_rules, cut_short, seats)))
        self._pays_at_limit = np.array([each.rules.max_turns <= _LONGEST_GAME for each in lessons])
        self._shares = np.array([lesson.share for lesson in lessons])

    @classmethod
    def of(cls, rules: Rules, seats: Sequence[int], *, with_other_rules: bool) -> Self:
        lessons = _lessons(rules, seats, 1)
        if with_other_rules:
            rng = np.random.default_rng(0)
            for relative in (CRAZY_EIGHTS, MAU_MAU, PRSI):
                lessons += _lessons(relative, SEATS, _RELATIVES_SHARE / 3)
            for _ in range(_OTHER_RULES):
                size = rng.choice(list(_SHARE_BY_SEATS), p=list(_SHARE_BY_SEATS.values()))
                lessons += _lessons(_house_rules(rng), [size], _OTHER_RULES_SHARE / _OTHER_RULES)
        return cls(lessons)

    def draw(self, rng: Generator, games: int) -> tuple[Array, Array]:
        """The rule books, and a `SETTING` for each game."""
        settings = np.zeros(games, SETTING)
        lessons = rng.choice(len(self._shares), games, p=self._shares / self._shares.sum())
        settings["rules"], settings["pays_at_limit"] = lessons, self._pays_at_limit[lessons]
        rivals = rng.choice(list(_RIVALS), games, p=list(_RIVALS.values()))
        is_own = np.arange(MOST_SEATS) == rng.integers(self._rule_books["seats"][lessons])[:, None]
        settings["holders"] = np.where(is_own, table.OUTSIDE, rivals[:, None])
        return self._rule_books, settings


def _lessons(rules: Rules, seats: Sequence[int], share: float) -> list[Lesson]:
    """For each of these sizes of table that the rules allow."""
    allowed = []
    for size in seats:
        with suppress(InputError):
            rules.check_table(size)
            allowed.append(int(size))
    total = sum(_SHARE_BY_SEATS[size] for size in allowed)
    return [Lesson(rules, size, share * _SHARE_BY_SEATS[size] / total) for size in allowed]


def _house_rules(rng: Generator) -> Rules:
    """Makao with about a quarter of its options changed."""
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
