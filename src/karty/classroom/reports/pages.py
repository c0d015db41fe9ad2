"""This module prepares what a tournament's pages show: their layout, axes and heat map."""

from collections.abc import Callable
from dataclasses import astuple
from functools import partial
from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

from karty.bots.faults import kind_name
from karty.classroom import phrases
from karty.classroom.grading.results import Results
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.reports import wording
from karty.classroom.reports.layout import Layout
from karty.lab.coach.judging import Example
from karty.text.numbers import duration
from karty.text.shell import command
from karty.text.translation import ENGLISH
from karty.text.words import Words

_SHADES = 5
"""The number of the heat map's shades on each side of an even result."""
_SHARE_A_SHADE = 0.07
_MOST_WITH_NUMBERS = 40
"""The most opponents for which the heat map shows numbers as well as colours."""
_QUICKEST_SECONDS = 1e-6


class Axis(NamedTuple):
    """An `Axis` is a chart's scale from `start` to `stop`, with its labelled ticks."""

    start: float
    stop: float
    ticks: dict[float, str]

    def at(self, value: float) -> str:
        """Return how far along the axis `value` lies, as a CSS percentage."""
        return f"{min(max((value - self.start) / (self.stop - self.start), 0), 1):.2%}"


class Cell(NamedTuple):
    """A `Cell` of the head-to-head heat map holds one entrant's results against another."""

    games: int
    wins: int
    losses: int

    @property
    def share(self) -> float:
        """Return the share of two entrants' wins that went to the one in the heat map's row."""
        return self.wins / (self.wins + self.losses)

    @property
    def shade(self) -> int:
        """Return the cell's colour index, from 0 (far behind) to twice `_SHADES` (far ahead)."""
        return _SHADES + max(-_SHADES, min(_SHADES, round((self.share - 0.5) / _SHARE_A_SHADE)))


def report_html(results: Results, folder: Path) -> str:
    """Return the teacher's report as an HTML page."""
    standings = results.standings
    timed = [player for player in standings.players if player.timing.moves]
    return tournament_layout(standings, ENGLISH).render(
        "report",
        results=results,
        replay=command("karty", "replay", folder.absolute(), "--only", "K"),
        cell=lambda one, other: Cell(*astuple(standings.head_to_head(one, other))),
        has_numbers=len(standings.opponents) <= _MOST_WITH_NUMBERS,
        timed=sorted(timed, key=lambda player: -player.timing.mean),
        log=lambda seconds: log10(max(seconds, _QUICKEST_SECONDS)),
        times=_time_axis(timed, standings.contest.limits.move_seconds),
    )


def tournament_layout(standings: Standings, words: Words) -> Layout:
    """Return the layout of a tournament's pages, with the filters and values that they use."""
    contest, game = standings.contest, standings.contest.game
    terms = [words.say("feedback.tables", count=contest.table_size)]
    if rivals := ", ".join(each.name for each in standings.rivals):
        terms.append(words.say("feedback.against", rivals=rivals))
    filters: dict[str, Callable[..., object]] = {
        "advice": phrases.advice,
        "grade": partial(wording.grade_text, standings=standings),
        "kind_name": kind_name,
        "movement": wording.movement,
        "moves_text": Example.moves_text,
        "result": partial(wording.result_text, standings=standings),
        "sentence": phrases.fault_sentence,
    }
    return Layout(
        words,
        words.say("feedback.title", game=game.title),
        " · ".join([*terms, phrases.rules_text(game, contest.rules, words)]),
        phrases.limits_text("feedback.limits", contest.limits, words),
        filters,
        standings=standings,
        contest=contest,
        unit=game.unit,
        rates=_rate_axis(standings.ranked),
        possible_ranks=wording.possible_ranks,
    )


def _rate_axis(ranked: list[Standing]) -> Axis:
    """Return an axis of win rates, with round ticks, that covers every entrant's interval."""
    low = 100 * min((player.low for player in ranked), default=0)
    high = 100 * max((player.high for player in ranked), default=1)
    step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 7 * step)
    ticks = range(floor(low / step) * step, ceil(high / step) * step + 1, step)
    return Axis(ticks[0] / 100, ticks[-1] / 100, {tick / 100: f"{tick}%" for tick in ticks})


def _time_axis(timed: list[Standing], limit: float) -> Axis:
    """Return a logarithmic axis of move times, since entrants can differ a thousandfold."""
    quickest = min([limit / 10, *(player.timing.mean for player in timed)])
    slowest = max([limit, *(player.timing.slowest for player in timed)])
    powers = range(floor(log10(max(quickest, _QUICKEST_SECONDS))), ceil(log10(slowest)) + 1)
    labels = {float(power): duration(10.0**power, ENGLISH).replace(".0", "") for power in powers}
    return Axis(powers[0], powers[-1], labels)
