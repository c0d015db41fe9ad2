"""The HTML pages. Each needs no other file, no network and no script."""

from dataclasses import astuple
from functools import cache
from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

import jinja2

from karty.classroom import phrases
from karty.classroom.grading.results import Results
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.play.scoreboard import Charge
from karty.classroom.reports import wording
from karty.core.options import differences
from karty.core.version import VERSION
from karty.text.plain import printable
from karty.text.shell import command
from karty.text.words import Words

_SHADES = 5
"""On each side of an even result."""
_SHARE_A_SHADE = 0.07
_MOST_WITH_NUMBERS = 40
"""With more entrants, the heat map shows colours alone."""
_QUICKEST_SECONDS = 1e-6


class Axis(NamedTuple):
    """A scale from `start` to `stop`, with its labelled ticks."""

    start: float
    stop: float
    ticks: dict[float, str]

    def at(self, value: float) -> str:
        """How far along the axis `value` lies, for CSS."""
        return f"{min(max((value - self.start) / (self.stop - self.start), 0), 1):.2%}"


class Cell(NamedTuple):
    games: int
    wins: int
    losses: int

    @property
    def share(self) -> float:
        return self.wins / (self.wins + self.losses)

    @property
    def shade(self) -> int:
        """From 0, far behind, to twice `_SHADES`, far ahead."""
        return _SHADES + max(-_SHADES, min(_SHADES, round((self.share - 0.5) / _SHARE_A_SHADE)))


def report_html(results: Results, folder: Path) -> str:
    """The teacher's page."""
    standings = results.standings
    timed = [player for player in standings.players if player.timing.moves]
    return render(
        "report",
        standings,
        results=results,
        replay=command("karty", "replay", folder.absolute(), "--only", "K"),
        cell=lambda one, other: Cell(*astuple(standings.head_to_head(one, other))),
        has_numbers=len(standings.opponents) <= _MOST_WITH_NUMBERS,
        timed=sorted(timed, key=lambda player: -player.timing.mean),
        times=_time_axis(timed, standings.contest.limits.move_seconds),
    )


def render(page: str, standings: Standings, **details: object) -> str:
    contest = standings.contest
    return (
        _environment()
        .get_template(f"{page}.html.j2")
        .render(
            standings=standings,
            contest=contest,
            unit=contest.game.unit,
            version=VERSION,
            house_rules=differences(contest.rules, contest.game.rules),
            rates=_rate_axis(standings.ranked),
            **details,
        )
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "advice": phrases.advice,
        "borrowing": phrases.borrowing,
        "by_cause": _by_cause,
        "counted": phrases.counted,
        "duration": phrases.duration,
        "grade": wording.grade_text,
        "log": lambda seconds: log10(max(seconds, _QUICKEST_SECONDS)),
        "move": Words().move,
        "movement": wording.movement,
        "percent": "{:.1%}".format,
        "possible_ranks": wording.possible_ranks,
        "printable": printable,
        "result": wording.result_sentence,
    }
    return environment


def _rate_axis(ranked: list[Standing]) -> Axis:
    low = 100 * min((player.low for player in ranked), default=0)
    high = 100 * max((player.high for player in ranked), default=1)
    step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 7 * step)
    ticks = range(floor(low / step) * step, ceil(high / step) * step + 1, step)
    return Axis(ticks[0] / 100, ticks[-1] / 100, {tick / 100: f"{tick}%" for tick in ticks})


def _time_axis(timed: list[Standing], limit: float) -> Axis:
    """In powers of ten, since entrants differ a thousandfold."""
    quickest = min([limit / 10, *(player.timing.mean for player in timed)])
    slowest = max([limit, *(player.timing.slowest for player in timed)])
    powers = range(floor(log10(max(quickest, _QUICKEST_SECONDS))), ceil(log10(slowest)) + 1)
    labels = {float(power): phrases.duration(10.0**power).replace(".0", "") for power in powers}
    return Axis(powers[0], powers[-1], labels)


def _by_cause(player: Standing) -> list[list[Charge]]:
    """An entrant's faults, those of one kind and from one place together."""
    causes: dict[tuple[str, str], list[Charge]] = {}
    for charge in player.charges:
        causes.setdefault(charge.fault.cause, []).append(charge)
    return list(causes.values())
