"""This module presents the coach's findings as data, in words and as a plot."""

from dataclasses import dataclass
from textwrap import fill
from typing import Any

from karty.core.advice import option
from karty.core.files import PathLike
from karty.lab.coach.habits import Habit
from karty.lab.coach.judging import Example
from karty.lab.display import Block, Code, Displayed, paragraph
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.plots import BLUE, figure_saved_as
from karty.text.words import Words, capitalised

_EXAMPLES_SHOWN = 2
_COLUMNS = ("kind", "description", "count", "per_game", "cost", "error", "advice")


@dataclass(frozen=True, repr=False)
class Advice(Displayed):
    """`Advice` is the result of `coach`: a player's costliest habits, with examples of each."""

    setup: ExperimentSetup
    player: str
    games: int
    wins: int
    decisions: int
    """The number of decisions in which the player had a choice."""
    habits: list[Habit]
    """The habits that were found, costliest first."""
    seconds: float

    def as_dict(self) -> dict[str, Any]:
        """Return the experiment's setup, the player's totals and its habits as data for JSON."""
        names = ("player", "games", "wins", "decisions", "seconds")
        habits = {"habits": [habit.as_dict() for habit in self.habits]}
        return self.setup.as_dict() | {name: getattr(self, name) for name in names} | habits

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return a CSV row for each habit, with its frequency, cost and advice."""
        return [{name: getattr(habit, name) for name in _COLUMNS} for habit in self.habits]

    def plot(self, path: PathLike) -> None:
        """Save a bar chart of each habit's cost, with its 95% confidence interval."""
        habits, rows = self.habits, range(len(self.habits))
        costs, errors = [100 * each.cost for each in habits], [196 * each.error for each in habits]
        with figure_saved_as(path, 7, 1.8 + 0.55 * max(len(habits), 1)) as figure:
            axes = figure.subplots()
            axes.barh(rows, costs, 0.6, xerr=errors, color=BLUE, capsize=4)
            axes.set_yticks(rows, [fill(habit.description, 28) for habit in habits])
            axes.invert_yaxis()
            axes.set(xlabel=f"Points lost in a {self.setup.game.unit}, with 95% intervals")
            axes.set_xlim(left=0)
            axes.spines[["top", "right"]].set_visible(False)
            if not habits:
                axes.text(0.5, 0.5, "No habit stands out", ha="center", transform=axes.transAxes)
            figure.suptitle(f"The habits of {self.player}\n{self.setup.title(self.games)}")

    def _report(self) -> list[Block]:
        """Return the report's blocks: a heading, a summary, and each habit with examples."""
        found = "Its habits, the costliest first:"
        if not self.habits:
            found = (
                f"No habit stands out from chance. More games ({option('-n')}) may find small ones."
            )
        summary = (
            f"{self.player} won {self.wins:,} of {self.setup.units(self.games)}, "
            f"and made {self.decisions:,} choices. {found}"
        )
        blocks: list[Block] = [self.setup.heading(self.games, self.seconds), paragraph(summary)]
        for number, habit in enumerate(self.habits, 1):
            blocks.append(paragraph(f"{number}. {capitalised(str(habit))}. {habit.advice}", "   "))
            blocks += map(_example_as_code, habit.examples[:_EXAMPLES_SHOWN])
        return blocks


def _example_as_code(example: Example) -> Code:
    """Format an example as comments and a line of code, ready to be pasted into a test."""
    played, better = (Words(symbols=False).move(move) for move in (example.played, example.better))
    return Code(
        f"# Game {example.game}: {example.position}\n"
        f"# Played: {played}. Better: {better}.\n{example.code}"
    )
