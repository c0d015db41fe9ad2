"""This module groups the slips of many games into habits, and keeps the significant ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from karty.ai.judge.habits import HabitKind
from karty.core.errors import InputError, quoted
from karty.lab.coach.judging import Example, JudgedGame, Slip, judge_game
from karty.lab.records import Record
from karty.lab.statistics import bonferroni_z
from karty.text.numbers import number
from karty.text.translation import ENGLISH
from karty.text.words import Words

_MOST_HABITS = 5
_EXAMPLES = 3
_FEWEST_GAMES = 5
"""The fewest games in which a habit must occur to be reported."""
_SMALLEST_COST = 0.002
"""The loss in the chance to win, per game, that a habit must exceed to be reported."""
_MOST_EFFORT = 100


@dataclass(frozen=True)
class Habit:
    """A `Habit` is a kind of mistake that a player repeats, with its cost and some examples."""

    kind: str
    description: str
    advice: str
    count: int
    """The number of times that the habit occurred, over all the games."""
    per_game: float
    cost: float
    """The chance of winning that the habit gives away in an average game, as a fraction."""
    error: float
    """The standard error of the cost."""
    examples: list[Example]
    summary: str
    """A line like "demands the wrong suit: 1.2 times a game, about 3 points"."""

    def as_dict(self) -> dict[str, Any]:
        """Return the habit and its examples as data for JSON, leaving out `summary`."""
        fields = {name: value for name, value in vars(self).items() if name != "summary"}
        return fields | {"examples": [example.as_dict() for example in self.examples]}

    def __str__(self) -> str:
        """Return the habit's description, with how often it occurs and what it costs."""
        return self.summary


def find_habits(
    games: Iterable[tuple[Record, int]], effort: float = 0.2, words: Words = ENGLISH
) -> list[Habit]:
    """Return one player's habits, costliest first, from pairs of a record and the player's seat.

    No strategy's code is run. Wherever the judge disagrees with the player, estimating the cost
    takes `effort` fifths of a second.
    """
    effort, judged, unit = checked_effort(effort), [], "game"
    for record, seat in games:
        judged.append(judge_game(record, seat, effort, words))
        unit = record.game.unit
    return significant_habits(judged, unit, words)


def checked_effort(effort: object) -> float:
    """Return the judge's effort, or raise an `InputError` if it is not a number in range."""
    if not isinstance(effort, int | float) or not 0 <= effort <= _MOST_EFFORT:
        raise InputError(f"The effort is a number from 0 to {_MOST_EFFORT}, not {quoted(effort)}.")
    return effort


def significant_habits(games: Sequence[JudgedGame], unit: str, words: Words) -> list[Habit]:
    """Group the games' slips by kind, and return the costliest habits that are significant."""
    by_kind: dict[HabitKind, dict[int, list[Slip]]] = defaultdict(lambda: defaultdict(list))
    for place, game in enumerate(games):
        for slip in game.slips:
            if slip.kind is not None:
                by_kind[slip.kind][place].append(slip)
    habits = [
        _habit(kind, list(by_game.values()), len(games), unit, words)
        for kind, by_game in by_kind.items()
        if len(by_game) >= _FEWEST_GAMES
    ]
    critical_z = bonferroni_z(len(by_kind))
    significant = [
        each for each in habits if each.cost > max(critical_z * each.error, _SMALLEST_COST)
    ]
    return nlargest(_MOST_HABITS, significant, key=lambda habit: habit.cost)


def _habit(
    kind: HabitKind, by_game: list[list[Slip]], games: int, unit: str, words: Words
) -> Habit:
    """Summarise the slips of one kind as a habit. `games` also counts the games that had none."""
    # The slips of one game are correlated, so the standard error is computed over whole games.
    costs = [sum(slip.example.cost for slip in slips) for slips in by_game]
    costs += [0.0] * (games - len(costs))
    count = sum(map(len, by_game))
    clearest = [max(slips, key=lambda slip: slip.conservative_cost) for slips in by_game]
    examples = [
        slip.example for slip in nlargest(_EXAMPLES, clearest, key=lambda s: s.conservative_cost)
    ]
    per_game, cost, error = count / games, fmean(costs), stdev(costs) / sqrt(games)
    description, advice = kind.description(words), kind.advice(words)
    summary = words.say(
        f"coach.{unit}.habit",
        description=description,
        times=number(per_game, words, ".1f" if per_game >= 0.95 else ".2f"),
        points=number(100 * cost, words, ".0f" if cost >= 0.02 else ".1f"),
    )
    return Habit(kind.name, description, advice, count, per_game, cost, error, examples, summary)
