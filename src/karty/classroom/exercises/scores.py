"""This module adds up one student's checks to a score, and shows them as text or as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import fill, indent
from typing import Any

from karty.classroom.exercises.checks import CheckOutcome, CheckResult
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.grading.class_results import seed_for_json
from karty.classroom.intake.entrant import Entrant
from karty.core.version import VERSION
from karty.text.numbers import number
from karty.text.plain import printable

_WIDTH = 79


def terms_of(exercise: Exercise) -> dict[str, Any]:
    """Return the fields of the JSON that say what was checked."""
    return {
        "version": VERSION,
        "game": exercise.game.name,
        "rules": exercise.rules.as_dict(),
        "seed": seed_for_json(exercise.seed),
    }


@dataclass(frozen=True, repr=False)
class ScoreSheet:
    """A `ScoreSheet` holds the result of each check for one piece of work, and its score."""

    exercise: Exercise
    entrant: Entrant
    checks: Sequence[CheckResult]

    @property
    def points(self) -> int:
        """Return the points of the checks that passed."""
        return sum(check.points for check in self.checks if check.result is CheckOutcome.PASSED)

    @property
    def score(self) -> float:
        """Return the share of all the points that was earned, from 0 to 1."""
        return self.points / self.exercise.total_points

    @property
    def failures(self) -> list[CheckResult]:
        """Return the checks that failed."""
        return [check for check in self.checks if check.result is CheckOutcome.FAILED]

    @property
    def why_not_started(self) -> str | None:
        """Return why the first check failed, without which nothing can be checked, or None."""
        return self.checks[0].mistake or None

    @property
    def score_sentence(self) -> str:
        """Return the score with its points, as in "Score: 0.84 (84/100 points)."."""
        words, total = self.exercise.words, self.exercise.total_points
        hundredths = 100 * self.points // total  # Rounding up could seem to reach a grade.
        score = number(hundredths / 100, words, ".2f")
        return words.say("exercise.score", score=score, points=self.points, total=total)

    def own_fields(self) -> dict[str, Any]:
        """Return the fields of the JSON that are about this work."""
        entrant = self.entrant
        names = {"name": entrant.name, "file": entrant.file, "id": entrant.id}
        return names | {"score": self.score, "checks": self.csv_rows()}

    def as_dict(self) -> dict[str, Any]:
        """Return the results as the dictionary that `--format json` prints."""
        return terms_of(self.exercise) | self.own_fields()

    def csv_rows(self) -> list[dict[str, object]]:
        """Return a row for each check, as `--format csv` prints and `pandas.DataFrame` takes."""
        return [
            {
                "name": each.name,
                "result": str(each.result),
                "points": each.points,
                "message": each.message,
            }
            for each in self.checks
        ]

    def __repr__(self) -> str:
        """Return the list of checks, the message of each failure and the score, for a terminal."""
        exercise, entrant = self.exercise, self.entrant
        heading = f"{exercise.game.title}: {entrant.file or entrant.name}, {exercise.rules_text}"
        failures = ["\n".join(self._failure_lines(check)) for check in self.failures]
        return printable(
            "\n\n".join([heading, "\n".join(self._list_lines()), *failures, self.score_sentence])
        )

    def _list_lines(self) -> Iterator[str]:
        """Yield a line for each check, with its result and its points."""
        labels = {each: self.exercise.words.say(f"exercise.result.{each}") for each in CheckOutcome}
        label_width = max(map(len, labels.values()))
        name_width = max(len(check.name) for check in self.checks)
        for name, result, points, remarks, _ in self.checks:
            earned = f"{points if result is CheckOutcome.PASSED else 0}/{points}"
            note = remarks[0].text if result is CheckOutcome.SKIPPED else ""
            line = f"{labels[result]:{label_width}}  {name:{name_width}}  {earned:>5}  {note}"
            yield line.rstrip()

    def _failure_lines(self, check: CheckResult) -> Iterator[str]:
        """Yield the check's name, and then each remark beside its label."""
        yield f"{self.exercise.words.say('exercise.result.failed')} {check.name}"
        width = max(len(remark.label) for remark in check.remarks) + 4
        for label, text, is_code in check.remarks:
            margin = width if label else 2
            body = (
                text
                if is_code
                else fill(text, _WIDTH - margin, break_long_words=False, break_on_hyphens=False)
            )
            yield (f"  {label}:" if label else "").ljust(margin) + indent(body, " " * margin)[
                margin:
            ]
