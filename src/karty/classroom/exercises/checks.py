"""This module defines a check, the cases that it tries, and the result that a student is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Lock
from typing import Any, NamedTuple

from karty.text.words import Words

MOST_ALLOWANCES_OF_OUTPUT = 100
_REPEATS_IN_AN_ALLOWANCE_OF_TIME = 1000
_FEWEST_REPEATS = 100
_MOST_CHOICES_LISTED = 8
_MAKING_CASES = Lock()
"""Several students are checked at once, but only one thread at a time may make cases."""


def one_of(choices: Sequence[str], words: Words) -> str:
    """Return the only right answer, or list the first few of several."""
    listed = ", ".join(choices[:_MOST_CHOICES_LISTED]) + ", ..." * (
        len(choices) > _MOST_CHOICES_LISTED
    )
    return words.say("exercise.one_of", choices=listed) if choices[1:] else listed


class Trait(NamedTuple):
    """A `Trait` is one thing that is true of a case, such as that a queen is on top."""

    code: str
    """The code of the message that describes the trait."""
    parameter: str = ""
    value: str | int = ""
    """The value of the message's one `parameter`, if it has one."""


class Contrast(NamedTuple):
    """A `Contrast` puts what a case expected beside what came."""

    expected: str
    actual: str


@dataclass(kw_only=True, eq=False)
class Case(ABC):
    """A `Case` is one question for a student's work. It knows which answers are right."""

    size: tuple[int, ...] = ()
    """How hard the case is to read. A failure is shown by its smallest case."""
    rule: str = ""
    """The rule that this case tests, if that is narrower than the rule of its check."""
    subject: str = ""
    """The thing, such as one card, that is known to be wrong if this case fails."""
    relies_on: Collection[str] = ()
    """The subjects and the checks whose mistakes would make this case fail too."""
    is_random: bool = False
    """Whether correct work may answer differently each time."""
    repeats: int = 1
    """The number of calls, turns or rounds that the case is made of."""

    @property
    def allowances_of_time(self) -> int:
        """Return how many times the limit for one call or round this case may take."""
        return 1 + self.repeats // _REPEATS_IN_AN_ALLOWANCE_OF_TIME

    @property
    def allowances_of_output(self) -> int:
        """Return how many times the limit for one call or round this case may print."""
        return min(self.repeats, MOST_ALLOWANCES_OF_OUTPUT)

    @abstractmethod
    def accepts(self, answer: Any) -> bool:
        """Return whether this answer is right."""

    @abstractmethod
    def situation(self, answer: Any, words: Words) -> str:
        """Describe the case, as far as is needed to understand this wrong answer or fault."""

    @abstractmethod
    def expected(self, words: Words) -> str:
        """Describe the right answer."""

    @abstractmethod
    def contrast(self, answer: Any, words: Words) -> Contrast:
        """Describe where this wrong answer differs from a right one."""

    def hint(self, answer: Any, words: Words) -> str:
        """Return advice that only this kind of case can give on this wrong answer, or ""."""
        is_constant = self.is_random and len(answer) > _FEWEST_REPEATS and len(set(answer)) == 1
        return words.say("exercise.hint.same_choice") if is_constant else ""

    def traits(self) -> Iterable[Trait]:
        """Return what this case may have in common with other failures."""
        return ()

    def size_of_failure(self, answer: Any) -> tuple[int, ...]:
        """Return the size of the part of the case that leads up to this wrong answer or fault."""
        return self.size

    def smaller(self, answer: Any) -> Iterable["Case"]:
        """Return smaller cases that may show the same mistake as this wrong answer or fault."""
        return ()


@dataclass(frozen=True)
class Check:
    """A `Check` tries one part of the work. It earns all of its points, or none."""

    name: str
    points: int
    rule: str
    """The sentence that says what the work must do."""
    make_cases: Callable[[], Iterable[Case]]
    needs: Collection[str] = ()
    """The names of the checks that must have passed, or else this one is skipped."""
    _made: list[Case] = field(default_factory=list, init=False, repr=False)

    @property
    def cases(self) -> list[Case]:
        """Return the cases, smallest first. They are made once, and serve a whole class."""
        if not self._made:
            with _MAKING_CASES:  # Another thread may have made them while this one waited.
                self._made[:] = self._made or sorted(self.make_cases(), key=lambda case: case.size)
        return self._made


class CheckOutcome(StrEnum):
    """A `CheckOutcome` is how a check ended."""

    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


class Remark(NamedTuple):
    """A `Remark` is one entry of a check's message, such as the rule or the expected answer."""

    label: str
    text: str
    is_code: bool = False
    """Whether the text must be shown exactly as it is, and not wrapped."""


class CheckResult(NamedTuple):
    """A `CheckResult` says how one check ended for one student, and why."""

    name: str
    result: CheckOutcome
    points: int
    """The points that the check is worth, whether or not they were earned."""
    remarks: tuple[Remark, ...] = ()
    mistake: str = ""
    """One sentence on what is wrong, which is the same for students who made the same mistake."""

    @property
    def message(self) -> str:
        """Return the remarks as plain text, with a line for each. It is empty after a pass."""
        return "\n".join(f"{label}: {text}" if label else text for label, text, _ in self.remarks)
