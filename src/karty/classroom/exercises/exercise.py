"""This module defines what the rest of the package needs from each game's exercise."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from karty.bots.faults import Limits
from karty.bots.process.child import ProcessLocation
from karty.catalogue.definition import GameDefinition
from karty.classroom.exercises.checks import Case, Check
from karty.classroom.exercises.deadline import Deadline
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.classroom.intake.snapshots import Snapshots
from karty.classroom.phrases import rules_text
from karty.core.options import HouseRules
from karty.text.catalogues import LANGUAGES
from karty.text.words import Words


class WorkRunner(ABC):
    """A `WorkRunner` puts cases to one student's work, which runs in another process."""

    @abstractmethod
    def run(self, cases: Sequence[Case], deadline: Deadline) -> Iterator[Any]:
        """Yield the answer to each case, or raise `FaultError` in place of the remaining ones.

        The first unanswered case need not be the one that caused the fault.
        """

    @abstractmethod
    def reproduction(self, cases: Sequence[Case]) -> str:
        """Return a command line with which the student can try these cases by hand."""

    def close(self) -> None:  # noqa: B027
        """End the work's process, if it has one. The next case then starts a fresh one."""


class Exercise(ABC):
    """An `Exercise` is one game's assignment under one set of rules, in one language."""

    programming_languages: ClassVar[tuple[str, ...]]
    """The values of `--language` for which there is a skeleton."""

    def __init__(self, game: GameDefinition, rules: Any, language: str, seed: int = 0) -> None:
        """Set up the exercise in English or Polish. `seed` decides its random cases."""
        self.game, self.rules, self.seed = game, rules, seed
        # Cards are written as the student's code writes them, without symbols.
        self.words = Words(language, symbols=False)

    @property
    @abstractmethod
    def checks(self) -> list[Check]:
        """Return the checks in the order in which they run. The first one only starts the work."""

    @abstractmethod
    def snapshots(self, game: GameDefinition, options: IntakeOptions, workspace: Path) -> Snapshots:
        """Return the object with which the intake finds a solution in each student's files."""

    @abstractmethod
    def runner(
        self, entrant: Entrant, limits: Limits, place: ProcessLocation, folder: Path
    ) -> WorkRunner:
        """Return a runner for this work. `folder` is where the student has the same files."""

    @abstractmethod
    def skeleton(self, programming_language: str) -> tuple[str, str]:
        """Return the name and the text of the file from which a student starts."""

    @abstractmethod
    def statement(self) -> str:
        """Return the part of the task, in Markdown, with the interface and worked examples."""

    @property
    def told_rules(self) -> HouseRules:
        """Return the rules that the task explains, without any that a program can ignore."""
        rules: HouseRules = self.rules
        return rules

    @property
    def total_points(self) -> int:
        """Return the points that all the checks are worth together."""
        return sum(check.points for check in self.checks)

    @property
    def rules_text(self) -> str:
        """Return the house rules that differ from the game's own, or else "standard rules"."""
        return rules_text(self.game, self.rules, self.words)

    @cached_property
    def skeletons(self) -> dict[str, str]:
        """Return every skeleton that a student may have been given, by a unique path."""
        return {
            f"{language}/{name}": text
            for language in LANGUAGES
            for name, text in map(
                type(self)(self.game, self.rules, language).skeleton, self.programming_languages
            )
        }

    def is_skeleton(self, source: str) -> bool:
        """Return whether this code is a skeleton that the student has not changed."""
        return any(source.split() == each.split() for each in self.skeletons.values())
