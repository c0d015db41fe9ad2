"""This module presents the coach's findings as data, in words and as a plot."""

from dataclasses import dataclass
from textwrap import fill
from typing import Any

from karty.catalogue.explanation import rule_changes
from karty.core.advice import option
from karty.core.files import PathLike
from karty.core.translatable import Parameter
from karty.lab.coach.habits import Habit
from karty.lab.coach.judging import Example
from karty.lab.display import Block, Code, Displayed, paragraph
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.plots import BLUE, figure_saved_as
from karty.text.numbers import number
from karty.text.translation import say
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
    words: Words
    """The language of the report, and of the habits' descriptions and advice."""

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
            axes.set(xlabel=self._say_of_unit("axis"))
            axes.set_xlim(left=0)
            axes.spines[["top", "right"]].set_visible(False)
            if not habits:
                axes.text(
                    0.5,
                    0.5,
                    self.words.say("coach.empty_plot"),
                    ha="center",
                    transform=axes.transAxes,
                )
            title = self.words.say("coach.plot_title", name=self.player)
            figure.suptitle(f"{title}\n{self._title()}")

    def _report(self) -> list[Block]:
        """Return the report's blocks: a heading, a summary, and each habit with examples."""
        words = self.words
        summary = self._say_of_unit(
            "summary",
            name=self.player,
            wins=number(self.wins, words),
            choices=say(words, "coach.choices", count=self.decisions),
        )
        found = words.say("coach.found" if self.habits else "coach.none", option=option("-n"))
        blocks: list[Block] = [self._heading(), paragraph(f"{summary} {found}")]
        for place, habit in enumerate(self.habits, 1):
            blocks.append(paragraph(f"{place}. {capitalised(str(habit))}. {habit.advice}", "   "))
            blocks += map(self._example_as_code, habit.examples[:_EXAMPLES_SHOWN])
        return blocks

    def _title(self) -> str:
        """Return a title that names the game, the number of games played and the seed."""
        return self._say_of_unit("title", game=self.setup.game.title, seed=self.setup.seed)

    def _heading(self) -> str:
        """Return the report's heading: the title, the rivals, the time and any house rules."""
        setup, words = self.setup, self.words
        rivals = ", ".join(rival.name for rival in setup.rivals)
        seconds = number(self.seconds, words, ".1f")
        lines = [words.say("coach.heading", title=self._title(), rivals=rivals, seconds=seconds)]
        if changes := rule_changes(setup.game, setup.rules, words):
            lines.append(words.say("play.replay.house_rules", rules="; ".join(changes)))
        return "\n".join(map(paragraph, lines))

    def _example_as_code(self, example: Example) -> Code:
        """Format an example as comments and a line of code, ready to be pasted into a test."""
        words = self.words
        where = self._say_of_unit("example", index=example.game, position=example.scene.text(words))
        return Code(f"# {where}\n# {example.moves_text(words)}\n{example.code}")

    def _say_of_unit(self, name: str, /, **params: Parameter) -> str:
        """Return the message of this name about games or rounds, whichever the game counts."""
        return say(self.words, f"coach.{self.setup.game.unit}.{name}", count=self.games, **params)
