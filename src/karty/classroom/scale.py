"""This module turns win rates into grades, and spots rates that are too near a boundary."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Self

from karty.core.errors import InputError, quoted
from karty.text.plain import one_line

STAGES = (1, 2, 4)
"""The multiples of its regular games that an entrant plays while its grade is still in doubt."""
# The 5% risk of error is split between the stages, since each one tests the rate again.
_CRITICAL_Z = NormalDist().inv_cdf(1 - 0.05 / 2 / len(STAGES))
_STEP = re.compile(r"\s*([^=]+?)\s*=\s*(\d{1,3}(?:[.,]\d{1,9})?|[.,]\d{1,9})\s*(%?)\s*")
_MOST_GRADES = 101


@dataclass(frozen=True)
class Scale:
    """A `Scale` lists the grades, lowest first, each with the lowest win rate that earns it.

    >>> scale = Scale.parse("3=0.55, 4=65%, 5=0.72")
    >>> scale.grade(0.65), scale.grade(0.54), scale.is_in_doubt(660, 1000)
    ('4', None, True)
    """

    steps: tuple[tuple[str, float], ...]

    @classmethod
    def parse(cls, text: str | Mapping[object, float]) -> Self:
        """Parse the text of `--grades`, or a mapping from each grade to its lowest rate.

        With semicolons between grades, decimal commas work.
        """
        if isinstance(text, Mapping):
            text = "".join(f"{grade}={rate};" for grade, rate in text.items())
        steps = []
        for part in filter(str.strip, text.split(";" if ";" in text else ",")):
            step = _STEP.fullmatch(part)
            if not step:
                raise InputError(
                    f'A scale is written as in "3=0.55,4=0.65,5=0.72", not {quoted(text)}. '
                    "With decimal commas, put semicolons between the grades."
                )
            rate = round(float(step[2].replace(",", ".")) / (100 if step[3] else 1), 12)
            if rate > 1:
                raise InputError(
                    f"The rate for a grade is from 0 to 1, or has a % sign: {quoted(part.strip())}."
                )
            steps.append((one_line(step[1]), rate))
        grades, rates = ({step[place] for step in steps} for place in (0, 1))
        if not 0 < len(steps) == len(grades) == len(rates) <= _MOST_GRADES:
            raise InputError(f"Each grade of the scale {quoted(text)} needs a rate of its own.")
        return cls(tuple(sorted(steps, key=lambda step: step[1])))

    def grade(self, rate: float) -> str | None:
        """Return the grade that this win rate earns, or None if it is below every boundary."""
        return next((grade for grade, least in reversed(self.steps) if rate >= least), None)

    def is_in_doubt(self, wins: int, games: int) -> bool:
        """Return whether luck could have put the win rate on the wrong side of a boundary."""
        return any(
            abs(wins - games * least) < _CRITICAL_Z * sqrt(games * least * (1 - least))
            for _, least in self.steps
        )

    def __str__(self) -> str:
        """Return the scale in a form that `parse` reads, as in `3=0.55; 4=0.65`."""
        return "; ".join(f"{grade}={least:g}" for grade, least in self.steps) + ";" * (
            len(self.steps) == 1
        )
